"""Lines to cells, by whichever separator makes the most sense of the whole table."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.games.reading.cleaning import QUOTED
from bot.core.games.reading.grid.lines import ENCLOSED, MAX_PIECES, Line, split_outside, too_large
from bot.core.games.reading.grid.words import TITLE
from bot.core.games.reading.numbers import is_broken, numerals

SPACE = " "
COMMA_AND_SPACE = ", "
"""Between cells that have commas of their own, as in "2,1, 0,0"."""

# A comma binds a pair, and a percent sign its number, across spaces.
_BETWEEN_WORDS = r"(?<![\d%],)(?<![\d%] ,)(?<![\s|])[\s|]++(?![,%])"
_LABEL = re.compile(r'([^:,;|\t"]*[^\W\d][^:,;|\t"]*): *(?=[-−+(\[.\d])')
_MAX_CELLS = 4 * MAX_PIECES


def separators(lines: Sequence[Line], matrix: bool = False) -> list[str]:
    """What parts the cells: one separator, or two where the text allows both.

    In a `matrix`, any comma may part two cells, however it is spaced.
    """
    whole = "\n".join(line.text.rstrip(" \t,;|") for line in lines)
    if sum(map(whole.count, "\t|;,")) > _MAX_CELLS:
        raise too_large()
    present = [each for each in ("\t", "|", ";", ",") if each in whole] + [SPACE]
    best = max(present, key=lambda each: sum(map(_sense, split(lines, each))))
    if best == SPACE:
        # Spaces would also find the numbers within names, as in "Buy 1 | 3 | -1".
        best = next(
            (each for each in present if each in "\t|" and _is_tidy(split(lines, each))), best
        )
    if best != "," or not any(map(_has_pairs, split(lines, COMMA_AND_SPACE))):
        return [best]
    # In " 5,-2, 1,-3" the spaces may only stand in for minus signs, to keep the columns straight.
    padded = not re.search(r"\d,\d|, -", whole)
    return [COMMA_AND_SPACE, ","] if padded or matrix else [COMMA_AND_SPACE]


def split(lines: Sequence[Line], separator: str) -> list[Line]:
    return [replace(line, cells=cells_of(line.text, separator)) for line in lines]


def cells_of(text: str, separator: str) -> tuple[str, ...]:
    label = _LABEL.match(text[:80])
    cells = (
        [label[1], *_split(text[label.end() :], separator)] if label else _split(text, separator)
    )
    return trimmed(cells)


def trimmed(cells: Sequence[str]) -> tuple[str, ...]:
    tidy = [" ".join(cell.split()) for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return tuple(tidy)


def _split(text: str, separator: str) -> list[str]:
    text = text.rstrip(" \t,;")
    if separator == SPACE:
        words = split_outside(text.replace(")(", ") (").strip(" \t|"), _BETWEEN_WORDS)
        return [_unquoted(word.rstrip(",")) for word in words]
    if separator == COMMA_AND_SPACE:
        pieces = split_outside(text, separator)
        return [_unquoted(each.strip()) for each in pieces] if pieces[1:] else _split(text, ",")
    if separator == "|":
        text = text.strip().removeprefix("|")
    # CSV knows nothing of brackets, so the separators in them are hidden from it.
    hidden = re.sub(rf"{ENCLOSED}|\\\|", lambda part: part[0].replace(separator, "\x1a"), text)
    cells = next(csv.reader([hidden], delimiter=separator, skipinitialspace=True))
    return [cell.replace("\x1a", separator) for cell in cells]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(QUOTED, cell) else cell


def _is_tidy(lines: Sequence[Line]) -> bool:
    rows = [line for line in lines if any(line.are_payoffs)]
    return len(rows) > 1 and all(
        line.run > 1 and line.run >= len(line.filled) - 1 and not is_broken(line.filled[0])
        for line in rows
    )


def _has_pairs(line: Line) -> bool:
    # The first of three or more may be a name.
    last = line.cells[-max(line.run - 1, 2) :] if line.run > 1 and ", " in line.text else ()
    bare = [cell for cell in last if cell[0] not in "([{" and f'"{cell}"' not in line.text]
    return bool(bare) and all(len(numerals(cell)) == 2 for cell in bare)


def _sense(line: Line) -> int:
    """A point for each payoff, less one for each cell that seems to have been cut wrongly."""
    if line.has_corner and "\\" not in line.cells[1:]:
        return MAX_PIECES  # A corner cell settles the matter.
    payoffs = line.are_payoffs
    if line.is_comment or not any(payoffs) or (sum(payoffs) == 1 and TITLE.match(line.text)):
        return 0
    first = payoffs.index(True)
    names = [cell for cell in line.cells[:first] if cell]
    # Numbers that follow a name of several words may be part of it, or of a title.
    if len(names) > 1 and sum(payoffs) == 1:
        return 0
    strays = sum(map(bool, line.cells[first:])) - sum(payoffs)
    return sum(payoffs) - strays - sum(map(is_broken, names))
