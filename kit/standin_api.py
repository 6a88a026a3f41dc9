"""The stand-in's HTTP API, which keeps Discord's rules for answering and can be made to fail."""

import asyncio
import itertools
import json
import time
from collections import deque
from dataclasses import dataclass
from typing import Literal
from weakref import WeakValueDictionary

from aiohttp import web

from kit import standin_payloads as payloads

TOKEN = "stand.in.token"
_NEW_MESSAGE, _THINKING, _UPDATE = 4, 5, 7
_WITHOUT_THE_BOT = (payloads.OTHER_SERVER, payloads.GROUP_DM)


@dataclass(frozen=True)
class Fault:
    """What befalls one request. It waits `delay` seconds, and then fails if told how."""

    route: Literal[
        "login", "sync", "callback", "edit", "followup", "delete", "post", "edit_post"
    ] = "callback"
    delay: float = 0
    status: int | None = None
    code: int = 0
    drop: bool = False
    """Cut the connection without a response."""
    taken: bool = False
    """Act on the request, although the bot sees it fail."""


class Message:
    """A message as it is now: it follows later edits."""

    def __init__(self, payload):
        self.payload = payload
        self.files = {}
        self.deleted = False
        self.written_at = []

    @property
    def private(self):
        return bool(self.payload["flags"] & payloads.EPHEMERAL)

    @property
    def loading(self):
        return bool(self.payload["flags"] & payloads.LOADING)

    @property
    def text(self):
        parts = (self.payload, *payloads.walk(self.payload["components"]))
        return "\n".join(part["content"] for part in parts if part.get("content"))

    @property
    def buttons(self):
        """Each button's id, by its label."""
        parts = payloads.walk(self.payload["components"])
        return {part["label"]: part.get("custom_id") for part in parts if "label" in part}

    def write(self, data, files):
        self.files = files
        self.written_at.append(time.perf_counter())
        self.payload |= {
            "content": data.get("content") or "",
            "components": payloads.resolved(data.get("components", []), self.payload["channel_id"]),
            "flags": self.payload["flags"] & payloads.EPHEMERAL | data.get("flags", 0),
        }


class Exchange:
    """One interaction, and all that the bot has done about it. Times are seconds from sending."""

    def __init__(self, payload, clicked):
        self.payload = payload
        self.original = clicked
        self.callback_type = self.acknowledged_after = self.answered_after = None
        self.posted = []
        """The new messages, deleted ones too."""
        self.card = None
        """The latest message to be posted or edited as a card."""
        self._sent_at = time.perf_counter()
        self._acknowledged, self._answered = asyncio.Event(), asyncio.Event()

    @property
    def age(self):
        return time.perf_counter() - self._sent_at

    async def answer(self, seconds=30):
        """The card that answers. Raises `TimeoutError` if none comes."""
        async with asyncio.timeout(seconds):
            await self._answered.wait()
        return self.card

    async def acknowledgement(self, seconds=30):
        """Wait for a first answer of any kind, as `answer` does for a card."""
        async with asyncio.timeout(seconds):
            await self._acknowledged.wait()

    def acknowledge(self, kind):
        self.callback_type, self.acknowledged_after = kind, self.age
        self._acknowledged.set()

    def show(self, message, data, files):
        if message.deleted:
            raise _RefusedError(404, 10008)
        message.write(data, files)
        if data.get("components"):
            self.card = message
            self.answered_after = self.answered_after or self.age
            self._answered.set()


class _RefusedError(Exception):
    """Carries a status and one of Discord's error codes."""


