"""Signs that a grid may mean something else. Each raises a question, and none settles one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from statistics import mean

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.reading.draft import Draft, Row, by_outcome
from bot.core.games.reading.lines import SPACE, Line
from bot.core.games.reading.numbers import numerals, rising
from bot.core.games.reading.result import Kind, Reading

_TITLE = re.compile(r"(?i)\b(?:game|dilemm?a|matrix|payoffs?|table|pennies|hunt|player)\b")
_SUMMARY = re.compile(r"(?i)total|\bs[uo]m|gesamt|m[ií]n|m[aá]x|average|avg|mean|worst|best")
_OUTCOME_LISTS = ((4, 2), (6, 2), (9, 2), (8, 3))
# Numbers in twos, as in "3 3   0 5" or "3,3, 0,5".
_GROUPED = re.compile(
    r"\D*+(?:\S++ \S++ {3,}+)++\S++ \S++|\D*+(?:[^ ,]++,[^ ,]++, )++[^ ,]++,[^ ,]++"
)


def check_thin(draft: Draft, first: Line, has_prose: bool) -> None:
    """One row or one column is more often some other layout, so it must be written plainly."""
    if len(draft.rows) == 1 and "/" in first.text:
        raise UserError(
            N_(
                "Line {line} has a / that could be a fraction or the end of the row. "
                "Between rows, give it a space on each side, as in 3 -1 / 0 1."
            ),
            line=first.number,
        )
    column = len(draft.rows[0].cells) == 1
    bare = not draft.rows[0].name and len(draft.rows) < 4 and len(numerals(draft.cells[0])) == 1
    if has_prose or (column and not bare):
        raise UserError(
            N_("Line {line} is in a table of just one row or column. Is the rest missing?"),
            line=first.number,
        )


def is_plain(
    draft: Draft, heading: Line | None, body: Sequence[Line], above: Sequence[Line], mark: str
) -> bool:
    """Whether nothing suggests that a name is a payoff, or that a payoff is a name."""
    names, first = [row.name for row in draft.rows], draft.rows[0].cells
    if len(set(names)) < len(names) and names[0]:
        return False
    if _may_be_outcomes(draft.rows):
        return False
    if len(names) == 1 and not heading and len(first) in (4, 9) and numerals(first[0])[1:]:
        return False  # A square table of pairs, with nothing between its rows.
    if all(line.text.startswith(f"{at}. ") for at, line in enumerate(body, start=1)):
        return False  # A numbered list.
    if heading and mark != SPACE:
        if names[0] and len(heading.cells) == len(first) and heading.text.startswith("|"):
            return False  # It has no corner, so it may lack a name.
        return bool(names[0]) or len(first) < 3 or not rising([row.cells[0] for row in draft.rows])
    if not heading and names[0] and any(len(line.text.split()) == len(first) for line in above):
        return False
    if heading:
        spaced = len(re.split(r" {2,}", heading.text.strip())) > 1
        if not spaced and (not names[0] or _TITLE.search(heading.text)):
            return False
    elif (
        all(_GROUPED.fullmatch(line.text.strip(" |")) for line in body)
        and len(numerals(first[0])) == 1
    ) or (len(body) > 2 and _may_be_heading(names[0], first, body[1].after_rule)):
        return False
    if mark != SPACE or not names[0]:
        return True
    # The first word of the longest name could be a player.
    *others, longest = sorted(names, key=lambda name: name.count(" "))
    if not others or longest.count(" ") == others[-1].count(" "):
        return True
    rest = longest.partition(" ")[2]
    outdented = body[names.index(longest)].indent + 2 < max(line.indent for line in body)
    player = rest in (*draft.columns, "Top", "Up") or len(rest) == 1 or outdented
    return not (player or (above and heading))


def _may_be_outcomes(rows: Sequence[Row]) -> bool:
    """Whether each row could be one cell of a game, as "Both swerve 0 0" or "CD 0 5" is."""
    cells = sorted(row.cells for row in rows)
    if (len(rows), len(cells[0])) not in _OUTCOME_LISTS or numerals(cells[0][0])[1:]:
        return False
    # Whatever a symmetric game's outcomes are called, each has its mirror image.
    mirrored = rows[0].name and cells == sorted(each[::-1] for each in cells)
    phrased = any(re.search(r"\w[\W_]+[^\W\d]", row.name) for row in rows)
    return bool(mirrored) or phrased or all(re.fullmatch(r"\D\D", row.name) for row in rows)


def regrouped(draft: Draft) -> list[Draft]:
    """The other tables that a grid of single numbers may stand for."""
    rows, columns = draft.rows, draft.columns
    ragged = len({len(row.cells) for row in rows}) > 1
    if ragged or any(len(numerals(cell)) != 1 for cell in draft.cells):
        return []
    if len(columns) == 2 * len(set(columns)) > 2:
        # Each cell spans two columns, under "Left, Left, Right, Right" or "Ann, Bob, Ann, Bob".
        pairs = [zip(row.cells[::2], row.cells[1::2], strict=True) for row in rows]
        cells = [tuple(map(", ".join, each)) for each in pairs]
        paired = [replace(row, cells=each) for row, each in zip(rows, cells, strict=True)]
        names = columns[::2] if columns[0] == columns[1] else ()
        return [replace(draft, rows=paired, columns=names, kind=Kind.PAIRS)]
    if rows[0].name or len(rows[0].cells) not in (3, 4):
        return []
    # One outcome a line, with numbers as the options' names.
    outcomes = [Row(row.line, "", (", ".join(row.cells[2:]),)) for row in rows]
    found = by_outcome([row.cells[:2] for row in rows], outcomes)
    return [replace(found, sides=columns[:2], kind=Kind.OUTCOMES)] if found else []


def with_sides_swapped(found: list[Reading], heading: Line) -> list[Reading]:
    """Also with the payoffs swapped, if outcomes are headed like "Ann, Bob, Bob gets, Ann gets"."""
    words = [set(re.findall(r"\d+|[^\W\d_]+", cell.casefold())) for cell in heading.cells]
    first, second, payoff = (*words, set(), set())[:3]
    if not payoff & (second - first) or payoff & (first - second):
        return found
    game = found[0].game
    swapped = replace(game, row_payoffs=game.column_payoffs, column_payoffs=game.row_payoffs)
    return [replace(found[0], game=swapped, kind=Kind.COLUMN_FIRST, single=False), *found]


def _may_be_heading(name: str, cells: Sequence[str], ruled: bool) -> bool:
    """As "Price 10 20" may be."""
    if not rising(cells) or not all(map(str.isdecimal, cells)):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells)}
    return ruled or (len(name) > 2 and len(steps) == 1)


def read_with_summaries(draft: Draft) -> list[Reading]:
    """`draft`, and also without a last row or column that sums up the others."""
    *rows, last = draft.rows
    # Where a row of summaries meets a column of them, the cell is often left empty.
    missing = len(rows[0].cells) - len(last.cells) if rows and _SUMMARY.search(last.name) else 0
    filled = replace(last, cells=last.cells + last.cells[:1] * missing)
    whole = replace(draft, rows=[*rows, filled]).reading()
    height, width = whole.game.shape
    for down, across in ((1, 2), (1, 1), (0, 2), (0, 1), (1, 0)):
        fits = min(height - down, width - across) > 1 and missing in (0, down * across)
        if fits and _has_margins(whole.game, down, across):
            kept = _cropped(whole.game, height - down, width - across)
            cropped = replace(whole, game=kept, kind=Kind.WITHOUT_SUMMARY, sure=not missing)
            return [cropped] if missing else [whole, cropped]
    return [draft.reading() if missing else whole]


def _has_margins(game: MatrixGame, rows: int, columns: int) -> bool:
    height, width = game.shape[0] - rows, game.shape[1] - columns
    table, turned = game.row_payoffs[:height], list(zip(*game.row_payoffs, strict=True))[:width]
    return all(
        _sums_up(game.column_names[at], [(row[:width], row[at]) for row in table])
        for at in range(width, width + columns)
    ) and (not rows or _sums_up(game.row_names[-1], [(c[:height], c[-1]) for c in turned]))


def _sums_up(name: str, cases: Sequence[tuple[Sequence[Fraction], Fraction]]) -> bool:
    if not _SUMMARY.search(name):
        # With no telling name, only true sums count: zeros and ties agree by accident.
        return not re.fullmatch(r"[RC]\d+", name) and all(
            sum(line) == total and sum(map(bool, line)) > 1 for line, total in cases
        )
    return any(
        all(abs(summary(line) - given) <= Fraction(1, 20) for line, given in cases)
        for summary in (sum, min, max, mean)
    )


def _cropped(game: MatrixGame, height: int, width: int) -> MatrixGame:
    return replace(
        game,
        row_payoffs=tuple(row[:width] for row in game.row_payoffs[:height]),
        column_payoffs=tuple(row[:width] for row in game.column_payoffs[:height]),
        row_names=game.row_names[:height],
        column_names=game.column_names[:width],
    )
