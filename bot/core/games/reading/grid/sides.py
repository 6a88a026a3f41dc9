"""The players' names, where they stand beside and above their options."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.games.matrix_game import DEFAULT_SIDES
from bot.core.games.reading.grid import words
from bot.core.games.reading.grid.cells import SPACE, cells_of, trimmed
from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.grid.numbered import is_heading
from bot.core.games.reading.numbers import is_name
from bot.core.games.reading.result import Kind

RowSide = tuple[str, list[Line], Kind]
"""The name to the left of the rows' names, if there is one, and the rows without it."""


def row_sides(body: list[Line], above: Sequence[Line], separator: str) -> list[RowSide]:
    found = [(*_set_apart(body, above, separator), Kind.PLAIN)]
    if separator == SPACE and not found[0][0] and _may_open_with_side(body, above):
        side, *cells = body[0].filled
        found.append((side, [replace(body[0], cells=tuple(cells)), *body[1:]], Kind.PLAYER_FIRST))
    return found


def _may_open_with_side(body: Sequence[Line], above: Sequence[Line]) -> bool:
    """In "Ann Top" over "Bottom", Ann could be a player or half of an option's name."""
    names = [line.filled[: -line.run] for line in body]
    if len(body) < 2 or [len(name) for name in names] != [2] + [1] * len(body[1:]):
        return False
    columns = above[-1].filled if above else ()
    side, *options = (word for name in names for word in name)
    return (
        side not in columns
        and not words.NEGATION.fullmatch(side)
        and len({option[0].isupper() for option in options}) == 1
        and all(option in columns or words.OPTION.fullmatch(option) for option in options)
    )


def _set_apart(body: list[Line], above: Sequence[Line], separator: str) -> tuple[str, list[Line]]:
    if len(body) < 2:
        return "", body
    side, rest = _by_indent(body, len(above) > 1) if separator == SPACE else _by_column(body)
    rest = [line for line in rest if line.filled]
    if not is_name(side) or len(rest) < 2:
        return "", body
    inset = bool(above) and above[-1].margin > rest[0].margin
    named = inset or is_heading(rest, separator) or all(is_name(line.filled[0]) for line in rest)
    return (side, rest) if named else ("", body)


def _by_column(body: list[Line]) -> tuple[str, list[Line]]:
    margin = min(line.margin for line in body)
    names = {line.filled[0] for line in body if line.filled and line.margin == margin}
    if len(names) != 1:
        return "", body
    rest = [trimmed(("",) * (margin + 1) + line.cells[margin + 1 :]) for line in body]
    return names.pop(), [replace(line, cells=cells) for line, cells in zip(body, rest, strict=True)]


def _by_indent(body: list[Line], expected: bool) -> tuple[str, list[Line]]:
    outer, inner, *_ = sorted(body, key=lambda line: line.indent)
    players = [(line, found) for line in body if (found := words.PLAYER.match(line.text.lstrip()))]
    if len(players) == 1:
        [(outer, found)] = players
        cut = outer.indent + found.end()
    else:
        cut = len(outer.text[: inner.indent].rstrip())
        gap = outer.text[cut : cut + 2]
        if gap.strip(" ") and not (expected and gap[0] == " "):
            return "", body
    text = " " * cut + outer.text[cut:]
    rest = replace(outer, text=text, cells=cells_of(text, SPACE))
    return outer.text[:cut].strip(" :"), [rest if line is outer else line for line in body]


def sides_named(corner: str, row: str, over: Line | None) -> tuple[Sequence[str], bool]:
    """Both sides' names, and whether the line `over` the heading gave one of them."""
    halves = re.split(r"\\+|/", corner)
    if len(halves) == 2:
        return halves, False
    if over is not None and not over.is_comment:
        column = over.filled[0] if len(set(over.filled)) == 1 else over.prose
        inset = over.margin > 0 or over.indent > 0
        if words.PLAYER.fullmatch(column) and (inset or row or corner):
            return (row or corner or DEFAULT_SIDES[0], column), True
        if inset and (row or (corner and over.margin)):
            return (row or corner, column), True
    return ((row, DEFAULT_SIDES[1]) if row else ()), False
