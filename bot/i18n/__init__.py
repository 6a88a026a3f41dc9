"""Text for players, in the language of the current interaction.

Mark whole sentences with named placeholders: `_("You won {score}.", score=...)`, or `ngettext` for
a count. Text made at import time is marked with `N_`, and passed to `_` when it is shown.
"""

from bot.core.errors import N_
from bot.i18n.catalogues import (
    ENGLISH,
    _,
    language,
    languages,
    nearest,
    ngettext,
    pgettext,
    refusal,
    set_locale,
    using_locale,
)
from bot.i18n.formats import chance, dated, listed, number, percent, signed

__all__ = [
    "ENGLISH",
    "N_",
    "_",
    "chance",
    "dated",
    "language",
    "languages",
    "listed",
    "nearest",
    "ngettext",
    "number",
    "percent",
    "pgettext",
    "refusal",
    "set_locale",
    "signed",
    "using_locale",
]
