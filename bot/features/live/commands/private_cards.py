"""Each person's private card, which holds their buttons and is edited as the event goes on.

An edit needs the token of their last tap, which only this process's memory holds. A card whose
token is lost stops changing, but any tap on it brings it up to date.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

from bot.chat import replies
from bot.chat.cards import Card
from bot.chat.interaction import Bot, Interaction
from bot.chat.token_card import Edit, TokenCard
from bot.features.live.cards import parts
from bot.features.live.cards.formats import cards_for
from bot.features.live.service import reading
from bot.features.live.service.playing import Refusal
from bot.features.live.service.rounds import Delivery
from bot.features.live.service.views import CardState, PrivateView
from bot.features.live.tables import Event, EventStatus
from bot.i18n import _, set_locale
from bot.screens.groups.moves import out_of_range

# A token's last minute is used to say that the card has stopped updating.
_LAST_MINUTE = timedelta(minutes=1)
# A card is left alone for this long after a failed edit, and after a pick. Otherwise the second
# half of a double tap could land on the next round's buttons.
_REST = timedelta(seconds=1)
_LONGEST_EDIT_SECONDS = 4
_EDITS_AT_ONCE = 100


@dataclass
class _PrivateCard:
    locale: str
    message: TokenCard | None = None
    showing: Card | None = None
    state: CardState | None = None
    """None if the card needs an edit whatever the event's state, as after a failed request."""
    refusal: Refusal | None = None
    """A warning that the next edit must keep."""
    asked: tuple[int, datetime] | None = None
    """The round that the card asks a pick for, and when it first did."""
    resting_since: datetime | None = None
    taps: int = 0
    """How many taps are being answered."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Orders replies and edits, since Discord may apply simultaneous requests in any order."""

    @property
    def is_reachable(self) -> bool:
        return self.taps > 0 or (self.message is not None and not self.message.is_gone)

    def is_expiring(self, now: datetime) -> bool:
        return self.message is not None and now >= self.message.expires_at - _LAST_MINUTE

    def edit_due(self, state: CardState | None, now: datetime) -> datetime | None:
        """When to edit it, if it needs that. `state` is None if the event has been erased."""
        is_current = state is not None and state == self.state and not self.is_expiring(now)
        if is_current or not self.is_reachable:
            return None
        # The first test matters if the system clock has been set back.
        if self.resting_since and self.resting_since <= now < self.resting_since + _REST:
            return self.resting_since + _REST
        return now

    def note_shown(self, card: Card, view: PrivateView | None, now: datetime) -> None:
        self.showing, self.state = card, view.state if view and not view.held_back else None
        if self.state is None or self.state.status != EventStatus.PLAYING:
            self.asked = None
        elif self.asked is None or self.asked[0] != self.state.round:
            self.asked = self.state.round, now


# By event id, and then by user id.
_cards: WeakKeyDictionary[Bot, dict[int, dict[int, _PrivateCard]]] = WeakKeyDictionary()


async def answer(
    interaction: Interaction, view: PrivateView, refusal: Refusal | None, picked_in: int | None
) -> None:
    """Answer a tap with the person's current card, and delete any other that they had.

    If the tap was on a move, `picked_in` is the round of that button.
    """
    ctx, user_id, locale = interaction.client.ctx, interaction.user.id, interaction.locale.value
    cards = _cards.setdefault(interaction.client, {}).setdefault(view.event.id, {})
    held = cards.setdefault(user_id, _PrivateCard(locale))
    held.locale = locale
    held.taps += 1
    try:
        async with held.lock:
            if held.showing and held.state != view.state:
                # The card may have been given a later round since `view` was read.
                view = await reading.private_view(ctx, view.event.id, user_id) or view
            view = replace(view, held_back=picked_in not in (None, view.event.round))
            old, card = held.message, _card(view, refusal)
            held.showing = held.state = None
            new = held.message = await _reply(interaction, card)
            held.note_shown(card, view, ctx.now())
            held.resting_since = None if picked_in is None else ctx.now()
            held.refusal = refusal if refusal is Refusal.ROUND_CLOSED else None
    finally:
        held.taps -= 1
        # The round may have closed while the reply was on its way.
        ctx.timers_woken.set()
    if old and not (new and new.message_id == old.message_id):
        await old.delete()


def delivery(bot: Bot, event: Event, user_id: int) -> Delivery:
    """Whether the open round has reached this person's card."""
    held = _cards.get(bot, {}).get(event.id, {}).get(user_id)
    if held is None:
        return Delivery(None, may_arrive=False)
    asked_at = held.asked[1] if held.asked and held.asked[0] == event.round else None
    return Delivery(asked_at, held.is_reachable)


