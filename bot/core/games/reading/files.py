"""The bytes of a saved table, as text."""

from bot.core import text
from bot.core.errors import UserError

MAX_BYTES = 256 * 1024


def decoded(data: bytes, locale: str = "en") -> str:
    try:
        return text.decoded(data, locale)
    except UnicodeError:
        raise UserError(
            "That file is not text. Save the table as CSV, or paste its cells."
        ) from None
