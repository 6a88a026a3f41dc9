"""Two contexts that share nothing but the database, as two processes do."""

import asyncio

import pytest
from sqlalchemy import select

from bot.db.migrate import open_database
from bot.db.tables.play import matches
from bot.features.play import service
from bot.services.context import Context

PLAYER = 2**60


@pytest.fixture
async def both(address, worker):
    contexts = [Context(await open_database(address), worker) for _ in range(2)]
    yield contexts
    for ctx in contexts:
        await ctx.db.close()


def start(ctx):
    return service.start(
        ctx, PLAYER, service.Request(opponent="pattern"), guild_id=None, may_be_public=True
    )


async def stored(ctx):
    async with ctx.db.read() as connection:
        return (await connection.execute(select(matches))).all()


async def test_starting_through_both_at_once_opens_one_game(both):
    games = await asyncio.gather(*(start(ctx) for ctx in both * 3))
    [row] = await stored(both[0])
    assert {game.id for game in games} == {row.id}


async def test_throwing_through_both_at_once_counts_each_round_once(both):
    game = await start(both[0])
    for number in range(1, 21):
        throws = (service.act(ctx, PLAYER, game.id, number, move) for move, ctx in enumerate(both))
        first, second = await asyncio.gather(*throws)
        assert first == second
    [row] = await stored(both[1])
    assert len(row.moves) == len(row.throws) == 20
    assert row.status == "finished"
