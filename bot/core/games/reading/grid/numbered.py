"""Options whose names are numbers, such as prices or bids."""

from collections.abc import Sequence
from itertools import pairwise

from bot.core.games.reading.grid import words
from bot.core.games.reading.grid.cells import SPACE
from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.numbers import is_name, is_payoff, numerals


def counts_up(labels: Sequence[str]) -> bool:
    return len(labels) > 1 and any(
        list(labels) == [str(start + at) for at in range(len(labels))] for start in (0, 1)
    )


def in_order(labels: Sequence[str]) -> bool:
    """Whether `labels` are numbers that rise from 0 or more, as numeric names do."""
    try:
        numbers = [float(label.strip("$£€%")) for label in labels]
    except ValueError:
        return False
    return len(numbers) > 1 and all(0 <= a < b for a, b in pairwise(numbers))


def pairs_after_a_number(rows: Sequence[tuple[str, ...]]) -> bool:
    """Whether every row is one number, which can only be a name, and then unmistakable pairs."""
    return all(
        len(row) > 1
        and len(numerals(row[0])) == 1
        and all(cell[:1] == "(" or ", " in cell for cell in row[1:])
        for row in rows
    )


def is_heading(body: Sequence[Line], separator: str) -> bool:
    """Whether the first line of numbers names the columns, and the first column the rows."""
    if len(body) < 2:
        return False
    margin = min(line.margin for line in body)
    first, *rest = (line.cells[margin:] or ("",) for line in body)
    width = len(rest[-1]) - 1
    corner, labels = " ".join(first[:-width]).strip(), first[-width:]
    if width < 1 or len(labels) < width or is_payoff(corner):
        return False
    names = [row[0] for row in rest]
    if (words.CORNER.fullmatch(corner) and not is_name(names[-1])) or "\\" in corner:
        return True
    if any(len(numerals(label)) == 2 for label in labels):
        return False
    if all(map(is_name, names)):
        paired = all(len(numerals(cell)) == 2 for row in rest for cell in row[1:])
        if corner:
            known = words.CORNER.fullmatch(corner) or words.CORNER_WORD.fullmatch(corner)
            return in_order(labels) and (body[1].after_rule or (paired and bool(known or rest[1:])))
        return paired or in_order(labels) or (first[0] == "" and any(map(is_name, labels)))
    if pairs_after_a_number(rest) or (counts_up(labels) and counts_up(names)):
        return True
    blank_corner = not corner and (separator != SPACE or body[0].indent > 0)
    if blank_corner and list(labels) == names and len(set(names)) == len(names) > 1:
        return True
    return in_order(labels) and in_order(names) and (blank_corner or list(labels) == names)


def may_be_heading(body: Sequence[Line]) -> bool:
    """Whether the first line is numbers in order, ruled off from the rest or called prices."""
    if len(body) > 2 and words.QUANTITY.fullmatch(body[0].filled[0]):
        return in_order(body[0].filled[1:])
    ruled = [at for at, line in enumerate(body) if at and line.after_rule]
    return ruled == [1] and len(body) > 2 and in_order(body[0].filled)
