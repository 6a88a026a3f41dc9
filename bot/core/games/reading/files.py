"""The bytes of a saved table, as text."""

from bot.core import text
from bot.core.errors import N_, UserError
from bot.core.games.reading.workbooks import workbook_text

MAX_BYTES = 256 * 1024


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            N_("That file is too large: the limit is {most} KB."), most=MAX_BYTES // 1024
        )


def decoded(data: bytes, locale: str = "en") -> str:
    """A text file's text, or a workbook's cells with tabs between them. Slow, so for the worker."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return workbook_text(data)
    try:
        return text.decoded(data, locale)
    except UnicodeError:
        raise UserError(
            N_("That file is not text. Save the table as CSV, .xlsx or .ods, or paste its cells.")
        ) from None
