"""The ways to lay numbers out as a table, scored by how well the breaks in the text agree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from bot.core.games.matrix_game import MAX_OPTIONS
from bot.core.games.reading.loose.payoffs import Payoffs
from bot.core.games.reading.result import Kind

_Break = tuple[int, ...]
_BY_COLUMNS = re.compile(r"\b(?:matrix\(\s*(?:data ?= ?)?c\(|reshape\( ?\[|cbind\()")
_BY_ROWS = re.compile(r"byrow ?= ?T")


@dataclass(frozen=True)
class Layout:
    cells: list[list[tuple[int, ...]]]
    """For each cell, the places of its payoffs among the numbers."""
    kind: Kind
    score: int


def layouts(payoffs: Payoffs, source: str) -> list[Layout]:
    """`source` is the text as it was given, with any settings such as `nrow=2`."""
    stated = dict(re.findall(r"\bn(row|col)s? ?= ?(\d{1,2})\b", source))
    # Where the shape is stated, the lines may break anywhere.
    breaks = [_strength(gap if not stated or "(" in gap else "") for gap in payoffs.gaps[:-1]]
    found = [
        layout
        for sides in (1, 2)
        for height in range(2, MAX_OPTIONS + 1)
        for width in range(2, MAX_OPTIONS + 1)
        if sides * height * width == len(breaks)
        for layout in _shaped(height, width, sides, breaks, source)
    ]
    inside, outside = payoffs.gaps[1:-1:2], payoffs.gaps[2:-1:2]
    plainly_pairs = all(")" in gap for gap in outside) or (
        all("," in gap for gap in inside) and not any("," in gap for gap in outside)
    )
    pairs = [each for each in found if each.kind is Kind.PAIRS]
    found = pairs if pairs and plainly_pairs else found
    if _BY_COLUMNS.search(source):
        bonus = -1 if _BY_ROWS.search(source) else 1
        found += [
            Layout([*map(list, zip(*each.cells, strict=True))], Kind.BY_COLUMNS, each.score + bonus)
            for each in found
            if each.kind is not Kind.OWN_ROWS
        ]
    return [
        each
        for each in found
        if int(stated.get("row", len(each.cells))) == len(each.cells)
        and int(stated.get("col", len(each.cells[0]))) == len(each.cells[0])
    ]


def _strength(gap: str) -> _Break:
    """How strongly `gap` parts two numbers. Only the first two measures can end a row."""
    lines = min(gap.count("\n"), 2)
    closers = 0 if lines else 3 * (" / " in gap) + sum(map(gap.count, "]}")) + 2 * (";" in gap)
    walls = sum(map(gap.count, "|\t)]}")) + ("   " in gap)
    words = min(len(re.findall(r"[^\W\d]+", gap)), 1)
    return lines, closers, min(walls, 2), "," not in gap, words, " " in gap


def _shaped(
    height: int, width: int, sides: int, breaks: Sequence[_Break], source: str
) -> Iterator[Layout]:
    size = height * width

    def layout(kind: Kind, score: int, row: int, column: int, other: int = 0) -> Layout:
        """The steps lead to the next row, the next column and the other side's payoff."""
        starts = [[i * row + j * column for j in range(width)] for i in range(height)]
        cells = [[(at, at + other)[:sides] for at in line] for line in starts]
        return Layout(cells, kind, score)

    def stands_out(places: Sequence[int], among: Sequence[int]) -> bool:
        rivals = [breaks[at] for at in set(among) - set(places)]
        return bool(places and rivals) and min(breaks[at] for at in places) > max(rivals)

    everywhere = range(1, len(breaks))
    if sides == 1:
        if (score := _rows_score([width] * height, 1, breaks)) is not None:
            yield layout(Kind.PLAIN, score, width, 1)
        return
    if (score := _rows_score([2 * width] * height, 2, breaks)) is not None:
        clear = stands_out(everywhere[1::2], everywhere)
        if max(breaks[1::2])[0] <= min(breaks[2::2])[0]:
            yield layout(Kind.PAIRS, score + 3 * clear - 1, 2 * width, 2, 1)
        inner = [at for at in everywhere if at % (2 * width)]
        if stands_out(range(width, 2 * size, 2 * width), inner):
            yield layout(Kind.TWO_TABLES, score + 1, 2 * width, 1, width)
    if not (stands_out([size], everywhere) or "Player(" in source):
        return
    score = _rows_score([width] * 2 * height, 1, breaks, size)
    # Code may give each table as one flat list.
    assigned = len(re.findall(r"(?m)^[ >]*[\w.]+ *(?:=|<-)|player:", source)) > 1
    if score == 2 or (score is not None and assigned):
        yield layout(Kind.TWO_TABLES, score + 2 + 2 * assigned, width, 1, size)
    if _rows_score([width] * height + [height] * width, 1, breaks, size) and (
        height != width or "Player(" in source
    ):
        cells: list[list[tuple[int, ...]]] = [
            [(i * width + j, size + j * height + i) for j in range(width)] for i in range(height)
        ]
        yield Layout(cells, Kind.OWN_ROWS, 7)


def _rows_score(
    lengths: Sequence[int], cell: int, breaks: Sequence[_Break], middle: int = 0
) -> int | None:
    """From 2 if the text marks these rows to 0 if it allows them. None if it has other rows."""
    starts = [0, *accumulate(lengths)]
    ends = [breaks[at] for at in starts[1:-1] if at != middle]
    inner = [breaks[at] for a, b in pairwise(starts) for at in range(a + 1, b)]
    between_cells = [breaks[at][0] for a, b in pairwise(starts) for at in range(a + cell, b, cell)]
    wrapped = max(inner)[0] and not all(between_cells)
    if wrapped or min(ends)[:2] < max(inner)[:2] or (max(ends)[0] and not min(ends)[0]):
        return None
    return 2 if min(ends)[:2] > max(inner)[:2] else int(min(ends) > max(inner))
