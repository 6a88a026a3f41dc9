"""The cards of each format."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.cards import Card
from bot.features.live.cards import classes, debrief, knockouts
from bot.features.live.service.classes import ClassFormat
from bot.features.live.service.formats import Format, format_of
from bot.features.live.service.knockouts import KnockoutFormat
from bot.features.live.service.views import PrivateView, SharedView
from bot.features.live.tables import Event


class FormatCards(NamedTuple):
    lobby: Callable[[SharedView], Card]
    round: Callable[[SharedView], Card]
    result: Callable[[SharedView], Card]
    private: Callable[[PrivateView, str | None], Card]
    """Its second argument is a warning about the last tap."""
    result_has_names: bool
    """A result with names must stay editable, in case someone hides or deletes their data."""


_CARDS: dict[type[Format], FormatCards] = {
    ClassFormat: FormatCards(
        classes.lobby_card,
        classes.round_card,
        debrief.debrief_card,
        classes.private_card,
        result_has_names=False,
    ),
    KnockoutFormat: FormatCards(
        knockouts.lobby_card,
        knockouts.round_card,
        knockouts.result_card,
        knockouts.private_card,
        result_has_names=True,
    ),
}


def cards_for(event: Event) -> FormatCards:
    return _CARDS[type(format_of(event))]
