"""`/leaderboard`, and the buttons that move between its boards."""

from discord import app_commands

from bot.chat import links, replies
from bot.chat.actions import Buttons
from bot.chat.cards import Card
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.core.seasons import Season
from bot.features.daily.service import names
from bot.features.duels.service import ratings
from bot.features.leaderboard import cards, service
from bot.features.tournaments.commands.play import where
from bot.features.tournaments.service import play, seasons
from bot.i18n import N_
from bot.services.rankings import Board

BUTTONS = Buttons()


@app_commands.command(name="leaderboard", description=N_("This server's best"))
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
async def _leaderboard(interaction: Interaction) -> None:
    """Open on the season if it has players, and otherwise on the first board that has."""
    played = await seasons.with_players(interaction.client.ctx, where(interaction)[0])
    if not played or played[-1] < Season.of(interaction.client.ctx.now()):
        for draw in (_daily, _duels, _ladder):
            board, card = await draw(interaction)
            if board.players:
                await replies.send(interaction, card)
                return
    await _on_season(interaction)


@BUTTONS.on(links.LEADERBOARD)
async def _on_leaderboard(interaction: Interaction) -> None:
    _board, card = await _daily(interaction)
    await replies.send(interaction, card)


@BUTTONS.on(links.SEASON)
async def _on_season(interaction: Interaction) -> None:
    await replies.send(interaction, await _season_card(interaction))


@BUTTONS.on(cards.SEASON_TAB)
async def _on_season_tab(interaction: Interaction) -> None:
    await replies.edit(interaction, await _season_card(interaction))


@BUTTONS.on(cards.SEASON_PAGE)
async def _on_season_page(interaction: Interaction, season: int, page: int) -> None:
    await replies.edit(interaction, await _season_card(interaction, Season(season), page))


@BUTTONS.on(cards.DUEL_PAGE)
async def _on_duel_page(interaction: Interaction, page: int) -> None:
    _board, card = await _duels(interaction, page)
    await replies.edit(interaction, card)


@BUTTONS.on(cards.DAILY_PAGE)
async def _on_daily_page(interaction: Interaction, last_week: bool, page: int) -> None:
    _board, card = await _daily(interaction, page, last_week)
    await replies.edit(interaction, card)


@BUTTONS.on(cards.LADDER_PAGE)
async def _on_ladder_page(interaction: Interaction, page: int) -> None:
    _board, card = await _ladder(interaction, page)
    await replies.edit(interaction, card)


async def _season_card(
    interaction: Interaction, season: Season | None = None, page: int = 0
) -> Card:
    ctx, (guild_id, channel_id) = interaction.client.ctx, where(interaction)
    season = season or await seasons.to_show(ctx, guild_id)
    board = await seasons.board(ctx, guild_id, season, interaction.user.id, page)
    played = await seasons.with_players(ctx, guild_id)
    may_play = not await play.has_had_attempt(ctx, channel_id, interaction.user.id)
    return cards.season_card(season, board, Season.of(ctx.now()), played, may_play)


async def _duels(interaction: Interaction, page: int = 0) -> tuple[Board, Card]:
    ctx = interaction.client.ctx
    board = await ratings.board(ctx, interaction.guild_id, interaction.user.id, page)
    return board, cards.duel_card(board, ratings.RIVALS_TO_BE_RANKED, ratings.FEWEST_RATED_WINS)


async def _daily(
    interaction: Interaction, page: int = 0, last_week: bool = False
) -> tuple[Board, Card]:
    ctx, guild_id, user = interaction.client.ctx, where(interaction)[0], interaction.user
    named = await names.refresh(ctx, user.id, guild_id, user.display_name)
    monday = service.monday(ctx, last_week)
    board = await service.daily_board(ctx, guild_id, monday, user.id, page)
    return board, cards.daily_card(board, monday, last_week, named)


async def _ladder(interaction: Interaction, page: int = 0) -> tuple[Board, Card]:
    ctx, guild_id, user = interaction.client.ctx, where(interaction)[0], interaction.user
    named = await names.refresh(ctx, user.id, guild_id, user.display_name)
    board = await service.ladder_board(ctx, guild_id, user.id, page)
    return board, cards.ladder_card(board, named)


FEATURE = Feature(commands=(_leaderboard,), buttons=BUTTONS)