class Api:
    def __init__(self, shards):
        self.faults = []
        self.deadline_seconds = 3
        self.requests = deque(maxlen=1000)
        """The route of each recent request."""
        self.commands = None
        self.posts = []
        """Messages sent to channels, rather than as answers."""
        self.clock_error = 0
        """Seconds by which the time in an interaction's id is ahead of this machine's."""
        self.upload_refusal = None
        """The error code for every request that carries a file, if uploads are refused."""
        self._shards = shards
        self._exchanges = {}
        self._messages = WeakValueDictionary()
        self._ids = itertools.count(1_400_000_000_000_000_000)

    def routes(self):
        hook = "/webhooks/{app}/{token}"
        table = (
            ("GET", "/users/@me", "login", lambda *_: payloads.BOT),
            ("GET", "/oauth2/applications/@me", "application", lambda *_: payloads.APPLICATION),
            ("GET", "/gateway/bot", "gateway", self._gateway),
            ("PUT", "/applications/{app}/commands", "sync", self._sync),
            ("POST", "/channels/{channel}/messages", "post", self._post),
            ("PATCH", "/channels/{channel}/messages/{id}", "edit_post", self._edit_post),
            ("GET", "/channels/{channel}/messages", "history", self._history),
            ("POST", "/interactions/{id}/{token}/callback", "callback", self._callback),
            ("POST", hook, "followup", self._followup),
            ("GET", hook + "/messages/@original", "fetch", self._fetch),
            ("PATCH", hook + "/messages/@original", "edit", self._edit),
            ("DELETE", hook + "/messages/@original", "delete", self._delete),
            ("PATCH", hook + "/messages/{id}", "edit", self._edit_by_id),
            ("DELETE", hook + "/messages/{id}", "delete", self._delete_by_id),
        )
        return [
            web.route(method, f"/api/v10{path}", self._handler(name, act))
            for method, path, name, act in table
        ]

    def begin(self, kind, user_id, guild_id, data, clicked=None):
        message = clicked and clicked.payload
        # An id begins with the milliseconds since 2015.
        made = int(1000 * (time.time() + self.clock_error)) - 1_420_070_400_000
        snowflake = made << 22 | next(self._ids) % 2**22
        payload = payloads.interaction(snowflake, kind, user_id, guild_id, data, message)
        if guild_id in _WITHOUT_THE_BOT:
            group_dm = guild_id == payloads.GROUP_DM
            payload = payloads.through_user_install(payload, group_dm=group_dm)
        self._exchanges[payload["token"]] = exchange = Exchange(payload, clicked)
        # Only recent tokens stay valid, so that a long benchmark does not fill the memory.
        if len(self._exchanges) > 10_000:
            del self._exchanges[next(iter(self._exchanges))]
        return exchange

    def _handler(self, name, act):
        async def handle(request):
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
                return _respond(act, request, data, files)
            await asyncio.sleep(fault.delay)
            if fault.taken or not (fault.status or fault.drop):
                response = _respond(act, request, data, files)
            if fault.drop:
                request.transport.abort()
                return web.Response()
            return _refusal(fault.status, fault.code) if fault.status else response

        return handle

    def _gateway(self, request, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {
            "url": f"ws://{request.host}/",
            "shards": self._shards,
            "session_start_limit": limit,
        }

    def _sync(self, _request, commands, _files):
        self.commands = commands
        owner = {"application_id": str(payloads.APPLICATION_ID)}
        return [command | owner | {"id": str(next(self._ids))} for command in commands]

    def _post(self, request, data, files):
        message = Message(payloads.message(next(self._ids), _channel_of(request), 0))
        message.write(data, files)
        self.posts.append(message)
        self._messages[message.payload["id"]] = message
        return message.payload

    def _edit_post(self, request, data, files):
        _channel_of(request)
        message = self._messages.get(request.match_info["id"])
        if message is None or message.deleted or message.private:
            raise _RefusedError(404, 10008)
        message.write(data, files)
        return message.payload

    def _history(self, request, *_):
        channel_id, after = _channel_of(request), int(request.query.get("after", 0))
        found = (post.payload for post in self.posts if not post.deleted)
        since = [it for it in found if it["channel_id"] == channel_id and int(it["id"]) > after]
        return since[: int(request.query["limit"])][::-1]

    def _callback(self, request, body, files):
        exchange = self._exchanges.get(request.match_info["token"])
        if exchange and exchange.callback_type:
            raise _RefusedError(400, 40060)
        if exchange is None or exchange.age > self.deadline_seconds:
            raise _RefusedError(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        if kind in (_NEW_MESSAGE, _THINKING):
            exchange.original = self._new_message(exchange, data)
        resource = {"type": kind}
        if kind in (_NEW_MESSAGE, _UPDATE):
            exchange.show(exchange.original, data, files)
            resource["message"] = exchange.original.payload
        exchange.acknowledge(kind)
        about = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        if "message" in resource:
            about["response_message_id"] = resource["message"]["id"]
        return {"interaction": about, "resource": resource}

    def _followup(self, request, data, files):
        exchange = self._acknowledged(request)
        # The first follow-up fills a "thinking" placeholder, whatever privacy it asks for.
        waiting = exchange.original and exchange.original.loading
        message = exchange.original if waiting else self._new_message(exchange, data)
        exchange.show(message, data, files)
        return message.payload

    def _fetch(self, request, *_):
        return self._acknowledged(request).original.payload

    def _edit(self, request, data, files):
        exchange = self._acknowledged(request)
        exchange.show(exchange.original, data, files)
        return exchange.original.payload

    def _delete(self, request, *_):
        original = self._acknowledged(request).original
        if original.deleted:
            raise _RefusedError(404, 10008)
        original.deleted = True

    def _edit_by_id(self, request, data, files):
        message = self._posted(request)
        message.write(data, files)
        return message.payload

    def _delete_by_id(self, request, *_):
        self._posted(request).deleted = True

    def _posted(self, request):
        for message in self._acknowledged(request).posted:
            if message.payload["id"] == request.match_info["id"] and not message.deleted:
                return message
        raise _RefusedError(404, 10008)

    def _acknowledged(self, request):
        exchange = self._exchanges.get(request.match_info["token"])
        if not (exchange and exchange.callback_type):
            raise _RefusedError(404, 10015)
        return exchange

    def _new_message(self, exchange, data):
        flags, cause = data.get("flags", 0) | payloads.LOADING, exchange.payload
        message = Message(payloads.message(next(self._ids), cause["channel_id"], flags, cause))
        exchange.posted.append(message)
        self._messages[message.payload["id"]] = message
        return message


def _channel_of(request):
    """The channel's id, if the bot's own token has access to it."""
    channel_id = request.match_info["channel"]
    if any(channel_id == payloads.channel(place)["id"] for place in _WITHOUT_THE_BOT):
        raise _RefusedError(403, 50001)
    return channel_id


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


def _respond(act, request, data, files):
    if "token" not in request.match_info and request.headers["Authorization"] != f"Bot {TOKEN}":
        return _refusal(401, 0)
    try:
        body = act(request, data, files)
    except _RefusedError as refused:
        return _refusal(*refused.args)
    return web.Response(status=204) if body is None else _json(200, body)


def _refusal(status, code):
    return _json(status, {"message": "Refused", "code": code, "retry_after": 0.05, "global": False})


def _json(status, body):
    # discord.py wants exactly this content type, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)
