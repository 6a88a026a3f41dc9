"""A player's buttons. Each is answered with their current private card."""

from collections.abc import Awaitable

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.interaction import Interaction, avatar_hash
from bot.core.groups.catalog import loads
from bot.features.live.cards import groups, parts
from bot.features.live.commands import private_cards
from bot.features.live.service import playing
from bot.features.live.service.room import NoSuchEventError
from bot.screens.groups.moves import number_form, typed_number

BUTTONS = Buttons()


@BUTTONS.on(parts.JOIN)
async def _on_join(interaction: Interaction, event_id: int, _card: int) -> None:
    ctx, channel_id, user = interaction.client.ctx, interaction.channel_id or 0, interaction.user
    who = user.id, user.display_name, avatar_hash(interaction)
    await _answer(interaction, playing.join(ctx, channel_id, event_id, *who))


@BUTTONS.on(parts.LEAVE)
async def _on_leave(interaction: Interaction, event_id: int) -> None:
    ctx, channel_id, user = interaction.client.ctx, interaction.channel_id or 0, interaction.user
    await _answer(interaction, playing.leave(ctx, channel_id, event_id, user.id))


@BUTTONS.on(parts.REFRESH)
async def _on_refresh(interaction: Interaction, event_id: int) -> None:
    ctx, channel_id, user = interaction.client.ctx, interaction.channel_id or 0, interaction.user
    await _answer(interaction, playing.refresh(ctx, channel_id, event_id, user.id))


@BUTTONS.on(parts.PICK)
async def _on_pick(interaction: Interaction, event_id: int, number: int, option: int) -> None:
    await _pick(interaction, event_id, number, option)


@BUTTONS.on(groups.CHOOSE)
async def _on_choose(
    interaction: Interaction, event_id: int, number: int, seat: int, seen: str, game: str
) -> None:
    submit = groups.SUBMIT(event_id, number)
    await replies.ask(
        interaction, number_form(loads(game), seat, int(seen) if seen else None, submit)
    )


@BUTTONS.on(groups.SUBMIT)
async def _on_number(interaction: Interaction, event_id: int, number: int) -> None:
    await _pick(interaction, event_id, number, typed_number(interaction))


async def _pick(interaction: Interaction, event_id: int, number: int, option: int | None) -> None:
    ctx, channel_id, user = interaction.client.ctx, interaction.channel_id or 0, interaction.user
    tap = playing.pick(ctx, channel_id, event_id, user.id, number, option)
    await _answer(interaction, tap, picked_in=number)


async def _answer(
    interaction: Interaction, tap: Awaitable[playing.Answer], picked_in: int | None = None
) -> None:
    try:
        view, refusal = await tap
    except NoSuchEventError:
        reply = replies.edit if replies.clicked_privately(interaction) else replies.send
        await reply(interaction, parts.erased_card())
    else:
        await private_cards.answer(interaction, view, refusal, picked_in)
