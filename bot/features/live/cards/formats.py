"""The cards of each format."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.cards import Card
from bot.features.live.cards import classes, debrief, groups, knockouts
from bot.features.live.service.views import PrivateView, SharedView
from bot.features.live.tables import Event, FormatKey


class FormatCards(NamedTuple):
    lobby: Callable[[SharedView], Card]
    round: Callable[[SharedView], Card]
    result: Callable[[SharedView], Card]
    private: Callable[[PrivateView, str | None], Card]
    """Its second argument is a warning about the last tap."""
    result_has_names: bool
    """A result with names must stay editable, in case someone hides or deletes their data."""
    title: Callable[[Event], str] = lambda _event: ""
    """A class's game, as its host may have typed it."""


_CARDS: dict[str, FormatCards] = {
    FormatKey.TABLE: FormatCards(
        classes.lobby_card,
        classes.round_card,
        debrief.debrief_card,
        classes.private_card,
        result_has_names=False,
        title=classes.title,
    ),
    FormatKey.GROUPS: FormatCards(
        groups.lobby_card,
        groups.round_card,
        groups.result_card,
        groups.private_card,
        result_has_names=False,
        title=groups.title,
    ),
    FormatKey.KNOCKOUT: FormatCards(
        knockouts.lobby_card,
        knockouts.round_card,
        knockouts.result_card,
        knockouts.private_card,
        result_has_names=True,
    ),
}


def cards_for(event: Event) -> FormatCards:
    return _CARDS[event.format]
