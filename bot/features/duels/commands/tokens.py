"""The tokens that reach duels' cards in channels which the bot cannot read, and private cards.

The bot's own token is used everywhere else. These are held in this process's memory only.
"""

from datetime import datetime
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.chat.interaction import Bot
from bot.chat.token_card import TokenCard
from bot.features.duels.tables import Duel


class _Held(NamedTuple):
    card: TokenCard
    deadline: datetime | None


class OwnCard(NamedTuple):
    card: TokenCard
    locale: str


# By duel id and player id.
_own: WeakKeyDictionary[Bot, dict[tuple[int, int | None], OwnCard]] = WeakKeyDictionary()
# By duel id.
_held: WeakKeyDictionary[Bot, dict[int, _Held]] = WeakKeyDictionary()


def hold(client: Bot, duel: Duel, card: TokenCard) -> None:
    _held.setdefault(client, {})[duel.id] = _Held(card, duel.due_at)


def find(client: Bot, duel_id: int) -> TokenCard | None:
    held = _held.get(client, {}).get(duel_id)
    return held.card if held and not held.card.is_gone else None


def forget(client: Bot, duel_id: int) -> None:
    _held.get(client, {}).pop(duel_id, None)


def own_cards(client: Bot) -> dict[tuple[int, int | None], OwnCard]:
    """The private cards of duels on trees."""
    return _own.setdefault(client, {})


def deadlines(client: Bot) -> list[tuple[int, datetime]]:
    """Drop the expired tokens, and list the deadlines of the others' duels."""
    alive = {key: held for key, held in _held.get(client, {}).items() if not held.card.is_gone}
    _held[client] = alive
    _own[client] = {key: own for key, own in own_cards(client).items() if not own.card.is_gone}
    return [(duel_id, held.deadline) for duel_id, held in alive.items() if held.deadline]
