"""The English verdicts of release 1.0.0 become facts."""

import json
import shutil
import sqlite3
from contextlib import closing

from bot.db.migrate import open_database
from kit.databases import contents
from tests.released.records import FOLDER, unmigrated_copy

# Between them, these use every kind of cue and response.
HABITS = {
    "you threw rock": ([], "move", 0),
    "you repeated your move": ([], "shift", 0),
    "after your paper then any round, you threw scissors": ([{"move": 1}, {}], "move", 2),
    "after the start then its scissors, you threw paper": ([None, {"throw": 2}], "move", 1),
    "after your rock then your paper against its scissors, you threw rock": (
        [{"move": 0}, {"move": 1, "throw": 2}],
        "move",
        0,
    ),
    "after a repeat then a step up then a step down, you switched to what beats your last move": (
        [{"shift": 0}, {"shift": 1}, {"shift": 2}],
        "shift",
        1,
    ),
    "after a win then a loss with a step up, you switched to what loses to your last move": (
        [{"result": 1}, {"result": 2, "shift": 1}],
        "shift",
        2,
    ),
    "after a tie, you switched to what would have won": ([{"result": 0}], "shift", 1),
    "after a loss, you switched to what would have won": ([{"result": 2}], "shift", 2),
}


def sentence(habit):
    note = "\n-# A step up is rock → paper → scissors → rock." if "step" in habit else ""
    return (
        f"**Your costliest habit:** {habit} 12 of 19 times. "
        f"When it saw that coming, you lost 7 more rounds than you won.{note}"
    )


async def test_each_kind_of_habit_becomes_its_facts(tmp_path, databases):
    file = shutil.copy(FOLDER / "1.0.0.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.row_factory = sqlite3.Row
        finished = "SELECT * FROM matches WHERE opponent = 'mindreader' AND status = 'finished'"
        game = dict(connection.execute(finished).fetchone())
        for number, habit in enumerate(HABITS, 100):
            game |= {"id": number, "seq": number, "verdict": sentence(habit)}
            connection.execute(f"INSERT INTO matches VALUES (:{', :'.join(game)})", game)
    address = await unmigrated_copy(file, tmp_path, databases)
    await (await open_database(address)).close()

    verdicts = {match.id: match.verdict for match in (await contents(address))["matches"]}
    for number, (after, field, response) in enumerate(HABITS.values(), 100):
        habit = {"after": after, "field": field, "response": response, "times": 12, "chances": 19}
        assert json.loads(verdicts[number]) == {"habit": habit, "cost": 7}
