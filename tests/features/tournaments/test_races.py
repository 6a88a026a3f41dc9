"""Writes that overlap. SQLite queues them; on PostgreSQL they really do race."""

import asyncio

from sqlalchemy import select

from bot.app import STORES
from bot.db.tables.play import matches
from bot.features.privacy import service
from bot.features.tournaments.service import admin, play
from bot.features.tournaments.tables import entries
from tests.features.tournaments.helpers import open_tournament, schedule


async def test_throws_and_a_deletion_racing_the_close_count_wholly_or_not_at_all(world):
    await schedule(world)
    ctx, here, running = world.ctx, (world.guild.id, world.channel.id), await open_tournament(world)
    await world.ann.run("tournament play")
    some_played = asyncio.Event()

    async def keep_throwing(player_id):
        """The rounds and the score that this player was last shown."""
        shown = await play.start(ctx, player_id, "someone", *here)
        for number in range(1, 20):
            if number == 3:
                some_played.set()
            stage = await play.act(ctx, player_id, *here, running.id, number, 0)
            if isinstance(stage, play.Over):
                break
            shown = stage
        return len(shown.match.rounds), shown.total

    throwing = asyncio.gather(*map(keep_throwing, range(1, 7)))
    await some_played.wait()
    await asyncio.gather(
        admin.close(ctx, world.channel.id), service.erase(ctx, STORES, world.ann.id)
    )
    shown = await throwing

    stored = await world.rows(select(entries).order_by(entries.c.player_id))
    games = await world.rows(select(matches).order_by(matches.c.player_id))
    assert [(entry.rounds, entry.score) for entry in stored] == shown
    assert [(len(game.moves), game.status) for game in games] == [
        (rounds, "given_up") for rounds, _ in shown if rounds
    ]
    assert max(shown)[0] < 19
    by_place = [entry.score for entry in sorted(stored, key=lambda entry: entry.place)]
    assert by_place == sorted(by_place, reverse=True)
