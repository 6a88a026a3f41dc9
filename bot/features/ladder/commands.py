"""`/rps ladder`, and the buttons on its cards."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.cards import Card
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.links import LADDER
from bot.features.ladder import cards, service
from bot.features.ladder.rules import RUNGS, Rung
from bot.features.ladder.service import Result
from bot.i18n import N_

BUTTONS = Buttons()


@app_commands.command(name="ladder", description=N_("Climb past 13 opponents, a trick at a time"))
async def ladder_command(interaction: Interaction) -> None:
    await _on_ladder(interaction)


@BUTTONS.on(LADDER)
async def _on_ladder(interaction: Interaction) -> None:
    await replies.send(interaction, await _ladder_card(interaction))


@BUTTONS.on(cards.PICK)
async def _on_pick(interaction: Interaction) -> None:
    await replies.edit(interaction, await _ladder_card(interaction, RUNGS[chosen(interaction)[0]]))


@BUTTONS.on(cards.START)
async def _on_start(interaction: Interaction, name: str) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    match = await service.start(ctx, player_id, interaction.guild_id, RUNGS[name])
    await replies.send(interaction, cards.round_card(match))


@BUTTONS.on(cards.RESUME)
async def _on_resume(interaction: Interaction, match_id: int) -> None:
    if match := await service.resume_if_open(interaction.client.ctx, interaction.user.id, match_id):
        await replies.send(interaction, cards.round_card(match))
    else:
        await replies.edit(interaction, cards.game_over_card())


@BUTTONS.on(cards.THROW)
async def _on_throw(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    game = await service.act(interaction.client.ctx, interaction.user.id, match_id, number, move)
    card = cards.result_card(game) if isinstance(game, Result) else cards.round_card(game)
    await replies.edit(interaction, card)


async def _ladder_card(interaction: Interaction, picked: Rung | None = None) -> Card:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    progress = await service.progress(ctx, player_id)
    return cards.ladder_card(progress, picked, charts=await service.wants_charts(ctx, player_id))


FEATURE = Feature(rps_commands=(ladder_command,), buttons=BUTTONS, store=service.STORE)
