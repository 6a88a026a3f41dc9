"""A table whose every part has its role, and the checks that make it a game."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import DEFAULT_SIDES, MatrixGame, from_payoffs
from bot.core.games.reading.numbers import Payoffs, payoffs_in
from bot.core.games.reading.result import Kind, Reading, quoted

_LONGEST_NAME = 32
_LONGEST_TITLE = 80


@dataclass(frozen=True)
class Row:
    line: int
    name: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Draft:
    rows: Sequence[Row]
    columns: Sequence[str] = ()
    sides: Sequence[str] = ()
    title: str = ""
    notes: tuple[str, ...] = ()
    kind: Kind = Kind.PLAIN

    @property
    def cells(self) -> list[str]:
        return [cell for row in self.rows for cell in row.cells]

    def payoffs(self) -> list[list[Payoffs]]:
        return [[payoffs_in(cell, row.line) for cell in row.cells] for row in self.rows]

    def reading(self) -> Reading:
        payoffs = self.payoffs()
        _check_names(self.rows)
        check_widths(self.rows)
        _check_pairs(self.rows, payoffs)
        sides = range(len(payoffs[0][0]))
        game = from_payoffs(*([[cell[side] for cell in row] for row in payoffs] for side in sides))
        game = named(game, [row.name for row in self.rows], self.columns)
        game = titled(game, self.title, self.sides)
        return Reading(game, self.kind, self.notes, single=len(sides) == 1)


def by_outcome(profiles: Sequence[Sequence[str]], outcomes: Sequence[Row]) -> Draft | None:
    """The table of one-cell `outcomes`, if `profiles` has every pair of options just once."""
    if any(len(profile) != 2 for profile in profiles):
        return None
    found = dict(zip(map(tuple, profiles), outcomes, strict=True))
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*profiles, strict=True))
    if min(len(rows), len(columns)) < 2 or not len(rows) * len(columns) == len(found) == len(
        profiles
    ):
        return None
    table = [
        Row(found[row, columns[0]].line, row, tuple(found[row, each].cells[0] for each in columns))
        for row in rows
    ]
    return Draft(table, columns)


def named(game: MatrixGame, rows: Sequence[str], columns: Sequence[str]) -> MatrixGame:
    return replace(
        game,
        row_names=_distinct(rows or game.row_names, game.row_names),
        column_names=_distinct(columns or game.column_names, game.column_names),
    )


def titled(game: MatrixGame, title: str, sides: Sequence[str]) -> MatrixGame:
    names = [_tidy(side) for side in sides]
    distinct = len(names) == len(set(names)) == 2 and all(names)
    return replace(
        game,
        title=_tidy(title, _LONGEST_TITLE),
        sides=(names[0], names[1]) if distinct else DEFAULT_SIDES,
    )


def check_widths(rows: Sequence[Row]) -> None:
    [(width, _)] = Counter(len(row.cells) for row in rows).most_common(1)
    for number, row in enumerate(rows, start=1):
        if len(row.cells) != width or not width:
            raise UserError(
                N_(
                    "Row {row}, on line {line}, has the wrong number of cells: {count}, "
                    "where another row has {width}."
                ),
                row=number,
                line=row.line,
                count=len(row.cells),
                width=width,
            )


def _check_names(rows: Sequence[Row]) -> None:
    with_name = [row for row in rows if row.name]
    without = [row for row in rows if not row.name]
    if with_name and len(with_name) <= len(without):
        raise UserError(
            N_("Line {line} starts with {name}, unlike the others. Name every row or none."),
            line=with_name[0].line,
            name=quoted(with_name[0].name),
        )
    if with_name and without:
        raise UserError(
            N_("Line {line} has no name, unlike the others. Name every row or none."),
            line=without[0].line,
        )


def _check_pairs(rows: Sequence[Row], payoffs: list[list[Payoffs]]) -> None:
    for row, cells in zip(rows, payoffs, strict=True):
        for text, cell in zip(row.cells, cells, strict=True):
            if len(cell) != len(payoffs[0][0]):
                raise UserError(
                    N_(
                        "Line {line} has {cell}, but the table starts with {first}. "
                        "Give every cell one number, or every cell a pair."
                    ),
                    line=row.line,
                    cell=quoted(text),
                    first=quoted(rows[0].cells[0]),
                )


def _tidy(name: str, longest: int = _LONGEST_NAME) -> str:
    name = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", name).split())
    name = re.sub(r"\A\*\*(.+)\*\*\Z", r"\1", name)
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _distinct(names: Sequence[str], defaults: Sequence[str]) -> tuple[str, ...]:
    tidied = [_tidy(name) or default for name, default in zip(names, defaults, strict=True)]
    if len(set(tidied)) == len(tidied):
        return tuple(tidied)
    return tuple(_tidy(f"{number}. {name}") for number, name in enumerate(tidied, start=1))
