"""Writes CSV files that a spreadsheet opens correctly in the reader's language."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain

from bot.core.invisible import without_invisible
from bot.i18n.formats import number

_SIGNS = "-=+@\uff0d\uff1d\uff0b\uff20\ufe63\ufe66\ufe62\ufe6b"  # Also full-width and small.
_ORDINARY = re.compile(r"[A-Za-z0-9 ]*")


class _CommaFloat(float):
    """A float that the csv module writes with a decimal comma."""

    def __repr__(self) -> str:
        return super().__repr__().replace(".", ",")


def csv_files(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> dict[str, bytes]:
    """Files by name. The one called `name` is the same in every language, for programs to read.

    Where decimals take a comma, Excel reads neither that file's columns nor its numbers, so a
    copy in the form that it expects comes first.
    """
    rows = list(rows)
    files = {name: to_csv(header, rows)}
    if "," not in number(0.5, 1):
        return files
    excel_name = name.removesuffix(".csv") + "-excel.csv"
    return {excel_name: to_csv(header, rows, decimal_comma=True)} | files


def to_csv(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, decimal_comma: bool = False
) -> bytes:
    """UTF-8 with the byte order mark that Excel needs. Text is escaped so it is never a formula.

    With `decimal_comma`, semicolons separate the cells, as Excel then expects.
    """
    separator, other = (";", ",") if decimal_comma else (",", ";")
    # A spreadsheet that splits on another separator ignores our quotes, so a cell can start there.
    formula_start = re.compile(rf'(?:^|(?<=[{other}\t\r\n]))(?=[\s"]*[{_SIGNS}])')
    text = io.StringIO()
    bare = csv.writer(text, delimiter=separator)
    quoting = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    if decimal_comma:
        rows = ([_CommaFloat(c) if isinstance(c, float) else c for c in row] for row in rows)
    for row in chain([header], rows):
        words = "".join([cell for cell in row if isinstance(cell, str)])
        # Nearly every row is ordinary, and looking at each cell would take four times as long.
        if _ORDINARY.fullmatch(words):
            bare.writerow(row)
            continue
        # Some spreadsheets split on all three separators at once, unless the text is quoted.
        writer = quoting if other in words or "\t" in words else bare
        writer.writerow(
            formula_start.sub("'", without_invisible(cell)) if isinstance(cell, str) else cell
            for cell in row
        )
    return text.getvalue().encode("utf-8-sig")


def payoff_cell(payoff: Fraction) -> int | float:
    """A payoff as a cell. A whole number keeps every digit."""
    return int(payoff) if payoff.denominator == 1 else float(payoff)
