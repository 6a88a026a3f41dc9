"""Finished games written straight to the database, for tests that need a long history."""

import struct
from random import Random

from sqlalchemy import func, insert, select

from bot.core.rps import MOVE_LETTERS, normalised
from bot.db.tables.play import matches
from bot.services.players import ensure_player

WON, LOST, DRAWN = ("R" * 20, "S" * 20), ("R" * 20, "P" * 20), ("R" * 20, "R" * 20)


def game(moves, throws, **columns):
    """The columns of a public game against the Learner, from letters such as "RRPS"."""
    random = Random(moves + throws)
    mixes = (normalised([random.random() for _ in range(3)]) for _ in moves)
    return {
        "kind": "casual",
        "status": "finished",
        "opponent": "mwu",
        "settings": {"learning_rate": 0.1, "exploration": 0.0},
        "fresh": True,
        "remembered": False,
        "rounds_before": 0,
        "private": False,
        "charts": True,
        "looked": False,
        "moves": bytes(map(MOVE_LETTERS.index, moves)),
        "throws": bytes(map(MOVE_LETTERS.index, throws)),
        "mixes": b"".join(struct.pack("<3d", *mix) for mix in mixes),
        "salts": random.randbytes(16 * len(moves)),
        "sealed": None,
        "memory": None,
        **columns,
    }


def random_game(random, **columns):
    return game(*("".join(random.choices(MOVE_LETTERS, k=20)) for _ in range(2)), **columns)


async def store(world, person, *games):
    """Add `games`, oldest first, to a person's history in the world's server."""
    async with world.ctx.db.write(person.id) as connection:
        await ensure_player(connection, person.id)
        last = await connection.scalar(select(func.max(matches.c.seq))) or 0
        shared = {"player_id": person.id, "guild_id": world.guild.id, "started_at": world.now}
        rows = [
            {"id": world.ctx.new_id(), "seq": seq, **shared, **columns}
            for seq, columns in enumerate(games, last + 1)
        ]
        await connection.execute(insert(matches), rows)
