"""Where each row's name ends and its payoffs begin."""

import re
from collections.abc import Sequence

from bot.core.games.reading.draft import Row
from bot.core.games.reading.grid import words
from bot.core.games.reading.grid.cells import SPACE
from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.grid.numbered import counts_up, in_order, pairs_after_a_number
from bot.core.games.reading.numbers import is_name, is_payoff
from bot.core.games.reading.result import Kind

Choice = tuple[list[Row], Kind]


def row_choices(body: Sequence[Line], heading: Line | None, separator: str) -> list[Choice]:
    margin = min(line.margin for line in body)
    rows = [_row(line, margin, separator) for line in body]
    plain = (rows, Kind.PLAIN)
    if separator != SPACE and _names_end_in_payoffs(rows):
        parted = [(row, row.name.rpartition(" ")) for row in rows]
        wider = [Row(row.line, name, (first, *row.cells)) for row, (name, _, first) in parted]
        return [(rows, Kind.NUMBERS_AS_NAMES), (wider, Kind.PLAIN)]
    if any(len(row.cells) < 2 for row in rows):
        return [plain]
    longer = [Row(row.line, f"{row.name} {row.cells[0]}".strip(), row.cells[1:]) for row in rows]
    numbered = (longer, Kind.NUMBERS_AS_NAMES)
    firsts, names = [row.cells[0] for row in rows], {row.name for row in rows}
    if pairs_after_a_number([row.cells for row in rows]) and (separator == SPACE or not any(names)):
        return [numbered]
    if any(names):
        # Rows that share a name are told apart by their numbers, as in Plan 1 and Plan 2.
        if len(names) == 1 and counts_up(firsts):
            return [numbered]
        return [plain, numbered] if len(names) == 1 < len(set(firsts)) == len(rows) else [plain]
    if all(row.cells[0] == f"{at}." and row.cells[1][-1:] != "." for at, row in enumerate(rows, 1)):
        return [numbered]
    if heading is None or heading.is_comment:
        return [plain]
    labels, width = heading.filled, len(rows[0].cells) - 1
    if len(labels) > width and words.CORNER.fullmatch(" ".join(labels[:-width])):
        if "\\" in heading.text:
            return [numbered]
        # "Row player" and "Options for Ann" only open like a heading with a corner.
        if not in_order(firsts) or (separator == SPACE and words.TITLE.search(heading.text)):
            return [plain]
        wordy = any(each.islower() and not words.OPTION.fullmatch(each) for each in labels[-width:])
        return [plain, numbered] if wordy and separator == SPACE else [numbered]
    if len(labels) == width > 1 and in_order(firsts):
        if heading.margin > margin or heading.indent > body[0].indent:
            return [numbered]
        if counts_up(firsts):
            return [plain, numbered]
    return [plain]


def first_cells_as_names(body: Sequence[Line], separator: str) -> list[Row]:
    margin = min(line.margin for line in body)
    if separator == SPACE and all(is_name(line.cells[0]) for line in body):
        return row_choices(body, None, separator)[0][0]
    cells = [(line.number, line.cells[margin:]) for line in body]
    return [Row(at, each[0], each[1:]) if each[1:] else Row(at, "", each) for at, each in cells]


def _row(line: Line, margin: int, separator: str) -> Row:
    """The name is the first cell, or with spaces between cells, the first words."""
    cells, taken = line.cells[margin:], 0
    most = min(len(cells) - 1, len(cells) if separator == SPACE else 1)
    while taken < most and is_name(cells[taken]):
        taken += 1
    return Row(line.number, " ".join(cells[:taken]), cells[taken:])


def _names_end_in_payoffs(rows: Sequence[Row]) -> bool:
    """In "Top 1, 2" over "Low 3, 4", the 1 could end the name or be the first payoff."""
    parted = [row.name.rpartition(" ") for row in rows]
    numbers = all(stem and is_payoff(last) and re.search(r"\d", last) for stem, _, last in parted)
    return numbers and len({stem for stem, _, _ in parted}) > 1
