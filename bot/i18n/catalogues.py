"""The current language, and its gettext catalogue: `CODE.po` in this folder, such as `pt_BR.po`."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale, negotiate_locale
from babel.numbers import format_decimal

from bot.core.errors import UserError

ENGLISH = "en_GB"
FILES = {file.stem: file for file in sorted(Path(__file__).parent.glob("*.po"))}
# These share another language's catalogue, but write numbers and dates in their own way.
_REGIONAL = {"es_419": "es"}

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    """The current language, which is also the Babel locale for its numbers and dates.

    Include it in the key of any cached text, and pass it to work in another process.
    """
    return _language.get()


def nearest(locale: str) -> str:
    """The language for a locale like `es-ES`: one of `languages`, which fall back to English."""
    return negotiate_locale([locale.replace("-", "_")], _codes(), aliases={}) or ENGLISH


def set_locale(locale: str) -> None:
    """Use the language nearest this locale for the rest of this task."""
    _language.set(nearest(locale))


@contextmanager
def using_locale(locale: str) -> Iterator[None]:
    """As `set_locale`, for one block."""
    before = _language.set(nearest(locale))
    try:
        yield
    finally:
        _language.reset(before)


def languages() -> dict[str, str]:
    """What each language calls itself, by its code."""
    names = {code: Locale.parse(code).display_name or code for code in _codes()}
    return {ENGLISH: "English"} | {code: name[0].upper() + name[1:] for code, name in names.items()}


def load_all() -> None:
    """Read every language's files, which is too slow to leave to a click. Call it in a thread."""
    for code in _codes():
        _catalogue(code)
        format_decimal(0, locale=code)


def _(sentence: str, /, **facts: object) -> str:
    # gettext keeps a catalogue's header under the empty string.
    translated = sentence and _catalogue(language()).gettext(sentence)
    return translated.format(**facts) if facts else translated


def ngettext(singular: str, plural: str, count: int, /, **facts: object) -> str:
    """Translate the plural form that `count` needs, and fill `{count}` with it."""
    translated = _catalogue(language()).ngettext(singular, plural, count)
    return translated.format(count=format_decimal(count, locale=language()), **facts)


def pgettext(context: str, words: str, /) -> str:
    """For a word that is translated differently in different places."""
    return _catalogue(language()).pgettext(context, words)


def refusal(error: UserError) -> str:
    return _(error.sentence, **error.facts)


def _codes() -> list[str]:
    return sorted([*FILES, *(code for code, shared in _REGIONAL.items() if shared in FILES)])


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    if code not in FILES:
        return _catalogue(_REGIONAL[code])
    # These are imported here, so that a worker that only uses English never loads them.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Compiled in memory, so that a checkout needs no build step.
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(FILES[code].read_bytes()), code))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))
