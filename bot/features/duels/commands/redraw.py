"""Keeps a duel's public card up to date, after clicks and after deadlines.

A click is answered by editing its card. Any other change goes through the outbox or, where the
bot cannot read the channel, through the token of the last click.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import partial

import discord

from bot.chat import discord_errors, replies
from bot.chat.audience import has_access, server_language
from bot.chat.cards import Card
from bot.chat.interaction import Bot, Interaction
from bot.chat.posting import Poster, RenderedPost
from bot.chat.timers import Timer
from bot.chat.token_card import Edit, TokenCard
from bot.features.duels import cards
from bot.features.duels.commands import tokens
from bot.features.duels.rules import PLAYED_OUT, UNDER_WAY, Status
from bot.features.duels.service import challenges, play, ratings
from bot.features.duels.tables import Duel
from bot.i18n import language, using_locale
from bot.services import languages
from bot.services.context import Context
from bot.services.outbox import Post, Subject

_MOVED = "moved"
"""The `part` of a post that replaces a card from which the duel has moved."""
_SECONDS_TO_FETCH = 5
_DELETED = (discord_errors.UNKNOWN_CHANNEL, discord_errors.UNKNOWN_MESSAGE)


async def answer_click(interaction: Interaction, duel: Duel) -> None:
    """Answer a click on the duel's card, or on a copy of it."""
    client, ctx, clicked = interaction.client, interaction.client.ctx, interaction.message
    assert clicked is not None
    private = replies.clicked_privately(interaction)
    is_the_card = not private and _message_id(client, duel) in (None, clicked.id)
    locale = language() if private else await server_language(interaction)
    # The other player's edit may overtake this one, so edit again until the duel has not changed.
    while True:
        with using_locale(locale):
            card = await (private_copy if private else _card)(ctx, duel)
        await replies.edit(interaction, card)
        latest = await play.current(ctx, duel.id)
        if latest.version == duel.version:
            break
        duel = latest

    if not is_the_card:
        await refresh(client, duel.id)
    elif duel.status in UNDER_WAY:
        await _remember(interaction, latest, TokenCard.clicked(interaction))
    else:
        await _forget(client, latest)


async def show_own_card(interaction: Interaction, duel: Duel, *, is_new: bool) -> None:
    """On a tree, answer with the player's private card, and keep its token for later turns."""
    client, player_id = interaction.client, interaction.user.id
    card = await _own_card(client.ctx, duel, player_id)
    if not is_new:
        await replies.edit(interaction, card)
        token = TokenCard.clicked(interaction)
    elif message_id := await replies.send(interaction, card):
        token = TokenCard.sent(interaction, message_id)
    else:
        return
    tokens.own_cards(client)[duel.id, player_id] = tokens.OwnCard(token, language())
    await _edit_own_card(client, duel.id, player_id, shown=duel.version)


async def post(interaction: Interaction, duel: Duel, *, ping: int | None = None) -> None:
    """Answer with a public card, which replaces any earlier one."""
    client, ctx = interaction.client, interaction.client.ctx
    with using_locale(await server_language(interaction)):
        card = await _card(ctx, duel, ping=bool(ping))
    message_id = await replies.send(interaction, card, private=False, ping=ping)
    if not message_id:
        return
    latest = await play.current(ctx, duel.id)
    old_id, old_token = _message_id(client, latest), tokens.find(client, duel.id)
    await _remember(interaction, latest, TokenCard.sent(interaction, message_id))
    if old_id != message_id:
        await _edit(ctx, latest, old_token, _MOVED)
    if latest.version != duel.version:
        await refresh(client, duel.id)


async def refresh(client: Bot, duel_id: int, *, but_for: int | None = None) -> None:
    """Redraw the duel's card after a change that was not made on it, and any private cards."""
    duel = await play.current(client.ctx, duel_id)
    for side in duel.sides:
        if side.player_id != but_for:
            await _edit_own_card(client, duel_id, side.player_id)
    done = await _edit(client.ctx, duel, tokens.find(client, duel_id))
    # After a temporary failure the card is remembered, so that the timer tries again.
    if done and duel.status not in UNDER_WAY:
        await _forget(client, duel)


async def private_copy(ctx: Context, duel: Duel) -> Card:
    return cards.private_copy(duel, await _card(ctx, duel))


def deadline_timer(client: Bot) -> Timer:
    return Timer(partial(_deadlines, client), partial(_on_deadline, client))


async def _card(ctx: Context, duel: Duel, *, ping: bool = False) -> Card:
    if duel.status == Status.OFFERED:
        return cards.challenge_card(duel, await ratings.standings(ctx, duel), ping=ping)
    if duel.status == Status.PLAYING:
        return cards.round_card(duel, await ratings.hidden(ctx, duel))
    if duel.status in PLAYED_OUT:
        return cards.result_card(duel, await ratings.standings(ctx, duel))
    return cards.called_off_card(duel)