async def upcoming(bot: Bot) -> list[tuple[int, datetime]]:
    """The events that need `refresh`, soonest first. It also forgets cards that are done with."""
    events = _cards.get(bot, {})
    people = {event_id: list(cards) for event_id, cards in events.items()}
    states = await reading.card_states(bot.ctx, people) if people else {}
    now, due = bot.ctx.now(), dict[int, datetime]()
    for event_id, user_ids in people.items():
        cards = events[event_id]
        for user_id in user_ids:
            held, state = cards[user_id], states.get((event_id, user_id))
            if at := held.edit_due(state, now):
                due[event_id] = min(at, due.get(event_id, at))
            elif not (held.taps or held.lock.locked() or (state and state.is_open)):
                del cards[user_id]
            elif not held.is_reachable:
                held.message = None
        if not cards:
            del events[event_id]
    return sorted(due.items(), key=lambda job: job[1])


async def refresh(bot: Bot, event_id: int) -> bool:
    """Edit every card that is out of date. Return whether there was one."""
    ctx, slots = bot.ctx, asyncio.Semaphore(_EDITS_AT_ONCE)
    cards = dict(_cards[bot].get(event_id, {}))
    messages = {user_id: held.message for user_id, held in cards.items()}
    views = await reading.private_views(ctx, event_id, cards)

    async def update(user_id: int, held: _PrivateCard) -> None:
        set_locale(held.locale)
        result: Edit | None = Edit.FAILED
        with suppress(TimeoutError):
            # The time limit keeps one slow edit from holding up everyone's next round.
            async with slots, asyncio.timeout(_LONGEST_EDIT_SECONDS), held.lock:
                view = views.get(user_id)
                if held.message is not messages[user_id]:
                    # A tap that was answered meanwhile may have shown something newer.
                    view = await reading.private_view(ctx, event_id, user_id)
                result = await _edit(bot, held, view)
        if result is Edit.FAILED:
            held.resting_since = ctx.now()

    now, states = ctx.now(), {user_id: view.state for user_id, view in views.items()}
    due = {key: held for key, held in cards.items() if held.edit_due(states.get(key), now) == now}
    await asyncio.gather(*(update(user_id, held) for user_id, held in due.items()))
    return bool(due)


async def _reply(interaction: Interaction, card: Card) -> TokenCard | None:
    """A tap on a private card edits that card, and a tap on the shared card gets a new one."""
    if replies.clicked_privately(interaction):
        await replies.edit(interaction, card)
        return TokenCard.clicked(interaction)
    sent_id = await replies.send(interaction, card)
    return TokenCard.sent(interaction, sent_id) if sent_id else None


async def _edit(bot: Bot, held: _PrivateCard, view: PrivateView | None) -> Edit | None:
    """Returns None if no edit is due. `view` is None if the event has been erased."""
    now = bot.ctx.now()
    if held.message is None or held.edit_due(view.state if view else None, now) != now:
        return None
    # A warning about a late tap belongs only on the card that first follows it.
    refusal = held.refusal if held.state is None else None
    card, is_last = _card(view, refusal) if view else parts.erased_card(), held.is_expiring(now)
    if view and is_last and any(isinstance(part, list) for part in card.parts):
        card, view = parts.expired_card(view.event), None
    if held.showing is None or _contents(card) != _contents(held.showing):
        held.showing = held.state = None
        if (result := await held.message.edit(card)) is not Edit.LANDED:
            return result
    held.note_shown(card, view, bot.ctx.now())
    held.refusal = None
    if view is None or is_last:
        held.message = None
    return Edit.LANDED


def _contents(card: Card) -> list[object]:
    """The card in a form that can be compared, since buttons cannot be."""
    return [
        [each.to_component_dict() for each in part if each] if isinstance(part, list) else part
        for part in card.parts
    ]


def _card(view: PrivateView, refusal: Refusal | None) -> Card:
    if not view.event.is_open and not view.event.round:
        return parts.never_started_card(view.event)
    warning = "⚠️ " + _(parts.REFUSALS[refusal]) if refusal else None
    if refusal is Refusal.NOT_AN_OPTION and view.group and view.seat:
        options = view.group.options(view.seat.side)
        warning = "⚠️ " + out_of_range(options) if options else None
    return cards_for(view.event).private(view, warning)
