"""The stand-in's HTTP API, which keeps Discord's rules for answering and can be made to fail."""

import asyncio
import itertools
import json
import time
from collections import deque
from dataclasses import dataclass
from random import Random
from weakref import WeakValueDictionary

from aiohttp import web

from kit import limits
from kit import standin_payloads as payloads
from kit.standin_channels import RefusedError
from kit.standin_messages import Exchange, Message, refuse_unless

TOKEN = "stand.in.token"
_NEW_MESSAGE, _THINKING, _SILENT, _UPDATE, _SUGGESTIONS, _FORM = 4, 5, 6, 7, 8, 9
_USER_INSTALLS = (payloads.OTHER_SERVER, payloads.GROUP_DM)
_WITHOUT_THE_BOT = {
    payloads.channel(place)["id"] for place in (*_USER_INSTALLS, payloads.COMMANDS_ONLY)
}
_TOKEN_SECONDS, _MOST_FOLLOW_UPS = 15 * 60, 5
# Discord gives no figures for these: "a few minutes", and a tighter limit after an hour.
_NONCE_SECONDS, _OLD_AFTER_SECONDS, _EDITS_WHEN_OLD = 120, 3600, 3


@dataclass(frozen=True)
class Fault:
    """What befalls one request. It waits `delay` seconds, and then fails if told how."""

    route: str = "callback"
    """A name from `Api.routes`."""
    delay: float = 0
    status: int | None = None
    code: int = 0
    drop: bool = False
    """Cut the connection without a response."""
    taken: bool = False
    """Act on the request, although the bot sees it fail."""


