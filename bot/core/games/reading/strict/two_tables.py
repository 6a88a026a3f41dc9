"""A table of payoffs for each side, as one game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame, from_payoffs, numbered
from bot.core.games.reading.draft import named, titled
from bot.core.games.reading.result import FinalError, Kind, Reading, gather

_OWN_GAME = re.compile(
    r"(?i)\W*(?:(?:game|example|exercise|problem|question|homework|sheet|part)(?![a-z])|[a-z]\))"
    r"(?!.*\b(?:player|payoffs?)\b)"
)
# Only the manual's labels settle whose a table is. The others put the proposal in order.
_LABELS = ({"a", "row player"}, {"b", "column player"})
_SIDE = re.compile(
    r"(?i)(?P<row>\b(?:row|(?:player|firm|p|u)[ _]?(?:1|i|one|a))(?![a-z\d])|^a$)"
    r"|\b(?:col|column|(?:player|firm|p|u)[ _]?(?:2|ii|two|b))(?![a-z\d])|^b$"
)
_NOT_THE_NAME = re.compile(r"(?i)(?:['’]s)? ?\b(?:payoffs?|matrix)\b(?: (?:for|of|to)\b)?")


@dataclass(frozen=True)
class Table:
    """One of the tables in a text."""

    line: int
    label: str
    readings: Sequence[Reading]
    lead_in: str = ""
    """The last line of words before it, of which the label may be only the end."""

    @property
    def side(self) -> int | None:
        """Whose payoffs it is said to hold."""
        found = _SIDE.search(self.label) or _SIDE.search(self.lead_in)
        return (ROW if found["row"] else COLUMN) if found else None

    def is_labelled(self, side: int) -> bool:
        return _NOT_THE_NAME.sub("", self.label).strip(" :=").casefold() in _LABELS[side]


def read_tables(tables: Sequence[Table]) -> list[Reading]:
    first, *others = tables
    if not others:
        return list(first.readings)
    if len(others) > 1:
        raise third_table(others[1].line)
    [second] = others
    if (first.side, second.side) == (COLUMN, ROW):
        first, second = second, first
    pairs = [(mine, theirs) for mine in first.readings for theirs in second.readings]
    joined = gather(lambda pair: [_joined(*pair, first.label, second)], pairs)
    if first.is_labelled(ROW) and second.is_labelled(COLUMN):
        return joined
    joined = [replace(each, sure=False) for each in joined]
    if not (_OWN_GAME.match(first.label) and _OWN_GAME.match(second.label)):
        return joined
    return [
        *joined,
        *(replace(each, kind=Kind.FIRST_TABLE) for each in first.readings),
        *(replace(each, kind=Kind.SECOND_TABLE) for each in second.readings),
    ]


def third_table(line: int) -> UserError:
    return UserError(
        N_("Line {line} starts a third table. I solve one game at a time, for two players."),
        line=line,
    )


def _joined(mine: Reading, theirs: Reading, label: str, second: Table) -> Reading:
    one, other = mine.game, theirs.game
    if one.constant_sum != 0 or other.constant_sum != 0:
        raise UserError(
            N_("Line {line} starts a second table. I solve one game at a time."), line=second.line
        )
    if _is_turned(one, other):
        other = named(
            from_payoffs(zip(*other.row_payoffs, strict=True)),
            _given(other, COLUMN),
            _given(other, ROW),
        )
    if one.shape != other.shape or any(
        _given(other, side) not in ((), one.options(side)) for side in (ROW, COLUMN)
    ):
        raise FinalError(
            N_("Line {line} starts a second table, whose rows and columns differ from the first."),
            line=second.line,
        )
    labels = (label, second.label)
    sides = [_NOT_THE_NAME.sub("", each).strip(" :=") for each in labels]
    prose = (one.title, *mine.notes, theirs.game.title, *theirs.notes)
    title, *notes = [each for each in prose if each and each not in labels] or [""]
    game = replace(one, column_payoffs=other.row_payoffs)
    # A letter or a variable labels a matrix, and is nobody's name.
    people = all(len(side) > 2 and "_" not in side and not _OWN_GAME.match(side) for side in sides)
    game = titled(game, title, sides if people else one.sides)
    return Reading(game, Kind.TWO_TABLES, (*notes,), mine.sure and theirs.sure)


def _given(game: MatrixGame, side: int) -> tuple[str, ...]:
    names = game.options(side)
    return () if names == numbered(side, len(names)) else names


def _is_turned(one: MatrixGame, other: MatrixGame) -> bool:
    """Whether the second table has the column side's options as its rows."""
    if one.shape != other.shape:
        return one.shape == other.shape[::-1]
    return other.row_names == one.column_names != one.row_names
