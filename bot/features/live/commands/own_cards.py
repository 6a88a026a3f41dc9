"""Each person's one private card, which holds their buttons and is edited as the event moves on.

Editing it takes the token of their last tap. A token is a secret, so it stays in this process's
memory. A card whose token is lost stops changing, but any tap on it brings it up to date.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakKeyDictionary

import aiohttp
import discord

from bot.chat import discord_errors, replies
from bot.chat.cards import Card
from bot.chat.interaction import Bot, Interaction
from bot.features.live.cards import classes, knockouts, parts
from bot.features.live.service import views
from bot.features.live.service.playing import Refusal
from bot.features.live.service.views import Own, Scene
from bot.i18n import _, set_locale

_TOKEN_LASTS = timedelta(minutes=15)
# The token's last minute is used to say that the card has stopped updating.
_UPDATED_FOR = timedelta(minutes=14)
_RETRY_AFTER = timedelta(seconds=1)
_LONGEST_EDIT_SECONDS = 4
_EDITS_AT_ONCE = 100
# A timeout is an OSError.
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass(frozen=True)
class _Message:
    """A private message, and the requests that reach it with the token of one tap."""

    id: int
    tapped_at: datetime
    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[None]]


@dataclass
class _OwnCard:
    locale: str
    message: _Message | None = None
    showing: Card | None = None
    scene: Scene | None = None
    """None after a failed request, when what the card shows is unknown."""
    retry_at: datetime | None = None
    taps: int = 0
    """How many taps are being answered."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held during each request, since Discord may apply simultaneous edits in any order."""

    def needs_edit(self, scene: Scene | None, now: datetime) -> bool:
        """`scene` is what it should show, or None if the event has been erased."""
        if self.retry_at and now < self.retry_at:
            return False
        if self.message is None:
            # Their first card may be on its way.
            return self.taps > 0
        expiring = now - self.message.tapped_at >= _UPDATED_FOR
        return scene is None or scene != self.scene or expiring


# By event id, and then by user id.
_cards: WeakKeyDictionary[Bot, dict[int, dict[int, _OwnCard]]] = WeakKeyDictionary()


async def answer(interaction: Interaction, own: Own, refusal: Refusal | None) -> None:
    """Answer a tap with the person's current card, and delete any other that they had."""
    ctx, user_id, locale = interaction.client.ctx, interaction.user.id, interaction.locale.value
    now, cards = ctx.now(), _cards.setdefault(interaction.client, {}).setdefault(own.event.id, {})
    held = cards.setdefault(user_id, _OwnCard(locale))
    held.locale = locale
    held.taps += 1
    try:
        async with held.lock:
            if held.scene and held.scene != own.scene:
                # The card may have been given a later round since `own` was read.
                own = await views.current(ctx, own.event.id, user_id) or own
            old, card = held.message, _card(own, refusal)
            held.showing = held.scene = None
            new = held.message = await _reply(interaction, card, now)
            held.showing, held.scene = card, own.scene
    finally:
        held.taps -= 1
        # The round may have closed while the reply was on its way.
        ctx.timers_woken.set()
    if old and not (new and new.id == old.id) and now - old.tapped_at < _UPDATED_FOR:
        with suppress(*_FAILURES):
            await old.delete()


async def behind(bot: Bot) -> list[int]:
    """The events whose people's cards need `refresh`, whichever process moved them on."""
    events, now = _cards.get(bot, {}), bot.ctx.now()
    for event_id, cards in list(events.items()):
        for user_id in [key for key, held in cards.items() if _is_done(held, now)]:
            del cards[user_id]
        if not cards:
            del events[event_id]
    people = {event_id: list(cards) for event_id, cards in events.items()}
    scenes = await views.scenes(bot.ctx, people) if people else {}
    return [
        event_id
        for event_id, cards in events.items()
        if any(held.needs_edit(scenes.get((event_id, key)), now) for key, held in cards.items())
    ]


