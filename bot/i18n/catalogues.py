"""The current language, and its gettext catalogue: `CODE.po` in this folder, such as `pt_BR.po`."""

import io
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import negotiate_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from bot.core.errors import UserError

ENGLISH = "en_GB"
FILES = {file.stem: file for file in Path(__file__).parent.glob("*.po")}

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    """Key anything cached by this, and hand it to whatever runs in another process."""
    return _language.get()


def speak(locale: str) -> None:
    """For the rest of this task, use the catalogue nearest a locale like `es-419`, or English."""
    _language.set(negotiate_locale([locale.replace("-", "_")], FILES) or ENGLISH)


def _(sentence: str, /, **facts: object) -> str:
    translated = _catalogue(language()).gettext(sentence)
    return translated.format(**facts) if facts else translated


def ngettext(singular: str, plural: str, count: int, /, **facts: object) -> str:
    """The form that `count` takes. It fills `{count}`."""
    translated = _catalogue(language()).ngettext(singular, plural, count)
    return translated.format(count=format_decimal(count, locale=language()), **facts)


def pgettext(context: str, words: str, /) -> str:
    """For a word that is translated differently in different places."""
    return _catalogue(language()).pgettext(context, words)


def refusal(error: UserError) -> str:
    return _(error.sentence, **error.facts)


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    # Compiled in memory, so that a checkout needs no build step.
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(FILES[code].read_bytes()), code))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))
