"""Turns a file attached to `/solve` into the text of a table."""

from bot.core.errors import N_, UserError
from bot.core.games.reading.workbooks import workbook_text
from bot.i18n.encodings import code_page, decode

MAX_BYTES = 256 * 1024


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            N_("That file is too large: the limit is {most} KB."), most=MAX_BYTES // 1024
        )


def decoded(data: bytes, locale: str = "en") -> str:
    """A text file's text, or a workbook's cells with tabs between them. Run it in the worker."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return workbook_text(data)
    try:
        return decode(data, code_page(locale))
    except UnicodeError:
        raise UserError(
            N_("That file is not text. Save the table as CSV, .xlsx or .ods, or paste its cells.")
        ) from None
