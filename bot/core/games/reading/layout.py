"""Which cells are names and which are payoffs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.core.errors import UserError
from bot.core.games.reading.body import find_body
from bot.core.games.reading.cells import SPACE, Line, cells_of
from bot.core.games.reading.lines import split_outside, two_tables
from bot.core.games.reading.payoffs import is_broken_number, numerals, quoted

_CORNER = re.compile(
    r"(?i).*\\.*|(?=\D*+$).{2,}/.{2,}|#|id|index|no\.?|rows?|names?|options?|strateg(y|ies)"
)
_SAY_WHICH = "If they are names, start the table with a line like “Row \\ Column | 1 | 2”."


@dataclass(frozen=True)
class Row:
    name: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    rows: list[Row]
    title: str
    corner: str
    columns: tuple[str, ...]


def lay_out(lines: list[Line], separator: str) -> Layout:
    above, body = find_body(lines, separator)
    cornered = separator != SPACE and bool(above) and above[-1].has_corner
    if cornered or _is_numeric_heading(body, separator):
        if not cornered:
            above, body = [*above, body[0]], body[1:]
        rows = [_numbered_row(line.cells) for line in _without_margin(body)]
    else:
        rows = _rejoined([_row(line, separator) for line in _without_margin(body)])
        if _has_numbered_rows(rows, above, separator):
            rows = [_numbered_row(row.cells) for row in rows]
    _check_one_table(body, len(rows[0].cells))
    heading = _heading(above[-1], rows, separator, body[0].after_gap) if above else ()
    titles = above[:-1] if heading else above
    corner, *columns = heading or ("",)
    return Layout(rows, _title(titles[0]) if titles else "", corner, tuple(columns))


def _without_margin(body: list[Line]) -> list[Line]:
    margin = min(len(line.cells) - len(_filled(line.cells)) for line in body)
    return [replace(line, cells=line.cells[margin:]) for line in body]


def _filled(cells: tuple[str, ...]) -> tuple[str, ...]:
    """`cells` from the first that is not empty."""
    return cells[next((at for at, cell in enumerate(cells) if cell), 0) :]


def _row(line: Line, separator: str) -> Row:
    """The name is the first cell, or with spaces between cells, the first words."""
    cells, taken = line.cells, 0
    most = min(len(cells) - 1, len(cells) if separator == SPACE else 1)
    while taken < most and _is_name(cells[taken]):
        taken += 1
    return Row(" ".join(cells[:taken]), cells[taken:])


def _numbered_row(cells: tuple[str, ...]) -> Row:
    return Row(cells[0], cells[1:]) if len(cells) > 1 else Row("", cells)


def _is_name(cell: str) -> bool:
    return bool(cell) and not numerals(cell) and not is_broken_number(cell)


def _counts_up(labels: Sequence[str]) -> bool:
    return len(labels) > 1 and any(
        list(labels) == [str(start + at) for at in range(len(labels))] for start in (0, 1)
    )


def _in_order(labels: Sequence[str]) -> bool:
    """Whether `labels` are numbers that rise from 0 or more, as numeric names do."""
    try:
        numbers = [float(label.strip("$£€%")) for label in labels]
    except ValueError:
        return False
    return len(numbers) > 1 and all(0 <= a < b for a, b in pairwise(numbers))


def _pairs_after_a_number(rows: Sequence[tuple[str, ...]]) -> bool:
    """Whether every row is one number, which can only be its name, and then bracketed pairs."""
    return all(
        len(row) > 1 and len(numerals(row[0])) == 1 and all(cell[:1] == "(" for cell in row[1:])
        for row in rows
    )


def _is_numeric_heading(body: list[Line], separator: str) -> bool:
    """Whether the first line of numbers names the columns, and the first column the rows."""
    if len(body) < 2:
        return False
    first, *rest = (line.cells for line in _without_margin(body))
    width = len(rest[-1]) - 1
    corner, labels = " ".join(first[:-width]).strip(), first[-width:]
    if width < 1 or len(labels) < width or numerals(corner):
        _refuse_doubtful_heading(body, first)
        return False
    if (_CORNER.fullmatch(corner) and not _is_name(rest[-1][0])) or "\\" in corner:
        return True
    names = [row[0] for row in rest]
    if all(map(_is_name, names)):
        paired = all(len(numerals(cell)) == 2 for cell in rest[-1][1:])
        if paired and all(len(numerals(label)) == 1 for label in labels):
            return True
        if corner and body[1].after_rule and _in_order(labels):
            return True
        blank_corner = first[0] == ""
        return not corner and (_in_order(labels) or (blank_corner and any(map(_is_name, labels))))
    if _pairs_after_a_number(rest) or (_counts_up(labels) and _counts_up(names)):
        return True
    blank_corner = not corner and (separator != SPACE or body[0].text.startswith(" "))
    return _in_order(labels) and _in_order(names) and (blank_corner or list(labels) == names)


def _refuse_doubtful_heading(body: list[Line], first: tuple[str, ...]) -> None:
    ruled = [at for at, line in enumerate(body) if at and line.after_rule]
    if ruled == [1] and len(body) > 2 and _in_order(first):
        raise UserError(
            "Row 1 is set out as a heading, but holds numbers. If they are payoffs, delete the "
            f"line under them. {_SAY_WHICH}"
        )


def _rejoined(rows: list[Row]) -> list[Row]:
    """Put back the numbers that spaces parted from names such as Plan 1 and Plan 2."""
    stems = {row.name for row in rows}
    numbers = [row.cells[0] if len(row.cells) > 1 else "" for row in rows]
    if len(stems) == 1 and "" not in stems and _counts_up(numbers):
        return [Row(f"{row.name} {row.cells[0]}", row.cells[1:]) for row in rows]
    return rows


def _has_numbered_rows(rows: list[Row], above: list[Line], separator: str) -> bool:
    if any(row.name or len(row.cells) < 2 for row in rows):
        return False
    if _pairs_after_a_number([row.cells for row in rows]):
        return True
    if all(row.cells[0] == f"{at}." and row.cells[1][-1:] != "." for at, row in enumerate(rows, 1)):
        return True  # A numbered list.
    if not above or above[-1].is_comment:
        return False
    line, width = above[-1], len(rows[0].cells) - 1
    heading, labels = _filled(line.cells), [row.cells[0] for row in rows]
    if len(heading) > width and _CORNER.fullmatch(" ".join(heading[:-width])):
        return "\\" in line.text or _in_order(labels)
    if len(heading) == width > 1 and _in_order(labels) and not _is_sentence(heading):
        if heading != line.cells or line.text.startswith(" "):
            return True
        if _counts_up(labels):
            raise UserError(
                f"Row 1 has {width + 1} numbers under {width} column names, so the rows' first "
                f"numbers could be names or payoffs. {_SAY_WHICH}"
            )
    return False


def _is_sentence(words: Sequence[str]) -> bool:
    """Whether `words` read like "Matching pennies" or "Game 3", rather than "Left Right"."""
    numbered = len(words) == 2 and _is_name(words[0]) and bool(numerals(words[1]))
    return numbered or (words[0][:1].isupper() and words[-1].islower())


def _heading(line: Line, rows: list[Row], separator: str, gap: bool) -> tuple[str, ...]:
    """The corner and the column names, or nothing if `line` is a title."""
    width, named = len(rows[-1].cells), bool(rows[-1].name)
    cells = _filled(line.cells)
    if line.is_comment:
        return ()
    if separator == SPACE:
        spaced = tuple(cell.strip('" ') for cell in split_outside(line.text.strip(), r"\s\s+|\t"))
        listed = _filled(cells_of(line.text, ","))
        halves = tuple(" ".join(cells[at : at + 2]) for at in range(0, len(cells), 2))
        if (gap and not named) or (_is_sentence(cells) and len(spaced) == 1):
            return ()
        if "\\" in line.text and len(cells) > width and len(spaced) != width + 1:
            spaced = (" ".join(cells[:-width]), *cells[-width:])
        choices = [spaced, listed, cells, halves if _counts_up(cells[1::2]) else ()]
    else:
        choices = [cells, cells_of(line.text, SPACE) if named and len(cells) == 1 else ()]
    for names in choices:
        if len(names) == width and (width > 1 or line.cells != cells):
            return ("", *names)
        if len(names) == width + 1 and named:
            return names
    prose = separator == SPACE or (separator == "," and ", " in line.text)
    if len(cells) > 1 and not prose and len({len(row.cells) for row in rows}) == 1:
        raise UserError(
            f"The heading {quoted(line.text.strip())} does not give one name to each of the "
            f"{width} payoffs in row 1. Is there a decimal comma, or a missing cell?"
        )
    return ()


def _title(line: Line) -> str:
    cells = _filled(line.cells)
    return (cells[0] if len(cells) == 1 else line.text).strip("#*:,;|\t ")


def _check_one_table(body: list[Line], width: int) -> None:
    gaps = [at for at, line in enumerate(body) if at and line.after_gap]
    if width > 1 and gaps == [width] and len(body) == 2 * width:
        raise two_tables()
