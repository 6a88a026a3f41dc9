"""A command's option for a well-known game. It autocompletes, as Discord allows only 25 choices."""

from collections.abc import Mapping

from discord import app_commands

from bot.core.errors import N_, UserError
from bot.core.games.reading.result import quoted
from bot.i18n import _
from bot.i18n.zones import folded

_MOST_SUGGESTIONS = 25


def suggestions(typed: str, titles: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    """`titles` has each game's English title, by its key."""
    found = [
        app_commands.Choice(name=_(titles[key]), value=key) for key in _matching(typed, titles)
    ]
    if len(found) > _MOST_SUGGESTIONS:
        # It has no letters, so `chosen_key` refuses it.
        more = app_commands.Choice(name=_("… Type a name to find more games"), value="…")
        found[_MOST_SUGGESTIONS - 1 :] = [more]
    return found


def chosen_key(typed: str, titles: Mapping[str, str]) -> str:
    """Discord sends whatever was typed, whether or not a suggestion was picked."""
    found = _matching(typed, titles)
    exact = [key for key in found if folded(typed) in _names(key, titles[key])]
    if len(exact or found) != 1:
        raise UserError(
            N_("I can't tell which game {text} is. Pick one from the list as you type."),
            text=quoted(typed),
        )
    return (exact or found)[0]


def _matching(typed: str, titles: Mapping[str, str]) -> list[str]:
    letters = folded(typed)
    return [key for key in titles if any(letters in name for name in _names(key, titles[key]))]


def _names(key: str, title: str) -> set[str]:
    return {folded(key), folded(title), folded(_(title))}
