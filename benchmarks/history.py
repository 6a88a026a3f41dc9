"""Fills a database with finished games, far faster than they could be played."""

import struct
from datetime import UTC, datetime
from functools import cache
from random import Random

from sqlalchemy import insert

from bot.core.opponents import memory
from bot.core.opponents.catalog import complete_settings
from bot.core.rounds import SALT_BYTES
from bot.core.rps import MOVES, ROUNDS
from bot.db.migrate import open_database
from bot.db.tables.play import CASUAL, matches, players
from bot.services.matches import Status
from kit.crowd import usual_opponent


async def fill(folder, user_ids, games):
    """Give each player that many games against their usual opponent, which remembers them all."""
    db = await open_database(f"sqlite:///{folder / 'rpsbot.db'}")
    random = Random(user_ids[0])
    async with db.write() as connection:
        await connection.execute(insert(players), [{"id": user_id} for user_id in user_ids])
        for user_id in user_ids:
            rows = career(usual_opponent(user_id), games)
            own = [row | {"id": random.getrandbits(63), "player_id": user_id} for row in rows]
            await connection.execute(insert(matches), own)
    await db.close()


@cache
def career(opponent, games):
    """One player's rows. Replaying them all, for the last one's memory, is most of the work."""
    random, settings, now = Random(1), complete_settings(opponent, {}), datetime.now(UTC)
    rows = [
        {
            "seq": 1 + number,
            "kind": CASUAL,
            "status": Status.FINISHED,
            "opponent": opponent,
            "settings": settings,
            "remembered": True,
            "charts": True,
            **dict.fromkeys(("fresh", "private", "looked"), False),
            "rounds_before": number * ROUNDS,
            "started_at": now,
            "ended_at": now,
            "moves": random.choices(MOVES, k=ROUNDS),
            "throws": random.choices(MOVES, k=ROUNDS),
            "mixes": struct.pack("<d", 1 / 3) * 3 * ROUNDS,
            "salts": random.randbytes(SALT_BYTES * ROUNDS),
            "memory": None,
        }
        for number in range(games)
    ]
    past = (memory.PastGame(settings, row["moves"], row["throws"]) for row in rows)
    rows[-1]["memory"] = memory.replay(opponent, None, past)
    return rows
