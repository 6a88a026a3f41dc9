"""Two tables, one under the other, with a payoff for one side in each."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.errors import UserError
from bot.core.games.reading.grid.cells import separators, split
from bot.core.games.reading.grid.layout import read_lines
from bot.core.games.reading.grid.lines import Line, rows_of_one_line
from bot.core.games.reading.result import Reading
from bot.core.games.reading.two_tables import Table, read_tables, third_table

_LABELLED = re.compile(r"\s*([^\W\d][^:=]{0,40})[:=](.*)")


def read(lines: Sequence[Line]) -> list[Reading]:
    lines = _unfolded(lines) if len(lines) <= 3 else lines
    blocks = _blocks(split(lines, separators(lines)[0]))
    if len(blocks) < 2 or any(len(block) < 2 for block in blocks):
        return []
    labelled = blocks[1].start > blocks[0].stop
    if len(blocks) > 2:
        if labelled:
            raise third_table(lines[blocks[1].stop].number)
        return []
    cut = blocks[0].stop
    try:
        return read_tables([_table(lines[:cut]), _table(lines[cut:])])
    except UserError:
        if labelled and len(blocks[0]) == len(blocks[1]):
            raise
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
        if line.run < 2 or line.is_comment:
            continue
        if blocks and blocks[-1].stop == at and not (line.after_gap or line.after_rule):
            blocks[-1] = range(blocks[-1].start, at + 1)
        else:
            blocks.append(range(at, at + 1))
    return blocks


def _table(lines: Sequence[Line]) -> Table:
    readings = read_lines([replace(lines[0], after_gap=False), *lines[1:]], matrix=True)
    first = readings[0]
    above = [line.text for line in lines[: -first.game.shape[0]]]
    labels = [
        each for each in (first.game.title, *first.notes) if any(each in text for text in above)
    ]
    return Table(lines[0].number, labels[-1] if labels else "", readings)
