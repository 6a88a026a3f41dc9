"""Games that were forgotten before the bot recorded when."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from bot.db.tables.play import matches
from kit.world import World

RECORD = Path(__file__).parents[2] / "released" / "1.1.0.sqlite"
# The opponent, the rounds that it remembered at the start, and whether it remembers the game now.
HISTORY = [
    ("mwu", 0, False),
    ("nash", 0, False),
    ("mwu", 20, False),
    ("mwu", 0, False),
    ("mwu", 20, False),
    ("mwu", 0, True),
]


async def test_a_forgotten_game_is_evidence_for_those_that_built_on_it(tmp_path, worker):
    file = shutil.copy(RECORD, tmp_path / "rpsbot.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.row_factory = sqlite3.Row
        finished = "SELECT * FROM matches WHERE kind = 'casual' AND status = 'finished'"
        game = {**connection.execute(finished).fetchone(), "player_id": 1, "fresh": False}
        connection.execute("INSERT INTO players VALUES (1, 0, '{}')")
        for seq, (opponent, rounds_before, remembered) in enumerate(HISTORY, 1):
            game |= {"id": seq, "seq": seq, "opponent": opponent}
            game |= {"rounds_before": rounds_before, "remembered": remembered}
            connection.execute(f"INSERT INTO matches VALUES (:{', :'.join(game)})", game)

    async with World(f"sqlite:///{file}", worker, translate_commands=False).running() as world:
        games = await world.rows(select(matches).filter_by(player_id=1).order_by(matches.c.seq))
    assert [game.remembered_until for game in games] == [3, 2, 3, 5, 5, None]
