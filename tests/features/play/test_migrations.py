"""What the migrations do to forgotten games and to saved settings."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from bot.db.tables.play import matches, players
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


async def test_a_saved_rate_of_a_tenth_moves_and_any_other_stays(tmp_path, worker):
    file = shutil.copy(RECORD, tmp_path / "rpsbot.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        for player_id, rate in ((1, 0.1), (2, 0.11)):
            saved = json.dumps({"mwu": {"learning_rate": rate, "exploration": 0.1}})
            connection.execute("INSERT INTO players VALUES (?, 0, ?)", (player_id, saved))

    async with World(f"sqlite:///{file}", worker, translate_commands=False).running() as world:
        rows = await world.rows(select(players).where(players.c.id < 3).order_by(players.c.id))
        assert [row.preferences["mwu"] for row in rows] == [
            {"learning_rate": rate, "exploration": 0.1} for rate in (0.5, 0.11)
        ]
