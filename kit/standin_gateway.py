"""The stand-in's gateway: a socket for each shard, down which interactions go."""

import asyncio
import json
import zlib
from contextlib import suppress

from aiohttp import WSMsgType, web

from kit import standin_payloads as payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class _Session:
    def __init__(self, request):
        self.socket = web.WebSocketResponse(compress=False)
        self.shard, self.shards = 0, 1
        self._sequence = 0
        self._zlib = request.query.get("compress") == "zlib-stream" and zlib.compressobj(1)

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shards == self.shard

    async def dispatch(self, event, data):
        self._sequence += 1
        await self.send(op=_DISPATCH, t=event, s=self._sequence, d=data)

    async def send(self, **frame):
        text = json.dumps(frame)
        if self._zlib:
            packed = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
            await self.socket.send_bytes(packed)
        else:
            await self.socket.send_str(text)


class Gateway:
    def __init__(self, guild_ids):
        self.identified = []
        """The shard and the shard count of every identify so far."""
        self.sessions = []
        self._guild_ids = guild_ids

    async def deliver(self, interaction):
        """As on Discord, an interaction whose shard is away is lost."""
        await self.announce("INTERACTION_CREATE", interaction)

    async def announce(self, event, data):
        for session in self.sessions[::-1]:
            if session.serves(int(data.get("guild_id", 0))):
                with suppress(ConnectionError):
                    await session.dispatch(event, data)
                return

    async def hang_up(self, code=4000):
        """Close every socket. The default code lets the bot resume."""
        await asyncio.gather(*(session.socket.close(code=code) for session in self.sessions))

    async def serve(self, request):
        session = _Session(request)
        await session.socket.prepare(request)
        try:
            await session.send(op=_HELLO, d={"heartbeat_interval": 41_250})
            async for frame in session.socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(session, request.host, **json.loads(frame.data))
        except ConnectionError:
            pass
        finally:
            if session in self.sessions:
                self.sessions.remove(session)
        return session.socket

    async def _hear(self, session, host, op, d):
        if op == _HEARTBEAT:
            await session.send(op=_HEARTBEAT_ACK)
        elif op == _IDENTIFY:
            session.shard, session.shards = d.get("shard", (0, 1))
            self.identified.append((session.shard, session.shards))
            await self._introduce(session, host)
            self.sessions.append(session)
        elif op == _RESUME:
            session.shard, session.shards = map(int, d["session_id"].split("/"))
            await session.dispatch("RESUMED", {})
            self.sessions.append(session)

    async def _introduce(self, session, host):
        guild_ids = list(filter(session.serves, self._guild_ids))
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "application": payloads.APPLICATION,
            "session_id": f"{session.shard}/{session.shards}",
            "resume_gateway_url": f"ws://{host}/",
            "shard": [session.shard, session.shards],
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
        }
        await session.dispatch("READY", ready)
        for guild_id in guild_ids:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild_id))
