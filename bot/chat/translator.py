"""Gives Discord each command's descriptions and choices in every language.

A slash command's name stays English. A context menu's name is its label, so it is translated.
"""

from collections.abc import Callable

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation, TranslationContextTypes, locale_str

from bot.i18n import ENGLISH, _, nearest, using_locale

_LONGEST, _LONGEST_MENU_NAME = 100, 32
_TRANSLATED = (
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
    TranslationContextLocation.choice_name,
)


def worded(words: Callable[..., str], *facts: object) -> locale_str:
    """A description or choice with placeholders. `words(*facts)` is called in each language."""
    return locale_str(words(*facts), words=lambda: words(*facts))


class Translator(app_commands.Translator):
    def __init__(self) -> None:
        self._languages = {locale: nearest(locale.value) for locale in Locale}

    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        is_menu = isinstance(context.data, app_commands.ContextMenu)
        if self._languages[locale] == ENGLISH or not (is_menu or context.location in _TRANSLATED):
            return None
        with using_locale(self._languages[locale]):
            words = string.extras["words"]() if string.extras else _(string.message)
        # One translation that is too long would make Discord refuse all the commands.
        longest = _LONGEST_MENU_NAME if is_menu else _LONGEST
        return words if words != string.message and len(words) <= longest else None
