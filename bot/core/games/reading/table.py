"""Text to a game."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.core.errors import UserError
from bot.core.games.game import COLUMN, DEFAULT_SIDES, MAX_OPTIONS, ROW, Game, from_payoffs
from bot.core.games.reading.cells import split_cells
from bot.core.games.reading.layout import Layout, Row, lay_out
from bot.core.games.reading.lines import table_lines
from bot.core.games.reading.payoffs import doubtful_comma, quoted, read_payoffs

_LONGEST_NAME = 32
_LONGEST_TITLE = 80


def parse(text: str) -> Game:
    """Read a table with one number a cell (zero-sum) or a pair a cell (general-sum).

    The game's `row_payoffs` and `column_payoffs` are rows of fractions. A table that is faulty,
    ambiguous or past the limits raises `ValueError`, whose message names the row and the cause.

    >>> parse("(2, 1) (0, 0) / (0, 0) (1, 1/2)").column_payoffs[1]
    (Fraction(0, 1), Fraction(1, 2))
    """
    lines, separator = split_cells(table_lines(text))
    layout = lay_out(lines, separator)
    rows = layout.rows
    height, width = len(rows), max(len(row.cells) for row in rows)
    if max(height, width) > MAX_OPTIONS:
        raise UserError(
            f"This table is {height}×{width}, and the limit is {MAX_OPTIONS}×{MAX_OPTIONS}."
        )
    _check_commas(rows, separator)
    cells = [
        [read_payoffs(cell, _where(rows, at)) for cell in row.cells] for at, row in enumerate(rows)
    ]
    _check_names(layout, separator)
    _check_shape(rows, cells)
    _check_slashes(layout)
    tables = ([[cell[side] for cell in row] for row in cells] for side in range(len(cells[0][0])))
    return _named(from_payoffs(*tables), layout)


def _where(rows: list[Row], at: int) -> str:
    return f"Row {at + 1}" + (f" ({quoted(rows[at].name)})" if rows[at].name else "")


def _check_commas(rows: list[Row], separator: str) -> None:
    cell = doubtful_comma([cell for row in rows for cell in row.cells], separator == ";")
    if cell:
        at = next(at for at, row in enumerate(rows) if cell in row.cells)
        raise UserError(
            f"{_where(rows, at)} has {quoted(cell)}, whose comma could be a decimal comma, a "
            "thousands separator or the middle of a pair. Write decimals like 1.5, thousands "
            "like 1500, and pairs like (1, 5)."
        )


def _check_names(layout: Layout, separator: str) -> None:
    rows = layout.rows
    named = [at for at, row in enumerate(rows) if row.name]
    if 0 < len(named) < len(rows):
        odd = named[0] if 2 * len(named) <= len(rows) else [row.name for row in rows].index("")
        cause = f"starts with {quoted(rows[odd].name)}" if rows[odd].name else "has no name"
        raise UserError(f"Row {odd + 1} {cause}, unlike the others. Name every row or none.")
    for at, row in enumerate(rows):
        if re.fullmatch(r"(?i)(grand )?(totals?|sum|average|mean)", row.name):
            raise UserError(f"{_where(rows, at)} looks like a summary, not an option. Delete it.")
    # In "Top 1, 2" the 1 could end the name or be its first payoff.
    endings = [re.fullmatch(r"(.*) ([^\s\d]*+\d\S*+)", row.name) for row in rows]
    stems = {ending[1] if ending else None for ending in endings}
    if separator == "," and not layout.columns and None not in stems and len(stems) > 1:
        raise UserError(
            f"{_where(rows, 0)} has a name that ends in a number, which could be a payoff. "
            "Put a comma or a colon after each name, or name the columns too."
        )


def _check_shape(rows: list[Row], cells: list[list[tuple[Fraction, ...]]]) -> None:
    [(width, _)] = Counter(map(len, cells)).most_common(1)
    model = [len(row) for row in cells].index(width)
    for at, row in enumerate(cells):
        if len(row) != width:
            cells_in_row = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            raise UserError(
                f"{_where(rows, at)} has {cells_in_row}, but row {model + 1} has "
                f"{width}. Every row needs the same number."
            )
        for text, cell in zip(rows[at].cells, row, strict=True):
            if len(cell) != len(cells[0][0]):
                raise UserError(
                    f"{_where(rows, at)} has {quoted(text)}, but the table starts with "
                    f"{quoted(rows[0].cells[0])}. Give every cell one number, or every cell a pair."
                )


def _check_slashes(layout: Layout) -> None:
    """In "3 1/2 4" the slash could make one row of three, or two rows of two."""
    first, *others = layout.rows
    slashed = any("/" in cell and not cell.startswith("(") for cell in first.cells[1:-1])
    if slashed and not others and not layout.columns:
        raise UserError(
            "Row 1 has a / that could be a fraction or the end of the row. "
            "Between rows, give it a space on each side, as in 3 -1 / 0 1."
        )


def _named(game: Game, layout: Layout) -> Game:
    sides = [_tidy(side) for side in re.split(r"\\+|/", layout.corner)]
    distinct = len(sides) == len(set(sides)) == 2 and all(sides)
    return replace(
        game,
        row_names=_distinct([row.name for row in layout.rows], game.row_names),
        column_names=_distinct(layout.columns or game.column_names, game.column_names),
        title=_tidy(layout.title, _LONGEST_TITLE),
        sides=(sides[ROW], sides[COLUMN]) if distinct else DEFAULT_SIDES,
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
