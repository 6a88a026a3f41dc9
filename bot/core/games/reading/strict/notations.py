"""What the commas, points and slashes in the cells mean. One notation holds for a whole table."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.games.reading.draft import Draft
from bot.core.games.reading.numbers import numerals, plain, with_points
from bot.core.games.reading.result import Kind

LATEX = "&"

_COMMA_NUMBER = re.compile(r"[-+]?(\d+),(\d+) ?%?")
_SLASHED = re.compile(r"\(?([-+]?[\d.]{1,30}) ?/ ?([-+]?[\d.]{1,30})\)?")
_QUARTERS = {"0", "5", "25", "75"}


def notations(draft: Draft, separator: str) -> list[Draft]:
    """`draft` in the usual notation, once for each that its cells suggest."""
    cells = [plain(cell) for cell in draft.cells]
    if _may_be_slashed_pairs(cells) and separator != LATEX:
        pairs = _rewritten(draft, Kind.PAIRS, lambda cell: _SLASHED.sub(r"(\1, \2)", plain(cell)))
        return [replace(draft, kind=Kind.FRACTIONS), pairs]
    if any(re.search(r"\d,\d", cell) for cell in cells):
        return _commas(draft, cells, separator)
    if _may_be_thousands(cells, separator):
        return [replace(draft, kind=Kind.DECIMALS), _grouped_by(".", draft, Kind.THOUSANDS)]
    return [draft]


def _commas(draft: Draft, cells: Sequence[str], separator: str) -> list[Draft]:
    parts = [match.groups() for cell in cells if (match := _COMMA_NUMBER.fullmatch(cell))]
    decimals = _grouped_by(".", draft, Kind.DECIMALS)
    thousands = _grouped_by(",", draft, Kind.THOUSANDS)
    paired = all(len(numerals(cell)) == 2 for cell in cells)
    if paired and any(cell[0] in "([{" or re.search(r", |,-| ,|[;/]", cell) for cell in cells):
        return [draft]
    if len(parts) == len(cells) and not any(re.match(r"0\d", after) for _, after in parts):
        signed = [cell.partition(",")[::2] for cell in cells]
        alike = {before for before, _ in signed} == {after for _, after in signed}
        # Semicolons mark a spreadsheet with decimal commas, which drops a decimal's last 0.
        saved = separator == ";" and (draft.columns or _look_decimal(parts, len(cells), separator))
        trimmed = not any(after[-1] == "0" for _, after in parts)
        if saved and trimmed and not alike and _would_be_odd_pairs(signed):
            return [decimals]
        if separator == LATEX or (separator != ";" and _are_pairs(parts, alike)):
            return [draft]
    elif separator == ";" and not paired:
        return [draft, decimals]
    elif len(parts) < len(cells) and not _look_decimal(parts, len(cells), separator):
        return [draft]  # More likely pairs, of which some have lost a half.
    pairs = replace(draft, kind=Kind.PAIRS)
    if separator != ";" and any(before != "0" for before, _ in parts):
        # As in 91,09, where a 0 pads the second of a pair.
        pairs = _rewritten(draft, Kind.PAIRS, lambda cell: re.sub(r",0(?=\d$)", ",", cell))
    return [pairs, decimals] + [thousands] * (separator != ";")


def _are_pairs(parts: Sequence[tuple[str, ...]], alike: bool) -> bool:
    """Whether cells such as 2,1 and 0,0 would make a very odd table of decimals."""
    befores, afters = ({part[side] for part in parts} for side in (0, 1))
    if alike and len(afters) > 1:
        return True
    if "0" not in afters or afters <= _QUARTERS:
        return False
    if all(before == "0" or (before, after) == ("1", "0") for before, after in parts):
        return False  # They could all be probabilities.
    if any(len(after) > 1 for after in afters):
        return True  # Whoever writes 1,25 writes 2 or 2,00 and not 2,0.
    largest = max(map(int, afters))
    # True tenths would seldom all be this small.
    unlikely = ((largest + 1) / 10) ** (len(parts) - 1) < 0.13
    return unlikely or (("0", "0") in parts and largest <= max(map(float, befores)) + 1)


def _would_be_odd_pairs(halves: Sequence[tuple[str, ...]]) -> bool:
    """Whether, as pairs, one side's payoffs would be of quite another sort than the other's."""
    befores, afters = ({half[side].strip(" %") for half in halves} for side in (0, 1))
    return (
        afters <= _QUARTERS
        or befores == {"0"}
        or any(before[0] == "-" for before in befores)
        or max(map(len, afters)) > max(map(len, befores))
    )


def _look_decimal(parts: Sequence[tuple[str, ...]], cells: int, separator: str) -> bool:
    """Whether cells such as 1,5 can be taken for decimals, beside others with no comma."""
    afters = {after for _, after in parts}
    if all(len(after) > 1 or after == "5" for after in afters):
        return True
    pasted = separator in ("\t", ",") and cells - len(parts) > 1
    return "0" not in afters and (pasted or all(before == "0" for before, _ in parts))


def _may_be_thousands(cells: Sequence[str], separator: str) -> bool:
    """Whether 2.000 stands beside numbers like 400, or a number has two points."""
    numbers = re.findall(r"[\d.]+", " ".join(cells))
    pointed = [number for number in numbers if "." in number]
    if not pointed or not all(re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", each) for each in pointed):
        return False
    wholes = [number for number in numbers if "." not in number]
    padded = any(number.endswith("0") for number in pointed)
    return (
        (separator == ";" and padded)
        or any(number.count(".") > 1 for number in pointed)
        or any(padded or len(whole) > 2 for whole in wholes)
    )


def _may_be_slashed_pairs(cells: Sequence[str]) -> bool:
    """Whether every cell is like 4/1, and one is no fraction that a person would write."""
    found = [match.groups() for cell in cells if (match := _SLASHED.fullmatch(cell))]
    return len(found) == len(cells) and any(
        not (top.lstrip("-+").isdecimal() and bottom.isdecimal())
        or int(bottom) < 2
        or math.gcd(int(top), int(bottom)) > 1
        for top, bottom in found
    )


def _grouped_by(mark: str, draft: Draft, kind: Kind) -> Draft:
    return _rewritten(draft, kind, lambda cell: with_points(cell, mark))


def _rewritten(draft: Draft, kind: Kind, rewrite: Callable[[str], str]) -> Draft:
    rows = [replace(row, cells=tuple(map(rewrite, row.cells))) for row in draft.rows]
    return replace(draft, rows=rows, kind=kind)
