"""`erase-servers`, against a stand-in that knows which servers the bot is in."""

from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from sqlalchemy import update

from bot.app import STORES
from bot.cli import erasing
from bot.cli.running import context
from bot.core.errors import OutageError, SetupError
from bot.db.tables.play import matches
from bot.features.admin import service
from bot.settings import Settings
from kit.databases import fill
from kit.standin import TOKEN, StandIn
from kit.standin_launch import addresses

# `fill` gives server n a game and an admin's settings, but server 1 no game.
LEFT, MEMBER, IN_OUTAGE, STILL_PLAYING, LEFT_TOO, VISITED = 1, 2, 3, 4, 5, 99
ALL = {LEFT, MEMBER, IN_OUTAGE, STILL_PLAYING, LEFT_TOO, VISITED}


def reply(status, body):
    response = web.json_response(body, status=status)
    response.headers["Content-Type"] = "application/json"
    return response


class Discord(StandIn):
    def __init__(self):
        super().__init__()
        self.listed, self.unlisted = {MEMBER}, {IN_OUTAGE}
        self.refusal = 404, 10004
        routes = [
            web.get("/api/v10/users/@me/guilds", self._list),
            web.get("/api/v10/guilds/{id}", self._one),
            *self.api.routes(),
        ]
        self.api.routes = lambda: routes

    async def _list(self, request):
        later = sorted(each for each in self.listed if each > int(request.query.get("after", 0)))
        return reply(200, [{"id": str(each)} for each in later[: int(request.query["limit"])]])

    async def _one(self, request):
        if int(request.match_info["id"]) in self.listed | self.unlisted:
            return reply(200, {"id": request.match_info["id"]})
        status, code = self.refusal
        return reply(status, {"code": code, "message": "Refused"})


@pytest.fixture
async def discord(monkeypatch):
    async with Discord().running() as standin:
        for address in addresses(standin.port):
            monkeypatch.setattr(*address)
        yield standin


@pytest.fixture
async def config(address, discord):
    await fill(address, rows=6)
    # One process of several, with none of these servers on its shard.
    config = Settings(TOKEN, address, "INFO", 4, [3])
    long_ago = datetime.now(UTC) - timedelta(days=31)
    async with context(config) as ctx:
        await service.erase(ctx, STORES, 6)
        async with ctx.db.write() as connection:
            await connection.execute(update(matches).values(started_at=long_ago))
            await connection.execute(update(matches).filter_by(id=6).values(guild_id=VISITED))
            playing = update(matches).filter_by(guild_id=STILL_PLAYING)
            await connection.execute(playing.values(started_at=ctx.now()))
    return config


async def stored(config):
    async with context(config) as ctx:
        return {server.id for server in await service.stored(ctx, STORES)}


async def test_only_servers_that_it_has_surely_left_are_erased(config, capsys):
    await erasing.erase_servers(config, [], confirmed=True)
    assert await stored(config) == ALL - {LEFT, LEFT_TOO}
    assert "own accounts:\n  99  last played" in capsys.readouterr().out
    await erasing.erase_servers(config, [VISITED, STILL_PLAYING], confirmed=True)
    assert await stored(config) == {MEMBER, IN_OUTAGE}


async def test_any_doubt_erases_nothing(config, discord):
    for named, words in (([LEFT, IN_OUTAGE], "still in server 3"), ([LEFT, 7], "about server 7")):
        with pytest.raises(SetupError, match=words):
            await erasing.erase_servers(config, named, confirmed=True)
    for discord.refusal in ((503, 0), (404, 0), (403, 0)):
        with pytest.raises(OutageError):
            await erasing.erase_servers(config, [], confirmed=True)
    discord.listed, discord.unlisted, discord.refusal = {1000}, set(), (404, 10004)
    with pytest.raises(SetupError, match="belongs with this database"):
        await erasing.erase_servers(config, [], confirmed=True)
    assert await stored(config) == ALL


async def test_a_server_that_takes_the_bot_back_during_the_question_is_kept(
    config, discord, monkeypatch
):
    async def typed():
        discord.listed.add(LEFT)
        return "Erase\r\n"

    monkeypatch.setattr(erasing, "_typed_line", typed)
    await erasing.erase_servers(config, [], confirmed=False)
    assert await stored(config) == ALL - {LEFT_TOO}


async def test_with_no_one_to_ask_it_erases_nothing(config, rpsbot):
    status, lines = await rpsbot("erase-servers", DATABASE_URL=config.database_url)
    assert status == 78
    assert lines[-1].startswith("Nothing was erased")
    assert await stored(config) == ALL