def holds(bot: Bot, event_id: int) -> bool:
    return event_id in _cards.get(bot, {})


async def refresh(bot: Bot, event_id: int) -> bool:
    """Edit every card that is out of date. True if there was one."""
    ctx, slots = bot.ctx, asyncio.Semaphore(_EDITS_AT_ONCE)
    cards = dict(_cards[bot][event_id])
    messages = {user_id: held.message for user_id, held in cards.items()}
    owns = await views.everyones(ctx, event_id, cards)

    async def update(user_id: int, held: _OwnCard) -> None:
        set_locale(held.locale)
        try:
            # The time limit keeps one slow edit from holding up everyone's next round.
            async with slots, asyncio.timeout(_LONGEST_EDIT_SECONDS), held.lock:
                # A tap that was answered meanwhile may have shown something newer than `owns`.
                tapped = held.message is not messages[user_id]
                own = await views.current(ctx, event_id, user_id) if tapped else owns.get(user_id)
                await _edit(held, own, ctx.now())
        except _FAILURES:
            held.retry_at = ctx.now() + _RETRY_AFTER

    scenes = {user_id: own.scene for user_id, own in owns.items()}
    due = {key: held for key, held in cards.items() if held.needs_edit(scenes.get(key), ctx.now())}
    await asyncio.gather(*(update(user_id, held) for user_id, held in due.items()))
    return bool(due)


async def _reply(interaction: Interaction, card: Card, now: datetime) -> _Message | None:
    """A tap on a private card edits that card, and a tap on the shared one gets a new card."""
    if interaction.message and replies.clicked_privately(interaction):
        clicked_id = interaction.message.id
        await replies.edit(interaction, card)
        edit, delete = interaction.edit_original_response, interaction.delete_original_response
        return _Message(clicked_id, now, edit, delete)
    # By its id, since after a deferral the original response is the shared card.
    if sent_id := await replies.send(interaction, card):
        hook = interaction.followup
        return _Message(
            sent_id, now, partial(hook.edit_message, sent_id), partial(hook.delete_message, sent_id)
        )
    return None


async def _edit(held: _OwnCard, own: Own | None, now: datetime) -> None:
    """`own` is None if the event has been erased."""
    message = held.message
    if message is None or not held.needs_edit(own.scene if own else None, now):
        return
    expiring = now - message.tapped_at >= _UPDATED_FOR
    card = _card(own, None) if own else parts.erased_card()
    has_buttons = any(isinstance(part, list) for part in card.parts)
    if own and expiring and has_buttons:
        card = parts.stopped_card(own.event)
    if held.showing is None or _contents(card) != _contents(held.showing):
        held.showing = held.scene = None
        try:
            await message.edit(view=card.render()[0])
        except discord.HTTPException as error:
            if error.status not in (401, 403, 404) or discord_errors.is_temporary(error):
                raise
            # Discord punishes the use of a dead token.
            held.message = None
    held.showing, held.scene = card, own.scene if own else None
    if own is None or expiring:
        held.message = None


def _is_done(held: _OwnCard, now: datetime) -> bool:
    """Whether the card will never be edited again, so that it can be forgotten."""
    if held.taps or held.lock.locked():
        return False
    if held.message is None or now - held.message.tapped_at >= _TOKEN_LASTS:
        return True
    return held.scene is not None and not held.scene.is_open


def _contents(card: Card) -> list[object]:
    """The card in a form that can be compared, which buttons cannot be."""
    return [
        [each.to_component_dict() for each in part if each] if isinstance(part, list) else part
        for part in card.parts
    ]


def _card(own: Own, refusal: Refusal | None) -> Card:
    if not own.event.is_open and not own.event.round:
        return parts.never_started_card(own.event)
    note = "⚠️ " + _(parts.REFUSALS[refusal]) if refusal else None
    return (classes.own_card if own.event.experiment else knockouts.own_card)(own, note)