async def _own_card(ctx: Context, duel: Duel, player_id: int | None) -> Card:
    seat = duel.side_of(player_id) if player_id else None
    if duel.status == Status.PLAYING and seat is not None:
        return cards.hand_card(duel, seat, await ratings.hidden(ctx, duel))
    return await _card(ctx, duel)


async def _edit_own_card(client: Bot, duel_id: int, player_id: int | None, shown: int = -1) -> None:
    """Edits can overtake each other, so repeat until the version `shown` is the latest."""
    while own := tokens.own_cards(client).get((duel_id, player_id)):
        duel = await play.current(client.ctx, duel_id)
        if duel.version == shown:
            return
        with using_locale(own.locale):
            await own.card.edit(await _own_card(client.ctx, duel, player_id))
        shown = duel.version


async def _deadlines(client: Bot, ctx: Context) -> list[tuple[int, datetime]]:
    # Another process may end a duel whose card only this one holds the token for.
    return sorted([*await play.deadlines(ctx), *tokens.deadlines(client)], key=lambda due: due[1])


async def _on_deadline(client: Bot, ctx: Context, duel_id: int) -> bool:
    """End the duel if its time is up, and show how it ended. Return whether it has a card."""
    await client.outages.check()
    try:
        duel = await play.current(ctx, duel_id)
        has_card = _message_id(client, duel) is not None
        if play.is_overdue(ctx, duel):
            would_forfeit = any(side.has_picked for side in duel.sides)
            deleted = would_forfeit and await _is_deleted(client, duel)
            duel = await play.time_out(ctx, duel, card_deleted=deleted)
        if duel.status in UNDER_WAY:
            return False
        await refresh(client, duel_id)
    except play.GoneError:
        tokens.forget(client, duel_id)
        return False
    return has_card


async def _is_deleted(client: Bot, duel: Duel) -> bool:
    """Whether Discord says that the card was deleted. Any other failure counts as no."""
    try:
        async with asyncio.timeout(_SECONDS_TO_FETCH):
            if token := tokens.find(client, duel.id):
                # If the card was deleted during a click, the token reaches a private copy instead.
                return (await token.fetch()).id != token.message_id
            if duel.channel_id and duel.message_id:
                await client.get_partial_messageable(duel.channel_id).fetch_message(duel.message_id)
    except (discord.HTTPException, *discord_errors.CONNECTION_ERRORS, OSError) as error:
        return getattr(error, "code", None) in _DELETED
    return False


async def _edit(ctx: Context, duel: Duel, token: TokenCard | None, part: str = "") -> bool:
    """Edit the card through its token, or else queue the edit. False if worth trying again."""
    subject = Subject(play.FEATURE, duel.id, part)
    result = await token.edit(await _render(ctx, subject)) if token else Edit.GONE
    if result is Edit.GONE and duel.channel_id and duel.message_id:
        await play.queue_edit(ctx, subject, duel.channel_id, duel.message_id)
    return result is not Edit.FAILED


async def _render(ctx: Context, subject: Subject) -> Card:
    duel = await play.current(ctx, subject.id)
    with using_locale(await languages.of_server(ctx, duel.guild_id)):
        return cards.moved_card() if subject.part == _MOVED else await _card(ctx, duel)


async def _render_post(client: Bot, post: Post) -> RenderedPost | None:
    with suppress(play.GoneError):
        return RenderedPost(await _render(client.ctx, post.subject), final=True)
    return None


POSTER = Poster(play.FEATURE, _render_post)


def _message_id(client: Bot, duel: Duel) -> int | None:
    token = tokens.find(client, duel.id)
    return token.message_id if token else duel.message_id


async def _remember(interaction: Interaction, duel: Duel, card: TokenCard) -> None:
    """Make this message, in the interaction's channel, the duel's card."""
    client, channel_id = interaction.client, interaction.channel_id
    assert channel_id is not None
    # Without a stored message id, no process tries the bot's own token where it would be refused.
    stored_id = card.message_id if has_access(interaction) else None
    if stored_id and interaction.app_permissions.read_message_history:
        tokens.forget(client, duel.id)
    else:
        tokens.hold(client, duel, card)
    if (duel.channel_id, duel.message_id) != (channel_id, stored_id):
        await challenges.note_card(client.ctx, duel.id, channel_id, stored_id)


async def _forget(client: Bot, ended: Duel) -> None:
    tokens.forget(client, ended.id)
    if ended.due_at:
        await play.forget_card(client.ctx, ended.id)
