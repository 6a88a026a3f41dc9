"""The buttons that accept or decline a challenge, and that pick an option in a round."""

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.interaction import Interaction
from bot.core.tree_game import TreeGame
from bot.features.duels import cards
from bot.features.duels.commands.redraw import answer_click, refresh, show_own_card
from bot.features.duels.rules import Status
from bot.features.duels.service import play
from bot.screens import tree_input

BUTTONS = Buttons()


@BUTTONS.on(cards.ACCEPT)
async def _on_accept(interaction: Interaction, duel_id: int) -> None:
    user = interaction.user
    duel = await play.accept(interaction.client.ctx, duel_id, user.id, user.display_name)
    await answer_click(interaction, duel)
    if duel.turns and duel.status == Status.PLAYING:
        await show_own_card(interaction, duel, is_new=True)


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


@BUTTONS.on(cards.OPEN_HAND)
async def _on_open_hand(interaction: Interaction, duel_id: int) -> None:
    # No step is numbered 0, so this only checks who is asking, and the deadline.
    duel = await play.pick(interaction.client.ctx, duel_id, interaction.user.id, 0, 0)
    if duel.status == Status.PLAYING:
        await show_own_card(interaction, duel, is_new=True)
    else:
        await answer_click(interaction, duel)


@BUTTONS.on(cards.PICK_IN_HAND)
async def _on_pick_in_hand(interaction: Interaction, duel_id: int, step: int, move: int) -> None:
    duel = await play.pick(interaction.client.ctx, duel_id, interaction.user.id, step, move)
    await show_own_card(interaction, duel, is_new=False)
    await refresh(interaction.client, duel_id, but_for=interaction.user.id)


@BUTTONS.on(cards.SHOW_TREE)
async def _on_tree(interaction: Interaction, duel_id: int) -> None:
    game = (await play.current(interaction.client.ctx, duel_id)).terms.game
    assert isinstance(game, TreeGame), "Only a tree's cards have this button"
    await replies.send(interaction, await tree_input.tree_card(interaction, game.tree))


@BUTTONS.on(cards.PICK_FOR_SEAT)
async def _on_pick_for_seat(
    interaction: Interaction, duel_id: int, number: int, seat: int, move: int
) -> None:
    duel = await play.pick(interaction.client.ctx, duel_id, interaction.user.id, number, move, seat)
    await answer_click(interaction, duel)
