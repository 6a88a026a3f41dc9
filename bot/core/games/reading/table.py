"""Text to a game."""

import re
from dataclasses import replace

from bot.core.errors import UserError
from bot.core.games.formulas import expanded
from bot.core.games.matrix_game import DEFAULT_SIDES, SIDES, MatrixGame
from bot.core.games.reading.cleaning import cleaned
from bot.core.games.reading.loose.proposals import propose
from bot.core.games.reading.result import (
    MAX_READINGS,
    AmbiguousTableError,
    FinalError,
    Kind,
    Reading,
)
from bot.core.games.reading.strict import brackets, gambit, latex, python, typed

# Each has marks of its own, so the first to know the text has the last word on it.
_FORMATS = (gambit.read, latex.read, python.read, brackets.read)
_SYMMETRIC = re.compile(r"(?i)\bs[yi]mm?[eé]tr|(?:=|<-) ?(?:\w+'|t\(|transpose\()")


def parse(text: str) -> MatrixGame:
    """Read a table with one number a cell (zero-sum) or a pair a cell (general-sum).

    The game's `row_payoffs` and `column_payoffs` are rows of fractions. A table that is faulty or
    past the limits raises a `ValueError` that names the line and the cause. One that could mean
    several games, or that took any guessing, raises a `ValueError` with them as its `readings`.

    >>> parse("(2, 1) (0, 0) / (0, 0) (1, 1/2)").column_payoffs[1]
    (Fraction(0, 1), Fraction(1, 2))
    """
    found = readings(text)
    if len(found) > 1 or not found[0].sure:
        raise AmbiguousTableError(found)
    return found[0].game


def readings(text: str, ask_symmetric: bool = False) -> list[Reading]:
    """Every game that `text` could mean, always in the same order. With none, `UserError`.

    One number a cell is zero-sum, unless `ask_symmetric` or the table's prose raises a doubt.
    """
    found = _strict_or_loose(expanded(cleaned(text)))
    return [game for each in found for game in _either_way(each, ask_symmetric)][:MAX_READINGS]


def _strict_or_loose(text: str) -> list[Reading]:
    try:
        found = next(filter(None, (read(text) for read in _FORMATS)), None) or typed.read(text)
    except UserError as refusal:
        past_a_limit = "most" in refusal.facts
        if not (past_a_limit or isinstance(refusal, FinalError)) and (proposed := propose(text)):
            return proposed
        raise
    if all(each.sure for each in found):
        return found
    distinct: dict[object, Reading] = {}
    for each in (*found, *propose(text)):
        distinct.setdefault(replace(each.game, title="", sides=DEFAULT_SIDES), each)
    return [replace(each, sure=False) for each in distinct.values()]


def _either_way(reading: Reading, ask: bool) -> list[Reading]:
    """`reading`, and also the symmetric game if both sides have the same options."""
    game = reading.game
    rows, columns = ([name.casefold() for name in game.options(side)] for side in SIDES)
    said = _SYMMETRIC.search(" ".join((game.title, *reading.notes)))
    alike = sorted(rows) == sorted(columns) and len(set(rows)) == len(rows)
    doubt = (alike and (ask or reading.captioned or not reading.sure)) or (
        said and len(rows) == len(columns) and (alike or ask or not reading.sure)
    )
    if not (reading.single and doubt):
        return [reading]
    columns = columns if alike else rows
    theirs = tuple(
        tuple(game.row_payoffs[rows.index(column)][columns.index(row)] for column in columns)
        for row in rows
    )
    if theirs == game.column_payoffs:
        return [reading]
    return [
        replace(reading, kind=Kind.ZERO_SUM),
        replace(reading, game=replace(game, column_payoffs=theirs), kind=Kind.SYMMETRIC),
    ]
