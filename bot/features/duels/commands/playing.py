"""The buttons that accept or decline a challenge, and that pick an option in a round."""

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.interaction import Interaction
from bot.features.duels import cards
from bot.features.duels.commands.redraw import answer_click
from bot.features.duels.rules import Status
from bot.features.duels.service import play

BUTTONS = Buttons()


@BUTTONS.on(cards.ACCEPT)
async def _on_accept(interaction: Interaction, duel_id: int) -> None:
    user = interaction.user
    duel = await play.accept(interaction.client.ctx, duel_id, user.id, user.display_name)
    await answer_click(interaction, duel)


@BUTTONS.on(cards.DECLINE)
async def _on_decline(interaction: Interaction, duel_id: int) -> None:
    duel = await play.decline(interaction.client.ctx, duel_id, interaction.user.id)
    await answer_click(interaction, duel)
    if duel.status == Status.DECLINED and duel.side_of(interaction.user.id) == 1:
        await replies.send(interaction, cards.opt_out_card())


@BUTTONS.on(cards.PICK)
async def _on_pick(interaction: Interaction, duel_id: int, number: int, move: int) -> None:
    duel = await play.pick(interaction.client.ctx, duel_id, interaction.user.id, number, move)
    await answer_click(interaction, duel)


@BUTTONS.on(cards.PICK_FOR_SEAT)
async def _on_pick_for_seat(
    interaction: Interaction, duel_id: int, number: int, seat: int, move: int
) -> None:
    duel = await play.pick(interaction.client.ctx, duel_id, interaction.user.id, number, move, seat)
    await answer_click(interaction, duel)
