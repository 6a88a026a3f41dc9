"""`/stats`, and the buttons that turn its pages."""

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share
from bot.chat.cards import Card, Picture
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw, require_room
from bot.core.errors import UserError
from bot.core.habits import find_habits
from bot.core.record import Record, summarise
from bot.features.stats import service
from bot.features.stats.cards import pages
from bot.features.stats.cards.habits import counts_in_words
from bot.features.stats.pictures.habits import habits_chart
from bot.features.stats.pictures.record import record_chart
from bot.features.stats.service import Scope
from bot.i18n import N_, _
from bot.screens import opponent_options

BUTTONS = Buttons()


@app_commands.command(name="stats", description=N_("See your record and habits"))
@app_commands.choices(opponent=opponent_options.OPPONENT_CHOICES)
@app_commands.describe(
    user=N_("Someone else, for their public games in this server"),
    opponent=N_("Count only the games against this opponent"),
)
async def stats_command(
    interaction: Interaction, user: discord.User | None = None, opponent: str = ""
) -> None:
    if user and user.bot:
        raise UserError(
            N_("Bots have no statistics. For your record against one, pick `opponent`.")
        )
    card = await _overview(interaction, (user or interaction.user).id, opponent)
    await replies.send(interaction, card)


@BUTTONS.on(pages.OVERVIEW)
async def _on_overview(interaction: Interaction, player_id: int, opponent: str) -> None:
    await replies.edit(interaction, await _overview(interaction, player_id, opponent))


@BUTTONS.on(pages.HABITS)
async def _on_habits(interaction: Interaction, player_id: int, opponent: str) -> None:
    require_room(interaction)
    ctx, scope = interaction.client.ctx, _scope(interaction, player_id, opponent)
    if games := await service.ended_games(ctx, scope):
        habits = await compute(interaction, find_habits, games)
        words = _("Chart. {counts}", counts=counts_in_words(habits, scope.is_own))
        picture = await draw(interaction, words, habits_chart, habits.counts)
        card = pages.habits_card(scope, habits, picture)
    else:
        card = pages.newcomer_card(scope, await service.other_modes(ctx, scope))
    await replies.edit(interaction, card)


@BUTTONS.on(pages.HISTORY)
async def _on_history(interaction: Interaction, player_id: int, opponent: str) -> None:
    await _on_turn(interaction, player_id, opponent, 0)


@BUTTONS.on(pages.JUMP)
async def _on_jump(interaction: Interaction, player_id: int, opponent: str) -> None:
    await _on_turn(interaction, player_id, opponent, int(chosen(interaction)[0]))


@BUTTONS.on(pages.TURN)
async def _on_turn(interaction: Interaction, player_id: int, opponent: str, number: int) -> None:
    ctx, scope = interaction.client.ctx, _scope(interaction, player_id, opponent)
    page = await service.history(ctx, scope, number)
    if page.games:
        card = pages.history_card(scope, page)
    else:
        card = pages.newcomer_card(scope, await service.other_modes(ctx, scope))
    await replies.edit(interaction, card)


@BUTTONS.on(pages.SHARE)
async def _on_share(interaction: Interaction, opponent: str) -> None:
    scope = _scope(interaction, interaction.user.id, opponent)
    games = await service.ended_games(interaction.client.ctx, scope)
    if not games:
        raise UserError(N_("You have no finished games to share."))
    await claim_share(interaction)
    record = await compute(interaction, summarise, games)
    picture = await _picture(interaction, record)
    modes = await service.other_modes(interaction.client.ctx, scope)
    card = pages.shared_card(scope, interaction.user.display_name, record, modes, picture)
    await replies.send(interaction, card, private=False)


def _scope(interaction: Interaction, player_id: int, opponent: str) -> Scope:
    return Scope(interaction.user.id, interaction.guild_id, player_id, opponent)


async def _overview(interaction: Interaction, player_id: int, opponent: str) -> Card:
    require_room(interaction)
    ctx, scope = interaction.client.ctx, _scope(interaction, player_id, opponent)
    games = await service.ended_games(ctx, scope)
    if not games:
        return pages.newcomer_card(scope, await service.other_modes(ctx, scope))
    record = await compute(interaction, summarise, games)
    picture = await _picture(interaction, record)
    return pages.overview_card(scope, record, await service.other_modes(ctx, scope), picture)


async def _picture(interaction: Interaction, record: Record) -> Picture | None:
    words = pages.record_in_words(record)
    return await draw(interaction, words, record_chart, record.running_score)


FEATURE = Feature(commands=(stats_command,), buttons=BUTTONS)
