"""Rows and columns with one delimiter: prose, a heading, rows of payoffs, and prose again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.errors import N_, UserError
from bot.core.games.reading.draft import Draft, Row, by_outcome
from bot.core.games.reading.lines import LONE_NUMBER, SPACE, Line, cells_of
from bot.core.games.reading.numbers import is_name, is_payoff, numerals, rising
from bot.core.games.reading.result import Kind, Reading, gather, quoted
from bot.core.games.reading.strict import doubts
from bot.core.games.reading.strict.notations import notations
from bot.core.games.reading.strict.surroundings import COUNT, check_prose, stray

_PAIR = re.compile(r"[(\[] ?[-−$*]*\d.*\d|\d\W*,\W*\d")
_SPACED_PAIR = re.compile(r"[-−]?[\d./]++ (?!\d{3}\b)[-−]?[\d./]++")


def read_lines(lines: Sequence[Line], matrix: bool = False) -> list[Reading]:
    """`matrix` says that brackets vouch for the shape, so that it may have one row or column."""
    found = {mark: [replace(each, cells=cells_of(each.text, mark)) for each in lines]
             for mark in _delimiters(lines)}  # fmt: skip
    refusals = []
    for mark, split in found.items():
        try:
            return read_cells(split, mark, matrix)
        except UserError as refusal:
            # Bars and tabs are there on purpose, so their refusal is the most telling.
            found_payoffs = sum(line.payoffs for line in split)
            refusals.append((found_payoffs * (2 if mark in "|\t" else 1), refusal))
    raise max(refusals, key=lambda each: each[0])[1]


def _delimiters(lines: Sequence[Line]) -> list[str]:
    text = "\n".join(line.text.strip(" \t|") for line in lines if not line.is_comment)
    text += "\t" * any(line.text.startswith("\t") for line in lines) + "|" * ("|" in text)
    marks = [mark for mark in "\t|;," if mark in text]
    # Split at spaces, an empty cell between two tabs would go unnoticed.
    return marks if re.search(r"\d *\t[ \t]*\t", text) else [*marks, SPACE]


def read_cells(lines: Sequence[Line], mark: str, matrix: bool = False) -> list[Reading]:
    comments = [line for line in lines if line.is_comment]
    lines = [line for line in lines if line.cells and not line.is_comment]
    if (
        mark != SPACE
        and lines[1:]
        and not lines[0].has_corner
        and lines[0].filled[1:]
        and not lines[0].payoffs
    ):
        # Under a heading that has one name for them, "3 1" is a pair.
        lines[1:] = [replace(each, cells=tuple(map(_paired, each.cells))) for each in lines[1:]]
    widest = max((line.payoffs for line in lines), default=0)
    rows = [at for at, line in enumerate(lines) if _is_row(line, mark, widest)]
    if not rows:
        raise _no_rows(lines)
    margin = min(line.margin for line in lines[rows[0] : rows[-1] + 1])
    lines = [replace(each, cells=each.cells[min(margin, each.margin) :]) for each in lines]
    above, body, below = lines[: rows[0]], lines[rows[0] : rows[-1] + 1], lines[rows[-1] + 1 :]
    headed = any(line.has_corner for line in above[-1:])
    numbered = not headed and len(body) > 1 and _numbers_columns(body[0], body[1:])
    heading = body.pop(0) if numbered else _pop_heading(above, body, mark)
    draft = _draft(heading, body, mark, numbered)
    if heading and above and above[-1].margin and len(set(above[-1].filled)) == 1:
        draft = replace(draft, sides=(draft.sides[0], above.pop().filled[0]))
    named = bool(draft.rows[0].name)
    for line in above:
        check_prose(line, may_count=bool(heading) or not named)
        if line.margin and line.filled[1:]:
            raise stray(line)
    for line in below:
        check_prose(line, may_count=not named)
        # A row whose cells are empty or words looks like this.
        empty = named and mark != SPACE and line.text.endswith(mark) and not line.after_gap
        wordy = named and len(line.cells) == len(body[-1].cells) and not line.after_gap
        if (empty or wordy) and not re.search(r"[.:]", line.text):
            raise stray(line)
    prose = sorted([*above, *below, *comments], key=lambda line: line.number)
    title, *notes = [line.prose for line in prose] or [""]
    draft = replace(draft, title=title, notes=(*notes,))
    # A corner such as "Row \ Column" gives every cell its role, and leaves no doubts.
    explicit = bool(heading and heading.has_corner)
    read = (lambda each: [each.reading()]) if explicit else doubts.read_with_summaries
    found = gather(read, notations(draft, mark))
    if min(found[0].game.shape) == 1 and not (matrix or explicit):
        doubts.check_thin(draft, body[0], bool(above or below))
    if not (matrix or explicit):
        found += [each.reading() for each in doubts.regrouped(draft)]
    if heading and draft.kind is Kind.OUTCOMES:
        found = doubts.with_sides_swapped(found, heading)
    sure = explicit or doubts.is_plain(draft, heading, body, above, mark)
    # A line with a number could be a short row, unless a heading or a bracket comes between.
    beside = below if heading or matrix else [*above, *below]
    sure = sure and not any(COUNT.search(line.text) for line in beside)
    captioned = bool(below) or any(line.number > body[-1].number for line in comments)
    return [replace(each, sure=each.sure and sure, captioned=captioned) for each in found]


def _paired(cell: str) -> str:
    return f"({cell})" if _SPACED_PAIR.fullmatch(cell) else cell


def _is_row(line: Line, mark: str, widest: int) -> bool:
    """Any line with a payoff is a row, but for words with one number in them, as in "Game 1"."""
    if line.payoffs != 1 or widest == 1 or not is_name(line.filled[0]):
        return line.payoffs > 0
    return mark != SPACE or len(numerals(line.cells[-1])) == 2


def _no_rows(lines: Sequence[Line]) -> UserError:
    if line := next((line for line in lines if LONE_NUMBER.search(line.text)), None):
        return stray(line)
    return UserError(N_("I found no numbers in that. Each cell needs one, or a pair like (3, 1)."))


def _numbers_columns(first: Line, rows: Sequence[Line]) -> bool:
    """Whether the first line with numbers is a heading."""
    corner, *tops = first.cells
    sides = [row.cells[0] for row in rows]
    if first.has_corner or (not corner and any(map(is_name, first.cells[2:]))):
        return True
    if len(rows) < 2 or (corner and not is_name(corner)):
        return False
    if all(map(is_payoff, sides)):
        full = len(first.cells) == len(rows[0].cells)
        return tops == sides or bool(corner and full and rising(tops) and rising(sides))
    bracketed = all(row.cells[-1].startswith("(") for row in rows)
    return rising([top for top in tops if top]) and (not corner or bracketed)


def _pop_heading(above: list[Line], body: Sequence[Line], mark: str) -> Line | None:
    """The line above the rows, split into names, unless it is a title."""
    if not above:
        return None
    line, width = above[-1], body[0].payoffs
    if mark != SPACE:
        if len(line.filled) > 1 or (line.margin and width == 1):
            return above.pop()
        return None
    apart = (line.payoffs or body[0].after_gap > body[-1].after_gap) and not line.has_corner
    if apart or len(line.cells) == 1 or re.search(r"[:=.]$", line.text.strip()):
        return None
    names = [_row(row, SPACE).name for row in body]
    wide = tuple(re.split(r" {2,}|\t", line.text.strip()))
    same = tuple(names) if " ".join(names) == " ".join(line.cells) else ()
    for cells in (wide, same, line.cells):
        cornered = cells and ("\\" in cells[0] or cells is wide or list(cells[1:]) == names)
        if len(cells) == width or (cornered and len(cells) == width + 1):
            return replace(above.pop(), cells=cells)
    if names[0] or line.has_corner or 2 * len(line.cells) == width:
        raise _misfit(line, width)
    return None


def _row(line: Line, mark: str, lead: int = 1) -> Row:
    if mark == SPACE:
        lead = next((at for at, cell in enumerate(line.cells) if not is_name(cell)), 1)
        return Row(line.number, " ".join(line.cells[:lead]).rstrip(":"), line.cells[lead:])
    lead = lead if not lead or not is_payoff(line.cells[lead - 1 : lead][0]) else lead - 1
    return Row(line.number, line.cells[lead - 1] if lead else "", line.cells[lead:])


def _draft(heading: Line | None, body: Sequence[Line], mark: str, numbered: bool) -> Draft:
    cornered = heading and (numbered or heading.has_corner or not heading.cells[0])
    lead = int(any(is_name(line.cells[0]) for line in body))
    if mark != SPACE and all(line.cells[2:] and is_name(line.cells[1]) for line in body):
        lead = 2
    if heading and cornered and lead < 2 and (mark != SPACE or not lead):
        rows = [Row(line.number, line.cells[0], line.cells[1:]) for line in body]
    else:
        rows = [_row(line, mark, lead) for line in body]
    if mark == SPACE or not (heading and heading.has_corner):
        for line, row in zip(body, rows, strict=True):
            unsure = not heading and re.search(r"<-|[={]|(?<![\w.])\d", row.name)
            parted = mark == SPACE and re.search(r"\||\w {2,}[^\W\d]", line.text.strip(" |"))
            if unsure or parted or _PAIR.search(row.name):
                raise stray(line)
    players = {line.cells[0] for line in body if lead == 2} - {""}
    if len(players) > 1:
        return _outcomes(heading, body, rows)
    draft = Draft(rows, sides=("".join(players), ""))
    return _headed(draft, heading, max(lead, 1)) if heading else draft


def _headed(draft: Draft, heading: Line, lead: int) -> Draft:
    width = max(len(row.cells) for row in draft.rows)
    corner, columns = heading.cells[:-width], heading.cells[-width:]
    names = [row.name for row in draft.rows]
    lacking = not corner and (re.search(r"\\|\w\w/\w\w", columns[0]) or [*columns[1:]] == names)
    odd = not heading.has_corner and any(
        _PAIR.search(name) or re.search("<-|[={]", name) or not (is_name(name) or is_payoff(name))
        for name in columns
    )
    spare = corner and not (names[0] and len(corner) <= lead)
    if len(columns) != width or not all(columns) or lacking or odd or spare:
        raise _misfit(heading, width)
    player = "".join(corner) or draft.sides[0]
    sides = re.split(r" \\ " if " \\ " in player else r"\\", player, maxsplit=1)
    return replace(draft, columns=columns, sides=(*sides, "")[:2])


def _outcomes(heading: Line | None, body: Sequence[Line], rows: Sequence[Row]) -> Draft:
    """One outcome a line: an option for each side, and then the payoffs."""
    cells = [Row(row.line, "", (", ".join(row.cells),)) for row in rows]
    draft = by_outcome([line.cells[:2] for line in body], cells)
    if not draft:
        raise UserError(
            N_("From line {line}, each pair of options needs exactly one line with its payoffs."),
            line=body[0].number,
        )
    return replace(draft, sides=heading.cells[:2] if heading else ("", ""), kind=Kind.OUTCOMES)


def _misfit(line: Line, width: int) -> UserError:
    return UserError(
        N_(
            "The heading on line {line}, {text}, does not give one name to each column of "
            "payoffs, of which there are {width}. Is a name missing, or a cell?"
        ),
        line=line.number,
        text=quoted(line.text.strip()),
        width=width,
    )
