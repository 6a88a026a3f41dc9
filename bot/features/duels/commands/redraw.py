"""Keeps a duel's card showing its latest state, after clicks and after deadlines."""

from contextlib import suppress
from datetime import datetime
from functools import partial

import discord

from bot.chat import replies
from bot.chat.audience import server_language
from bot.chat.cards import Card
from bot.chat.interaction import Bot, Interaction
from bot.chat.posting import Poster, RenderedPost
from bot.chat.timers import Timer
from bot.features.duels import cards
from bot.features.duels.cards import table as table_cards
from bot.features.duels.commands import posted
from bot.features.duels.rules import PLAYED_OUT, UNDER_WAY, Status
from bot.features.duels.service import play, ratings
from bot.features.duels.tables import Duel
from bot.i18n import language, using_locale
from bot.services import languages
from bot.services.context import Context
from bot.services.outbox import Post, Subject

_FEATURE, _MOVED = "duel", "moved"


async def redraw(interaction: Interaction, duel: Duel) -> None:
    """Answer a click on the duel's card, or on a copy of it."""
    client, ctx, clicked = interaction.client, interaction.client.ctx, interaction.message
    assert clicked is not None
    private, known = replies.clicked_privately(interaction), posted.find(client, duel)
    is_the_card = not private and (known is None or known.message.id == clicked.id)
    draw = copy_of if private else card_of
    locale = language() if private else await server_language(interaction)
    # Two people share the card, and a slow edit can land after a newer one; so check after.
    while True:
        with using_locale(locale):
            card = await draw(ctx, duel)
        await replies.edit(interaction, card)
        latest = await play.current(ctx, duel.id)
        if latest.version == duel.version:
            break
        duel = latest

    if not is_the_card:
        await refresh(client, duel.id)
    elif duel.status in UNDER_WAY:
        await posted.note(interaction, latest, clicked.id, is_original=True)
    else:
        await _let_go(client, latest)


async def post(interaction: Interaction, duel: Duel, *, ping: int | None = None) -> None:
    """Answer with a public card, which takes over from any earlier one."""
    client, ctx = interaction.client, interaction.client.ctx
    with using_locale(await server_language(interaction)):
        card = await card_of(ctx, duel, ping=bool(ping))
    message_id = await replies.send(interaction, card, private=False, ping=ping)
    if not message_id:
        return
    latest = await play.current(ctx, duel.id)
    earlier = posted.find(client, latest)
    # After a deferral, a public card is sent as a follow-up.
    is_original = interaction.response.type is discord.InteractionResponseType.channel_message
    await posted.note(interaction, latest, message_id, is_original=is_original)
    if earlier and earlier.message.id != message_id:
        await _edit(ctx, earlier, Subject(_FEATURE, duel.id, _MOVED))
    if latest.version != duel.version:
        await refresh(client, duel.id)


async def refresh(client: Bot, duel_id: int) -> None:
    """Redraw the duel's card after a change that was not made on it."""
    duel = await play.current(client.ctx, duel_id)
    if card := posted.find(client, duel):
        await _edit(client.ctx, card, Subject(_FEATURE, duel_id))
    if duel.status not in UNDER_WAY:
        await _let_go(client, duel)


def timer(client: Bot) -> Timer:
    return Timer(partial(_upcoming, client), partial(_attend, client))


async def card_of(ctx: Context, duel: Duel, *, ping: bool = False) -> Card:
    """With `ping`, a challenge mentions its rival."""
    table = duel.table
    if duel.status == Status.OFFERED:
        if table:
            return table_cards.challenge_card(duel, table, ping=ping)
        return cards.challenge_card(duel, ping=ping)
    if duel.status == Status.PLAYING:
        return table_cards.round_card(duel, table) if table else cards.round_card(duel)
    if duel.status not in PLAYED_OUT:
        return cards.called_off_card(duel)
    after = await ratings.aftermath(ctx, duel)
    return table_cards.result_card(duel, table, after) if table else cards.result_card(duel, after)


async def copy_of(ctx: Context, duel: Duel) -> Card:
    return cards.private_copy(duel, await card_of(ctx, duel))


async def _upcoming(client: Bot, ctx: Context) -> list[tuple[int, datetime]]:
    due = [*await play.upcoming(ctx), *posted.upcoming(client)]
    return sorted(due, key=lambda each: each[1])


async def _attend(client: Bot, ctx: Context, duel_id: int) -> bool:
    """End the duel if its time is up, and show how it ended."""
    await client.outages.check()
    try:
        duel = await play.current(ctx, duel_id)
        card = posted.find(client, duel)
        if play.is_overdue(ctx, duel):
            at_stake = any(side.has_thrown for side in duel.sides)
            deleted = bool(card and at_stake and await card.is_deleted())
            duel = await play.settle(ctx, duel, card_deleted=deleted)
        if duel.status in UNDER_WAY:
            return False
        await refresh(client, duel_id)
        await play.delete_if_old(ctx, duel_id)
    except play.GoneError:
        posted.forget(client, duel_id)
        return False
    return card is not None


async def _edit(ctx: Context, card: posted.Posted, subject: Subject) -> None:
    if card.interaction is None:
        await play.queue_edit(ctx, subject, card.message.channel.id, card.message.id)
    else:
        await card.edit_by_token(await _about(ctx, subject))


async def _about(ctx: Context, subject: Subject) -> Card:
    duel = await play.current(ctx, subject.id)
    with using_locale(await languages.of_server(ctx, duel.guild_id)):
        return cards.moved_card() if subject.part == _MOVED else await card_of(ctx, duel)


async def _draw(client: Bot, post: Post) -> RenderedPost | None:
    with suppress(play.GoneError):
        return RenderedPost(await _about(client.ctx, post.subject), final=True)
    return None


POSTER = Poster(_FEATURE, _draw)


async def _let_go(client: Bot, ended: Duel) -> None:
    posted.forget(client, ended.id)
    if ended.due_at:
        await play.forget_card(client.ctx, ended.id)
