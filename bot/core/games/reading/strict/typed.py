"""Text with no marks of a format: one grid, a grid for each side, or lrsnash's input."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.errors import UserError
from bot.core.games.reading.lines import LONE_NUMBER, Line, lines_of, rows_of_one_line
from bot.core.games.reading.result import Kind, Reading, gather
from bot.core.games.reading.strict.grid import read_lines
from bot.core.games.reading.strict.two_tables import Table, read_tables, third_table

_LABELLED = re.compile(r"\s*([^\W\d][^:=]{0,40})[:=](.*)")


def read(text: str) -> list[Reading]:
    lines = lines_of(text)
    sized = _sized(lines)
    if sized and any(line.after_gap for line in lines[1:]) and sized[0].sure:
        return sized
    return gather(lambda reader: reader(lines), (_sized, _stacked, read_lines))


def _sized(lines: Sequence[Line]) -> list[Reading]:
    """lrsnash's input: the numbers of rows and columns, and then a matrix for each side."""
    lines = [line for line in lines if not line.text.startswith("*")]
    size = re.fullmatch(r"\s*(\d\d?)\s+(\d\d?)\s*", lines[0].text) if lines else None
    height = int(size[1]) if size else 0
    if not size or height < 2 or len(lines) - 1 not in (height, 2 * height):
        return []
    starts = range(1, len(lines), height)
    gaps = {at for at, line in enumerate(lines) if at and line.after_gap}
    if any(len(line.text.split()) != int(size[2]) for line in lines[1:]) or not (
        gaps or starts[1:]
    ):
        return []
    tables = [
        Table(lines[at].number, label, read_lines(lines[at : at + height], matrix=True))
        for at, label in zip(starts, "AB", strict=False)
    ]
    exact = len(tables) == 2 and gaps <= set(starts)
    return [replace(each, kind=Kind.SIZE_FIRST, sure=exact) for each in read_tables(tables)]


def _stacked(lines: Sequence[Line]) -> list[Reading]:
    lines = _unfolded(lines) if len(lines) <= 3 else lines
    blocks = _blocks(lines)
    if len(blocks) < 2 or any(len(block) < 2 for block in blocks):
        return []
    cut, between = blocks[0].stop, blocks[1].start - blocks[0].stop
    if blocks[2:]:
        if between:
            raise third_table(lines[blocks[1].stop].number)
        return []
    # The first table's label stands as far above its rows as the second's does.
    start = blocks[0].start - between
    labelled = between and start >= 0 and lines[start].text != lines[cut].text
    with suppress(UserError):
        if labelled:
            parts = ([*lines[:start], *lines[start + 1 : cut]], lines[cut + 1 :])
            labels = (lines[start].prose, lines[cut].prose)
        else:
            parts, labels = (list(lines[:cut]), lines[cut:]), ("", "")
        return read_tables(
            [
                Table(part[0].number, label.strip(" ="), read_lines(part, matrix=True))
                for part, label in zip(parts, labels, strict=True)
            ]
        )
    return []


def _unfolded(lines: Sequence[Line]) -> list[Line]:
    """With each line like "A: 1 2 / 3 4" as a label and its rows."""
    unfolded = []
    for line in lines:
        found = _LABELLED.fullmatch(line.text)
        rows = rows_of_one_line(found[2]) if found else []
        texts = [f"{found[1]}:", *rows] if found and 1 < len(rows) < 100 else []
        unfolded += [Line(line.number, text) for text in texts] or [line]
    return unfolded


def _blocks(lines: Sequence[Line]) -> list[range]:
    """The runs of rows that no gap, rule or label interrupts."""
    blocks: list[range] = []
    for at, line in enumerate(lines):
        if len(LONE_NUMBER.findall(line.text)) < 2 or line.is_comment:
            continue
        if blocks and blocks[-1].stop == at and not (line.after_gap or line.after_rule):
            blocks[-1] = range(blocks[-1].start, at + 1)
        else:
            blocks.append(range(at, at + 1))
    return blocks
