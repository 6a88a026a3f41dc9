"""Each person's one private card, edited in place for as long as its token lasts.

A token is a secret, so it stays in this process's memory. Without one, a tap gets a new card.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

import aiohttp
import discord

from bot.chat import replies
from bot.chat.cards import Card
from bot.chat.interaction import Bot, Interaction
from bot.features.live.cards import classes, knockouts, parts
from bot.features.live.service import views
from bot.features.live.service.playing import Refusal
from bot.features.live.service.views import Own
from bot.i18n import _, speak

# Discord allows fifteen.
_TOKEN_LASTS = timedelta(minutes=14)
_DOUBLE_TAP = timedelta(seconds=10)
_EDITS_AT_ONCE = 25
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass(frozen=True)
class _Sent:
    webhook: discord.Webhook
    message_id: int
    at: datetime


@dataclass
class _OwnCard:
    locale: str
    sent: _Sent | None = None
    showing: Card | None = None
    progress: tuple[bool, int, bool] = (False, 0, False)
    """Of the state on show, so that an older one never replaces it."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class _Room:
    scene: tuple[int, str]
    """The round and status to which everyone's cards were last brought."""
    used_at: datetime
    cards: dict[int, _OwnCard] = field(default_factory=dict)


_rooms: WeakKeyDictionary[Bot, dict[int, _Room]] = WeakKeyDictionary()


async def answer(
    interaction: Interaction, own: Own, refusal: Refusal | None, *, asked_for: bool = False
) -> None:
    """Answer a tap on the person's own card. One `asked_for` again may have been dismissed."""
    now, event = interaction.client.ctx.now(), own.event
    rooms, locale = _rooms.setdefault(interaction.client, {}), interaction.locale.value
    room = rooms.setdefault(event.id, _Room((0, ""), now))
    room.used_at = now
    held = room.cards.setdefault(interaction.user.id, _OwnCard(locale))
    held.locale = locale
    card = _card(own, refusal)
    if held.sent or held.turn.locked():
        # Before waiting for the card, which may be in the middle of an edit.
        lasts = _DOUBLE_TAP if asked_for else _TOKEN_LASTS
        if held.sent is None or now - held.sent.at < lasts:
            await replies.acknowledge(interaction)
            if await _edit(held, own, card):
                return
    async with held.turn:
        old = held.sent
        message_id = await replies.send(interaction, card)
        held.sent = _Sent(interaction.followup, message_id, now) if message_id else None
        held.showing, held.progress = card, _progress(own)
    if old and now - old.at < _TOKEN_LASTS:
        with suppress(*_FAILURES):
            await old.webhook.delete_message(old.message_id)


async def behind(bot: Bot) -> list[int]:
    """The events whose people's cards need `refresh`, whichever process moved them on."""
    rooms, now = _rooms.get(bot, {}), bot.ctx.now()
    for event_id in [key for key, room in rooms.items() if now - room.used_at > _TOKEN_LASTS]:
        del rooms[event_id]
    scenes = await views.scenes(bot.ctx, list(rooms)) if rooms else {}
    return [key for key, scene in scenes.items() if key in rooms and rooms[key].scene != scene]


def holds(bot: Bot, event_id: int) -> bool:
    return event_id in _rooms.get(bot, {})


async def refresh(bot: Bot, event_id: int) -> bool:
    room, slots = _rooms[bot][event_id], asyncio.Semaphore(_EDITS_AT_ONCE)
    room.scene = (await views.scenes(bot.ctx, [event_id])).get(event_id, room.scene)

    async def one(held: _OwnCard, own: Own) -> None:
        async with slots:
            speak(held.locale)
            if held.sent is None or bot.ctx.now() - held.sent.at < _TOKEN_LASTS:
                await _edit(held, own, _card(own, None))

    owns = await views.everyones(bot.ctx, event_id)
    await asyncio.gather(*(one(room.cards[key], owns[key]) for key in owns.keys() & room.cards))
    return True


async def _edit(held: _OwnCard, own: Own, card: Card) -> bool:
    """False if there is no card to edit."""
    async with held.turn:
        if held.sent is None:
            return False
        if _progress(own) < held.progress or (held.showing and card.parts == held.showing.parts):
            return True
        try:
            await held.sent.webhook.edit_message(held.sent.message_id, view=card.render()[0])
        except _FAILURES as error:
            # Discord punishes the use of a dead token. Anything else is mended by the next edit.
            if isinstance(error, discord.HTTPException) and error.status in (401, 403, 404):
                held.sent = None
            return held.sent is not None
        held.showing, held.progress = card, _progress(own)
        return True


def _progress(own: Own) -> tuple[bool, int, bool]:
    return not own.event.is_open, own.event.round, bool(own.seat and own.seat.pick is not None)


def _card(own: Own, refusal: Refusal | None) -> Card:
    note = "⚠️ " + _(parts.REFUSALS[refusal]) if refusal else None
    return (classes.own_card if own.event.experiment else knockouts.own_card)(own, note)
