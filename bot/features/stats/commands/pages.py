"""`/stats`, and the buttons that turn its pages."""

from collections.abc import Awaitable, Callable, Sequence

import discord
from discord import app_commands

from bot.chat import options, replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.core.record import EndedGame
from bot.features.stats import service
from bot.features.stats.cards import habits, history, overview, parts
from bot.features.stats.service import Scope

BUTTONS = Buttons()

_Page = Callable[[Interaction, Scope, Sequence[EndedGame]], Awaitable[Card]]


@app_commands.command(name="stats", description="See your record and habits")
@app_commands.choices(opponent=options.OPPONENT_CHOICES)
@app_commands.describe(
    user="Someone else, for their public games in this server",
    opponent="Count only the games against this opponent",
)
async def stats_command(
    interaction: Interaction, user: discord.User | None = None, opponent: str = ""
) -> None:
    if user and user.bot:
        raise UserError("Bots have no statistics. For your record against one, pick `opponent`.")
    player_id = (user or interaction.user).id
    card = await _page(interaction, player_id, opponent, overview.overview_card)
    await replies.send(interaction, card)


@BUTTONS.on(parts.OVERVIEW)
async def _on_overview(interaction: Interaction, player_id: int, opponent: str) -> None:
    card = await _page(interaction, player_id, opponent, overview.overview_card)
    await replies.edit(interaction, card)


@BUTTONS.on(parts.HABITS)
async def _on_habits(interaction: Interaction, player_id: int, opponent: str) -> None:
    card = await _page(interaction, player_id, opponent, habits.habits_card)
    await replies.edit(interaction, card)


@BUTTONS.on(parts.HISTORY)
async def _on_history(interaction: Interaction, player_id: int, opponent: str) -> None:
    await _on_turn(interaction, player_id, opponent, 0)


@BUTTONS.on(history.JUMP)
async def _on_jump(interaction: Interaction, player_id: int, opponent: str) -> None:
    await _on_turn(interaction, player_id, opponent, int(chosen(interaction)[0]))


@BUTTONS.on(history.TURN)
async def _on_turn(interaction: Interaction, player_id: int, opponent: str, number: int) -> None:
    scope = _scope(interaction, player_id, opponent)
    page = await service.history(interaction.client.ctx, scope, number)
    card = (
        history.history_card(scope, page)
        if page.games
        else await parts.newcomer_card(interaction, scope)
    )
    await replies.edit(interaction, card)


@BUTTONS.on(overview.SHARE)
async def _on_share(interaction: Interaction, opponent: str) -> None:
    scope = _scope(interaction, interaction.user.id, opponent)
    games = await service.ended_games(interaction.client.ctx, scope)
    if not games:
        raise UserError("You have no finished games to share.")
    await claim_share(interaction)
    card = await overview.shared_card(interaction, scope, games)
    await replies.send(interaction, card, private=False)


def _scope(interaction: Interaction, player_id: int, opponent: str) -> Scope:
    return Scope(interaction.user.id, interaction.guild_id, player_id, opponent)


async def _page(interaction: Interaction, player_id: int, opponent: str, page: _Page) -> Card:
    scope = _scope(interaction, player_id, opponent)
    games = await service.ended_games(interaction.client.ctx, scope)
    return (
        await page(interaction, scope, games)
        if games
        else await parts.newcomer_card(interaction, scope)
    )
