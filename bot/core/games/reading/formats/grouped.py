"""Numbers that stand in groups along each row, as in "3 3 | 0 5": pairs, or two tables abreast."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.games.reading.grid.layout import read_lines
from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.numbers import is_payoff
from bot.core.games.reading.result import Kind, Reading, marked
from bot.core.games.reading.two_tables import Table, read_tables

_BETWEEN_GROUPS = re.compile(r"[|;\t]|, | {3,}")
_GROUP = re.compile(r"(?<![^\s|;])[-−+]?[\d.][\d./]*+(?: [-−+]?[\d.][\d./]*+)++(?![^\s|;,])")
_TIGHT_PAIR = re.compile(r"(?<!\S)([-−+]?[\d.][\d./]*+)[|;]([-−+]?[\d.][\d./]*+)(?!\S)")


def pairs(lines: Sequence[Line]) -> list[Reading]:
    rows = [groups for line in lines if (groups := _groups(line))]
    if len(rows) < 2 or {len(group) for groups in rows for group in groups} != {2}:
        return []
    bracketed = [
        replace(line, text=_GROUP.sub(r"(\g<0>)", line.text)) if _groups(line) else line
        for line in lines
    ]
    return marked(read_lines(bracketed), Kind.PAIRS)


def tight_pairs(lines: Sequence[Line]) -> list[Reading]:
    """Cells such as 2|1 or 2;1, with spaces between them."""
    rows = [line for line in lines if len(_TIGHT_PAIR.findall(line.text)) > 1]
    if len(rows) < 2 or any(re.search(r"[|;]", _TIGHT_PAIR.sub("", row.text)) for row in rows):
        return []
    bracketed = [replace(line, text=_TIGHT_PAIR.sub(r"(\1, \2)", line.text)) for line in lines]
    return marked(read_lines(bracketed), Kind.PAIRS)


def halves(lines: Sequence[Line]) -> list[Reading]:
    rows = [_groups(line) for line in lines]
    whole = all(
        len(line.text.split()) <= 2 * len(row[0]) + 1
        for line, row in zip(lines, rows, strict=True)
        if row
    )
    if (
        len(rows) < 2
        or not whole
        or any(len(row) != 2 or len(row[0]) != len(row[1]) for row in rows)
    ):
        return []
    if any(re.search(r"[^\W\d]", line.text) for line in lines):
        return []
    sides = [
        [Line(line.number, " ".join(row[side])) for line, row in zip(lines, rows, strict=True)]
        for side in (0, 1)
    ]
    return read_tables([Table(side[0].number, "", read_lines(side, matrix=True)) for side in sides])


def _groups(line: Line) -> list[list[str]]:
    """The groups of several numbers, if `line` has two or more and no number on its own."""
    groups = [group.split() for group in _GROUP.findall(line.text)]
    rest = _GROUP.sub("\0", line.text).split("\0")
    parted = all(_BETWEEN_GROUPS.search(gap) for gap in rest[1:-1])
    alone = any(map(is_payoff, re.split(r"[\s|;,]+", " ".join(rest))))
    return groups if len(groups) > 1 and parted and not alone and "\\" not in line.text else []
