"""The CSV files that a reader gets for some rows, by how their language writes numbers."""

from collections.abc import Iterable, Sequence

from bot.core.spreadsheet import to_csv
from bot.i18n.formats import number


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
