"""The buttons that only a table or a tree has: the guess at a partner, Share, and Tree."""

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share
from bot.chat.interaction import Interaction
from bot.core.tree_game import TreeGame
from bot.features.play import service
from bot.features.play.cards import table_result, tree_result
from bot.features.play.cards.parts import require_game
from bot.features.play.commands import lookup
from bot.features.play.commands.showing import player_name, redraw
from bot.screens import table_input, tree_input

BUTTONS = Buttons()


@BUTTONS.on(table_result.GUESS)
async def _on_guess(interaction: Interaction, match_id: int) -> None:
    ctx, partner = interaction.client.ctx, chosen(interaction)[0]
    await redraw(interaction, await service.guess(ctx, interaction.user.id, match_id, partner))


@BUTTONS.on(tree_result.SHOW_TREE)
async def _on_tree(interaction: Interaction, match_id: int) -> None:
    game = require_game(await lookup.visible(interaction, match_id), TreeGame)
    await replies.send(interaction, await tree_input.tree_card(interaction, game.tree))


@BUTTONS.on(table_result.SHARE)
async def _on_share(interaction: Interaction, match_id: int) -> None:
    match = await lookup.own(interaction, match_id)
    key, embedded = await table_input.key_or_embed(interaction, table_result.table_of(match).matrix)
    await claim_share(interaction)
    card = table_result.shared_card(match, player_name(interaction), key, embedded)
    await replies.send(interaction, card, private=False)
