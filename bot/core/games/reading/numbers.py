"""The text of one cell, as a number or a pair of numbers."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import MAX_DIGITS
from bot.core.games.reading.result import quoted, too_many_players

Payoffs = tuple[Fraction, ...]
"""One cell: the row side's payoff, and the column side's if it is given."""

# Not NFKC, which would turn 10² into 102 and 1½ into 11/2.
SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u2044\u2215\uff0f", "/")
    | dict.fromkeys("\u066a\uff05", "%")
    | dict.fromkeys("\u066b\uff0e", ".")
    | dict.fromkeys("$£€¥`", "")
    | {"\uff0b": "+"}
)
_DECIMAL = r"(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?"
NUMBER = rf"[-+]?(?:{_DECIMAL}(?: ?/ ?-?{_DECIMAL})?|[¼-¾⅐-⅞])(?: ?%)?"
_FORMS = (
    re.compile(rf"({NUMBER})"),
    re.compile(rf"({NUMBER}) ?, ?({NUMBER})"),
    re.compile(rf"[(\[{{] ?({NUMBER})(?: ?[,;|] ?| )({NUMBER}) ?[)\]}}]"),
)
_THREE_OR_MORE = re.compile(rf"[(\[{{]? ?{NUMBER}(?: ?[,;] ?{NUMBER}){{2,}} ?[)\]}}]?")
_BROKEN = re.compile(
    r"(?=.*\d)[-+.,;/%()\[\]{}^*'’e\d ¼-¾²³]+"
    r"|[-+]?(?:nan|inf|infinity|∞)|n/a|null|#\S+[!?]|#n/a|[-?]",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"(?<!\d)\d++(?:[.,]\d++)++")
_LONGEST_CELL = 10 * MAX_DIGITS


def plain(cell: str) -> str:
    """`cell` without currency signs, emphasis, or apostrophes between thousands."""
    cell = cell.translate(SIGNS).replace("**", "" if cell.startswith("**") else "^")
    return re.sub(r"(?<=\d)['’](?=\d{3}(?!\d))", "", cell.strip("*_ "))


def with_points(cell: str, thousands: str) -> str:
    """`cell` with decimal points alone, if `thousands` is the mark that its writer groups with."""
    point = "," if thousands == "." else "."
    form = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+)(?:[{point}]\d+)?"

    def rewritten(digits: re.Match[str]) -> str:
        fits = re.fullmatch(form, digits[0])
        return digits[0].replace(thousands, "").replace(point, ".") if fits else "?"

    return _DIGITS.sub(rewritten, plain(cell))


def numerals(cell: str) -> tuple[str, ...]:
    """The one or two numbers that make up `cell`, or nothing if it is anything else."""
    if len(cell) > _LONGEST_CELL:
        return ()
    cell = plain(cell)
    return next((match.groups() for form in _FORMS if (match := form.fullmatch(cell))), ())


def is_payoff(cell: str) -> bool:
    """Whether `cell` holds payoffs, whichever mark is its decimal point."""
    if numerals(cell):
        return True
    marked = len(cell) <= _LONGEST_CELL and _DIGITS.search(cell)
    return bool(marked) and any(numerals(with_points(cell, mark)) for mark in ".,")


def rising(cells: Sequence[str]) -> bool:
    """Whether `cells` are numbers in order, as numbers that name options usually are."""
    if not all(re.fullmatch(r"\d{1,9}(?:\.\d{1,9})?%?", plain(cell)) for cell in cells):
        return False
    return all(a < b for a, b in pairwise(float(plain(cell).rstrip("%")) for cell in cells))


def is_name(cell: str) -> bool:
    return bool(cell) and not _BROKEN.fullmatch(plain(cell)) and not is_payoff(cell)


def payoffs_in(cell: str, line: int) -> Payoffs:
    if not cell:
        raise UserError(
            N_("Line {line} has an empty cell. Write 0 if the payoff is nothing."), line=line
        )
    if len(cell) > _LONGEST_CELL or re.search(r"\d\.?[eE][-+]?0*+\d{3}", cell):
        raise UserError(
            N_("Line {line} has {cell}, which is far over {most} digits."),
            line=line,
            cell=quoted(cell),
            most=MAX_DIGITS,
        )
    if found := numerals(cell):
        return tuple(_number(numeral, cell, line) for numeral in found)
    if _THREE_OR_MORE.fullmatch(plain(cell)):
        raise too_many_players(line)
    raise UserError(
        N_(
            "Line {line} has {cell}, which is not a number or a pair. "
            "A cell looks like 3, -0.5, 2/3, 40% or (3, 1)."
        ),
        line=line,
        cell=quoted(cell),
    )


def _number(numeral: str, cell: str, line: int) -> Fraction:
    if re.match(r"[-+]?0\d", numeral):
        raise UserError(
            N_(
                "Line {line} has {cell}, where a number starts with a spare 0. Write decimals "
                "with a point, as in 1.05, and thousands with no separator, as in 1000."
            ),
            line=line,
            cell=quoted(cell),
        )
    digits = unicodedata.normalize("NFKC", numeral).translate(SIGNS).rstrip("% ")
    numerator, _, denominator = digits.partition("/")
    divisor = Fraction(denominator or 1) * (100 if numeral.endswith("%") else 1)
    if not divisor:
        raise UserError(
            N_("Line {line} has {cell}, which divides by zero."), line=line, cell=quoted(cell)
        )
    return Fraction(numerator) / divisor
