"""lrsnash's input: the numbers of rows and columns, and then a matrix for each side."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.games.reading.draft import Draft, Row
from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.result import Kind, Reading
from bot.core.games.reading.two_tables import Table, read_tables

_SIZE = re.compile(r"\s*([1-9][0-9]?)\s+([1-9][0-9]?)\s*")
_NUMBERS = re.compile(r"(?:\s*+[-+]?[\d.]++(?:/\d++)?(?!\S))++\s*")


def read(lines: Sequence[Line]) -> list[Reading]:
    matrices = _matrices(lines)
    if not matrices:
        return []
    tables = [Table(rows[0].line, "", [Draft(rows).reading()]) for rows in matrices]
    notes = tuple(line.text.strip() for line in lines if _is_remark(line))
    return [replace(each, kind=Kind.SIZE_FIRST, notes=notes) for each in read_tables(tables)]


def is_exact(lines: Sequence[Line]) -> bool:
    """Whether blank lines fall where the format has them, and nowhere else."""
    matrices = _matrices(lines)
    if len(matrices) != 2 or len(matrices[0]) < 2:
        return False
    gaps = {
        line.number
        for line in [each for each in lines if not _is_remark(each)][1:]
        if line.after_gap
    }
    return bool(gaps) and gaps <= {rows[0].line for rows in matrices}


def _matrices(lines: Sequence[Line]) -> list[list[Row]]:
    data = [line for line in lines if not _is_remark(line)]
    size = _SIZE.fullmatch(data[0].text) if data[1:] else None
    if not size or not all(_NUMBERS.fullmatch(line.text) for line in data):
        return []
    height, width = int(size[1]), int(size[2])
    rows = [Row(line.number, "", tuple(line.text.split())) for line in data[1:]]
    if any(len(row.cells) != width for row in rows):
        return []
    if len(rows) == 2 * height and (height > 1 or (data[1].after_gap and width != 2)):
        return [rows[:height], rows[height:]]
    gaps = [line.after_gap for line in data[1:]]
    return [rows] if len(rows) == height > 1 and gaps[0] and not any(gaps[1:]) else []


def _is_remark(line: Line) -> bool:
    """Whether `line` is a comment, or words that do not end like a row."""
    said = line.text.split()
    wordy = sum(any(map(str.isalpha, word)) for word in said) > len(said) / 2
    return line.is_comment or said[0][0] in "*#" or (wordy and len(said[0]) > 1)