class Api:
    def __init__(self, shards, latency=None):
        self._latency, self._random = latency, Random(1)
        self.faults = []
        self.deadline_seconds = 3
        self.requests = deque(maxlen=1000)
        """The route of each recent request."""
        self.commands = None
        self.posts = []
        """Messages sent to channels, rather than as answers."""
        self.on_post = lambda _message: None
        """Called with each of those, before the bot hears that it was sent."""
        self.clock_error = 0
        """Seconds by which the time in an interaction's id is ahead of this machine's."""
        self.upload_refusal = None
        """The error code for every request that carries a file, if uploads are refused."""
        self.blocked_words = None
        """Words for which AutoMod refuses a post."""
        self.skipped = 0
        """Seconds that have been jumped over, by which tokens and messages are older."""
        self.refusals = deque(maxlen=1000)
        """The route and error code of each recent request that broke one of Discord's rules."""
        self.channels = {}
        """Each `Channel`, by its id as text. Any other is a plain text channel."""
        self.address = None
        self._uploads = {}
        self._nonces = {}
        self._shards = shards
        self._exchanges = {}
        self._messages = WeakValueDictionary()
        self._ids = itertools.count(1_400_000_000_000_000_000)

    def routes(self):
        hook = "/webhooks/{app}/{token}"
        table = (
            ("GET", "/users/@me", "login", lambda *_: payloads.BOT),
            ("GET", "/oauth2/applications/@me", "application", lambda *_: payloads.APPLICATION),
            ("GET", "/users/{id:[0-9]+}", "user", self._user),
            ("GET", "/gateway/bot", "gateway", self._gateway),
            ("PUT", "/applications/{app}/commands", "sync", self._sync),
            ("POST", "/channels/{channel}/messages", "post", self._post),
            ("PATCH", "/channels/{channel}/messages/{id}", "edit_post", self._edit_post),
            ("GET", "/channels/{channel}/messages", "history", self._history),
            ("GET", "/channels/{channel}/messages/{id}", "fetch_post", self._fetch_post),
            ("DELETE", "/channels/{channel}/messages/{id}", "delete_post", self._delete_post),
            ("GET", "/channels/{channel}", "channel", self._fetch_channel),
            ("POST", "/interactions/{id}/{token}/callback", "callback", self._callback),
            ("POST", hook, "followup", self._followup),
            ("GET", hook + "/messages/@original", "fetch", self._fetch),
            ("PATCH", hook + "/messages/@original", "edit", self._edit),
            ("DELETE", hook + "/messages/@original", "delete", self._delete),
            ("GET", hook + "/messages/{id}", "fetch", self._fetch_by_id),
            ("PATCH", hook + "/messages/{id}", "edit", self._edit_by_id),
            ("DELETE", hook + "/messages/{id}", "delete", self._delete_by_id),
        )
        api = (
            web.route(method, f"/api/v10{path}", self._handler(name, act))
            for method, path, name, act in table
        )
        return [*api, web.get("/attachments/{id}/{name}", self._download)]

    def attachment(self, name, content):
        """A file that someone gives as a command's option."""
        key = str(next(self._ids))
        self._uploads[key] = {name: content}
        url = f"{self.address}/attachments/{key}/{name}"
        file = {"id": key, "filename": name, "size": len(content), "url": url, "proxy_url": url}
        return payloads.Resolved(11, "attachments", file)

    def begin(self, kind, user_id, guild_id, data, clicked=None, channel=None):
        message = clicked and clicked.payload
        payload = payloads.interaction(self._snowflake(), kind, user_id, guild_id, data, message)
        if channel:
            payload = channel.holding(payload)
        if guild_id == payloads.BOT_DM:
            payload = payloads.in_bot_dm(payload)
        if guild_id in _USER_INSTALLS:
            group_dm = guild_id == payloads.GROUP_DM
            payload = payloads.through_user_install(payload, group_dm=group_dm)
        self._exchanges[payload["token"]] = exchange = Exchange(payload, clicked, self._now())
        # Only recent tokens stay valid, so that a long benchmark does not fill the memory.
        if len(self._exchanges) > 10_000:
            del self._exchanges[next(iter(self._exchanges))]
        return exchange

    async def travel(self):
        """Wait as long as a message takes to go one way between Discord and the bot."""
        if self._latency:
            await asyncio.sleep(self._random.uniform(*self._latency) / 2)

    def _now(self):
        return time.time() + self.skipped

    def _snowflake(self):
        # An id begins with the milliseconds since 2015.
        made = int(1000 * (self._now() + self.clock_error)) - 1_420_070_400_000
        return made << 22 | next(self._ids) % 2**22

    def _handler(self, name, act):
        def respond(request, data, files):
            by_bot = "token" not in request.match_info
            if by_bot and request.headers["Authorization"] != f"Bot {TOKEN}":
                return _refusal(401, 0)
            try:
                body = act(request, data, files)
            except RefusedError as refused:
                self.refusals.append((name, refused.args[1]))
                return _refusal(*refused.args)
            return web.Response(status=204) if body is None else _json(200, body)

        async def handle(request):
            await self.travel()
            response = await serve(request)
            await self.travel()
            return response

        async def serve(request):
            self.requests.append(name)
            if fault := next((fault for fault in self.faults if fault.route == name), None):
                self.faults.remove(fault)
            try:
                data, files = await _read(request)
            except (ConnectionError, ValueError):
                return _refusal(400, 50035)
            if files and self.upload_refusal:
                return _refusal(403, self.upload_refusal)
            if fault is None:
                return respond(request, data, files)
            await asyncio.sleep(fault.delay)
            if fault.taken or not (fault.status or fault.drop):
                response = respond(request, data, files)
            if fault.drop:
                request.transport.abort()
                return web.Response()
            return _refusal(fault.status, fault.code) if fault.status else response

        return handle

    async def _download(self, request):
        key, name = request.match_info["id"], request.match_info["name"]
        files = self._messages[key].files if key in self._messages else self._uploads.get(key, {})
        return web.Response(body=files[name]) if name in files else web.Response(status=404)

    def _user(self, request, *_):
        return payloads.user(int(request.match_info["id"]))

    def _gateway(self, request, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {
            "url": f"ws://{request.host}/",
            "shards": self._shards,
            "session_start_limit": limit,
        }

    def _sync(self, _request, commands, _files):
        refuse_unless(limits.check_commands, commands)
        self.commands = commands
        owner = {"application_id": str(payloads.APPLICATION_ID)}
        # Discord gives a right-click command an empty description.
        described = ({"description": ""} | command for command in commands)
        return [command | owner | {"id": str(next(self._ids))} for command in described]

    def _post(self, request, data, files):
        channel_id = self._accessible(request)
        nonce = data.get("nonce") if data.get("enforce_nonce") else None
        if len(nonce or "") > 25:
            raise RefusedError(400, 50035)
        if self.blocked_words and self.blocked_words in json.dumps(data):
            raise RefusedError(400, 200000)
        earlier = self._nonces.get(nonce)
        if earlier and self.age(earlier) < _NONCE_SECONDS:
            return _standing(earlier).payload
        message = self._new_message(channel_id, 0)
        message.write(data, files)
        self.posts.append(message)
        self.on_post(message)
        if nonce:
            self._nonces[nonce] = message
        return message.payload

    def _edit_post(self, request, data, files):
        message = self._public(request)
        if self.age(message) > _OLD_AFTER_SECONDS:
            message.edits_when_old += 1
            if message.edits_when_old > _EDITS_WHEN_OLD:
                raise RefusedError(429, 30046)
        return self._rewrite(message, data, files)

    def _fetch_post(self, request, *_):
        return self._public(request).payload

    def _delete_post(self, request, *_):
        self._public(request).deleted = True

    def _fetch_channel(self, request, *_):
        channel_id = self._accessible(request)
        if channel_id in self.channels:
            return self.channels[channel_id].payload
        return payloads.channel(int(channel_id) >> 22 << 22) | {"id": channel_id}

    def _history(self, request, *_):
        channel_id, after = self._accessible(request), int(request.query.get("after", 0))
        found = (post.payload for post in self.posts if not post.deleted)
        since = [it for it in found if it["channel_id"] == channel_id and int(it["id"]) > after]
        return since[: int(request.query["limit"])][::-1]

    def _callback(self, request, body, files):
        exchange = self._exchanges.get(request.match_info["token"])
        if exchange and exchange.callback_type:
            raise RefusedError(400, 40060)
        if exchange is None or exchange.age > self.deadline_seconds:
            raise RefusedError(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        if (kind in (_SILENT, _UPDATE) and not exchange.clicked) or (
            kind == _FORM and exchange.payload["type"] == payloads.SUBMIT
        ):
            raise RefusedError(400, 50035)
        # Autocomplete cannot be deferred, or answered in any other way.
        if (kind == _SUGGESTIONS) != (exchange.payload["type"] == payloads.AUTOCOMPLETE):
            raise RefusedError(400, 50035)
        if kind == _SUGGESTIONS:
            refuse_unless(limits.check_suggestions, data["choices"])
            exchange.suggestions = data["choices"]
        elif kind == _FORM:
            refuse_unless(limits.check_form, data)
            exchange.form = data
        elif kind in (_NEW_MESSAGE, _THINKING):
            exchange.original = self._answer(exchange, data, files, thinking=kind == _THINKING)
        elif kind == _UPDATE:
            self._rewrite(exchange.original, data, files)
        resource = {"type": kind}
        about = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        if kind in (_NEW_MESSAGE, _UPDATE):
            exchange.note(exchange.original, data)
            resource["message"] = exchange.original.payload
            about["response_message_id"] = resource["message"]["id"]
        exchange.acknowledge(kind)
        return {"interaction": about, "resource": resource}

    def _followup(self, request, data, files):
        exchange = self._acknowledged(request)
        # The first follow-up fills a "thinking" placeholder, whatever privacy it asks for.
        if exchange.original and exchange.original.loading:
            return self._edit(request, data, files)
        only_by_user = "0" not in exchange.payload["authorizing_integration_owners"]
        if only_by_user and exchange.follow_ups == _MOST_FOLLOW_UPS:
            raise RefusedError(400, 40094)
        message = self._answer(exchange, data, files)
        exchange.follow_ups += 1
        exchange.note(message, data)
        return message.payload

    def _fetch(self, request, *_):
        return _standing(self._acknowledged(request).original).payload

    def _edit(self, request, data, files):
        exchange = self._acknowledged(request)
        payload = self._rewrite(exchange.original, data, files)
        exchange.note(exchange.original, data)
        return payload

    def _delete(self, request, *_):
        _standing(self._acknowledged(request).original).deleted = True

    def _fetch_by_id(self, request, *_):
        return self._posted(request).payload

    def _edit_by_id(self, request, data, files):
        return self._rewrite(self._posted(request), data, files)

    def _delete_by_id(self, request, *_):
        self._posted(request).deleted = True

    def _posted(self, request):
        exchange = self._acknowledged(request)
        own = (each for each in (exchange.original, *exchange.posted) if each)
        wanted = request.match_info["id"]
        return _standing(next((each for each in own if each.payload["id"] == wanted), None))

    def _public(self, request):
        self._accessible(request)
        message = self._messages.get(request.match_info["id"])
        return _standing(None if message and message.private else message)

    def _acknowledged(self, request):
        exchange = self._exchanges.get(request.match_info["token"])
        if not (exchange and exchange.callback_type):
            raise RefusedError(404, 10015)
        if self._now() - exchange.made_at > _TOKEN_SECONDS:
            raise RefusedError(401, 50027)
        return exchange

    def _accessible(self, request):
        """The channel's id, if the bot's own token has access to it."""
        channel_id = request.match_info["channel"]
        if channel_id in _WITHOUT_THE_BOT:
            raise RefusedError(403, 50001)
        if channel := self.channels.get(channel_id):
            channel.check_access()
        return channel_id

    def age(self, message):
        return (self._snowflake() - int(message.payload["id"]) >> 22) / 1000

    def _answer(self, exchange, data, files, *, thinking=False):
        flags, cause = data.get("flags", 0) & payloads.EPHEMERAL, exchange.payload
        message = self._new_message(cause["channel_id"], flags | payloads.LOADING, cause)
        if not thinking:
            message.write(data, files)
        exchange.posted.append(message)
        return message

    def _new_message(self, channel_id, flags, cause=None):
        if channel := self.channels.get(channel_id):
            channel.check_send(private=bool(flags & payloads.EPHEMERAL))
        payload = payloads.message(self._snowflake(), channel_id, flags, cause)
        message = Message(payload, f"{self.address}/attachments/{payload['id']}")
        self._messages[payload["id"]] = message
        return message

    def _rewrite(self, message, data, files):
        channel = self.channels.get(_standing(message).payload["channel_id"])
        if channel and not message.private:
            channel.check_edit()
        message.write(data, files)
        return message.payload


def _standing(message):
    if message is None or message.deleted:
        raise RefusedError(404, 10008)
    return message


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), {}
    data, files = {}, {}
    async for part in await request.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            data = json.loads(await part.read())
    return data, files


def _refusal(status, code):
    return _json(status, {"message": "Refused", "code": code, "retry_after": 0.05, "global": False})


def _json(status, body):
    # discord.py wants exactly this content type, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)
