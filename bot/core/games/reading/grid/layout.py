"""Lines of cells to readings: every way to give each line and each cell a role."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import MAX_OPTIONS, check_shape
from bot.core.games.reading.draft import Draft, Row
from bot.core.games.reading.grid.cells import SPACE, separators, split
from bot.core.games.reading.grid.column_names import TITLE, Heading, check_not_stranded, headings
from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.grid.notations import LATEX, notations
from bot.core.games.reading.grid.numbered import is_heading, may_be_heading
from bot.core.games.reading.grid.prose import check_prose, parts
from bot.core.games.reading.grid.row_names import first_cells_as_names, row_choices
from bot.core.games.reading.grid.sides import RowSide, row_sides, sides_named
from bot.core.games.reading.grid.summaries import without_summaries
from bot.core.games.reading.result import Kind, Reading, gather, marked


@dataclass(frozen=True)
class _Layout:
    above: list[Line]
    first: Line
    rows: list[Row]
    kind: Kind


def read_lines(lines: Sequence[Line], matrix: bool = False) -> list[Reading]:
    """The readings of one table. In a `matrix`, only a name can mark a column as a summary."""
    choices = separators(lines, matrix)

    def read(separator: str) -> list[Reading]:
        found = read_cells(split(lines, separator), separator, matrix)
        return marked(found, Kind.PAIRS) if choices[1:] and separator == choices[0] else found

    return gather(read, choices)


def read_cells(lines: Sequence[Line], separator: str, matrix: bool = False) -> list[Reading]:
    found = parts([line for line in lines if line.filled], separator)

    def read(layout: _Layout, side: str) -> list[Reading]:
        _check_rows(layout.rows)
        choices = _headings(layout, separator)

        def under(heading: Heading) -> list[Reading]:
            readings = _readings(_draft(layout, heading, side, found.below), separator, matrix)
            kind = Kind.COLUMN_NAMES if heading.names else Kind.TITLE
            return marked(readings, kind) if choices[1:] else readings

        return gather(under, choices)

    def beside(choice: RowSide) -> list[Reading]:
        side, body, kind = choice
        layouts = _layouts(found.above, body, separator)
        return marked(gather(lambda layout: read(layout, side), layouts), kind)

    return gather(beside, row_sides(found.body, found.above, separator))


def _layouts(above: list[Line], body: list[Line], separator: str) -> list[_Layout]:
    heading = above[-1] if above else None
    if separator != SPACE and heading and heading.has_corner:
        return [_Layout(above, body[0], first_cells_as_names(body, separator), Kind.PLAIN)]
    if is_heading(body, separator):
        rows = first_cells_as_names(body[1:], separator)
        return [_Layout([*above, body[0]], body[1], rows, Kind.NUMBERS_AS_NAMES)]
    layouts = [_Layout(above, body[0], *each) for each in row_choices(body, heading, separator)]
    if may_be_heading(body):
        rows, _ = row_choices(body[1:], None, separator)[0]
        layouts.append(_Layout([*above, body[0]], body[1], rows, Kind.NUMBERS_AS_NAMES))
    return layouts


def _check_rows(rows: list[Row]) -> None:
    """Two more rows or columns, and a short last row, leave room for summaries in the margins."""
    height, width = len(rows), max(len(row.cells) for row in rows)
    if max(height, width) > MAX_OPTIONS + 2:
        check_shape(height, width)
    if any(len(row.cells) != width for row in rows[:-1]) or len(rows[-1].cells) < width - 2:
        Draft(rows).reading()  # Refuses the rows, for the likeliest cause.


def _headings(layout: _Layout, separator: str) -> list[Heading]:
    if not layout.above:
        return [TITLE]
    try:
        return headings(layout.above[-1], layout.rows, layout.first, separator)
    except UserError:
        # A fault in the rows would make a sound heading seem wrong, so it is reported first.
        gather(lambda each: [each.reading()], notations(Draft(layout.rows), separator))
        raise


def _draft(layout: _Layout, heading: Heading, side: str, below: list[Line]) -> Draft:
    if not heading.names:
        check_not_stranded(layout.above, layout.rows)
    above = layout.above[:-1] if heading.names else layout.above
    over = above[-1] if above and heading.names and not layout.above[-1].after_gap else None
    if over and over.margin and len(set(over.filled)) == len(heading.names) > 1:
        raise UserError(
            N_("Line {line} is a second heading. Name the columns on one line."),
            line=layout.above[-1].number,
        )
    sides, taken = sides_named(heading.corner, side, over)
    above = [line for line in (above[:-1] if taken else above) if line.prose.strip("-")]
    for line in (*above, *below):
        check_prose(line, len(layout.rows[0].cells))
    notes = [line.prose for line in (*above, *below)]
    # A caption straight under the table serves as its title.
    captioned = below and not below[0].after_gap and not below[0].is_comment
    title = notes.pop(0) if above or captioned else ""
    return Draft(layout.rows, heading.names, sides, title, tuple(notes), layout.kind)


def _readings(draft: Draft, separator: str, matrix: bool) -> list[Reading]:
    _check_slashes(draft)
    # Bracketed pairs between bars, under both sides' names, are the form that `written` gives.
    exact = separator in ("|", LATEX) and draft.sides and all(c[:1] == "(" for c in draft.cells)

    def read(noted: Draft) -> list[Reading]:
        shorter = None if exact else without_summaries(noted, by_name_only=matrix)
        return gather(lambda each: [each.reading()], [noted, shorter] if shorter else [noted])

    return gather(read, notations(draft, separator))


def _check_slashes(draft: Draft) -> None:
    """In "3 1/2 4" the slash could make one row of three, or two rows of two."""
    first, *others = draft.rows
    slashed = any("/" in cell and not cell.startswith("(") for cell in first.cells[1:-1])
    if slashed and not others and not draft.columns:
        raise UserError(
            N_(
                "Line {line} has a / that could be a fraction or the end of the row. "
                "Between rows, give it a space on each side, as in 3 -1 / 0 1."
            ),
            line=first.line,
        )
