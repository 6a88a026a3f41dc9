"""A player's buttons."""

from bot.chat.actions import Buttons
from bot.chat.interaction import Interaction
from bot.features.live.cards import parts
from bot.features.live.commands import own_cards
from bot.features.live.service import playing

BUTTONS = Buttons()


@BUTTONS.on(parts.JOIN)
async def _on_join(interaction: Interaction, event_id: int, _card: int) -> None:
    ctx, channel_id, user = interaction.client.ctx, interaction.channel_id or 0, interaction.user
    own, refusal = await playing.join(ctx, channel_id, event_id, user.id, user.display_name)
    await own_cards.answer(interaction, own, refusal, asked_for=True)


@BUTTONS.on(parts.PICK)
async def _on_pick(
    interaction: Interaction, event_id: int, number: int, side: int, option: int
) -> None:
    ctx, channel_id, user = interaction.client.ctx, interaction.channel_id or 0, interaction.user
    own, refusal = await playing.pick(ctx, channel_id, event_id, user.id, number, side, option)
    await own_cards.answer(interaction, own, refusal)
