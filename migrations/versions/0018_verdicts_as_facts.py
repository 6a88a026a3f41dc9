"""Turn the English verdicts of release 1.0.0 into JSON, and drop the unused `tail` column."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_MATCHES = sa.table(
    "matches",
    sa.column("id", sa.BigInteger()),
    sa.column("opponent", sa.String()),
    sa.column("settings", sa.JSON()),
    sa.column("verdict", sa.String()),
)

_NO_HABIT = "No single habit of yours stood out as costly in this game."
_HABIT = re.compile(
    r"\*\*Your costliest habit:\*\* (?:after (?P<cues>.+), )?you (?P<response>.+) "
    r"(?P<times>\d+) of (?P<chances>\d+) times\. "
    r"When it saw that coming, you lost (?P<cost>\d+) more rounds than you won\."
)

_MOVES = {"rock": 0, "paper": 1, "scissors": 2}
_SHIFTS = {"a repeat": 0, "a step up": 1, "a step down": 2}
_RESULTS = {"a tie": 0, "a win": 1, "a loss": 2}
_CUES: dict[str, dict[str, int] | None] = {
    "the start": None,
    "any round": {},
    **{f"your {name}": {"move": move} for name, move in _MOVES.items()},
    **{f"its {name}": {"throw": throw} for name, throw in _MOVES.items()},
    **{name: {"shift": shift} for name, shift in _SHIFTS.items()},
    **{name: {"result": result} for name, result in _RESULTS.items()},
    **{
        f"your {yours} against its {its}": {"move": _MOVES[yours], "throw": _MOVES[its]}
        for yours in _MOVES
        for its in _MOVES
    },
    **{
        f"{result} with {shift}": {"shift": _SHIFTS[shift], "result": _RESULTS[result]}
        for result in _RESULTS
        for shift in _SHIFTS
    },
}
_RESPONSES = {
    **{f"threw {name}": ("move", move) for name, move in _MOVES.items()},
    "repeated your move": ("shift", 0),
    "switched to what beats your last move": ("shift", 1),
    "switched to what loses to your last move": ("shift", 2),
}
_SHIFT_THAT_WOULD_HAVE_WON = {"a tie": 1, "a loss": 2}


def upgrade() -> None:
    connection = op.get_bind()
    in_english = sa.select(_MATCHES).where(_MATCHES.c.verdict.not_like("{%"))
    converted = [
        {"match_id": match.id, "verdict": json.dumps(_facts(match))}
        for match in connection.execute(in_english)
    ]
    if converted:
        update = sa.update(_MATCHES).where(_MATCHES.c.id == sa.bindparam("match_id"))
        connection.execute(update, converted)
    op.drop_column("matches", "tail")


def _facts(match: sa.Row[Any]) -> dict[str, object]:
    # A stage's verdict spelt out the rule that is in its settings.
    if match.opponent.startswith("stage-"):
        return {"stage": match.opponent, "rule": match.settings["rule"]}
    if match.verdict == _NO_HABIT:
        return {}
    found = _HABIT.match(match.verdict)
    if not found:
        raise ValueError(f"Game {match.id} has a verdict that no release wrote")
    if found["response"] == "switched to what would have won":
        field, response = "shift", _SHIFT_THAT_WOULD_HAVE_WON[found["cues"]]
    else:
        field, response = _RESPONSES[found["response"]]
    habit = {
        "after": [_CUES[cue] for cue in found["cues"].split(" then ")] if found["cues"] else [],
        "field": field,
        "response": response,
        "times": int(found["times"]),
        "chances": int(found["chances"]),
    }
    return {"habit": habit, "cost": int(found["cost"])}
