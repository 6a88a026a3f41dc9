"""`/leaderboard`: this server's seasons, and the way to its duel ratings."""

from functools import partial

from discord import app_commands

from bot.chat import links, replies
from bot.chat.actions import Buttons
from bot.chat.boards import board_text, page_buttons
from bot.chat.cards import Button, Card, button, lines
from bot.chat.interaction import Interaction
from bot.chat.links import DUEL_BOARD, SEASON_BOARD
from bot.core.seasons import Season
from bot.core.wording import counted
from bot.features.duels.rules import FEWEST_RATED_WINS, RIVALS_TO_BE_RANKED
from bot.features.duels.service import ratings
from bot.features.tournaments.commands.links import PLAY, SEASON
from bot.features.tournaments.commands.server import where
from bot.features.tournaments.service import standings
from bot.features.tournaments.service.standings import BEST_WEEKS
from bot.services.boards import Board, Line

BUTTONS = Buttons()


@app_commands.command(name="leaderboard", description="This server's best")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
async def leaderboard_command(interaction: Interaction) -> None:
    ctx, (guild_id, _) = interaction.client.ctx, where(interaction)
    seasons = await standings.seasons_with_players(ctx, guild_id)
    if not seasons or seasons[-1].number < Season.of(ctx.now()).number:
        duellists = await ratings.board(ctx, guild_id, interaction.user.id, 0)
        if duellists.players:
            await replies.send(interaction, await duel_board_card(interaction, duellists))
            return
    await _on_season(interaction)


@BUTTONS.on(SEASON)
async def _on_season(interaction: Interaction) -> None:
    season = await standings.season_to_show(interaction.client.ctx, where(interaction)[0])
    await replies.send(interaction, await _season_card(interaction, season, 0))


@BUTTONS.on(SEASON_BOARD)
async def _on_page(interaction: Interaction, season: int, page: int) -> None:
    await replies.edit(interaction, await _season_card(interaction, Season(season), page))


async def _season_card(interaction: Interaction, season: Season, page: int) -> Card:
    ctx, (guild_id, _) = interaction.client.ctx, where(interaction)
    board = await standings.season_board(ctx, guild_id, season, interaction.user.id, page)
    seasons = await standings.seasons_with_players(ctx, guild_id)
    return Card(
        lines(
            f"### Season {season}",
            f"-# Each player's {BEST_WEEKS} best tournament weeks, summed. None counts below 0.",
        ),
        board_text(board, lambda line: counted(line.played, "week"))
        or "No one is on the board. Finish a weekly tournament, and it counts at the close.",
        page_buttons(board, partial(SEASON_BOARD, season.number)),
        _neighbours(season, Season.of(ctx.now()), seasons),
        [button("Play", PLAY(), "primary"), button("Duels", DUEL_BOARD(0))],
    )


def _neighbours(shown: Season, current: Season, with_players: list[Season]) -> list[Button | None]:
    """A step back and a step on, among this season and those that have players."""
    numbers = sorted({season.number for season in (current, *with_players)})
    earlier = [number for number in numbers if number < shown.number]
    later = [number for number in numbers if number > shown.number]
    names = {-1: "Last season", 0: "This season", 1: "Next season"}
    return [
        button(names.get(number - current.number) or str(Season(number)), SEASON_BOARD(number, 0))
        for number in earlier[-1:] + later[:1]
    ]


@BUTTONS.on(DUEL_BOARD)
async def _on_board(interaction: Interaction, page: int) -> None:
    board = await ratings.board(
        interaction.client.ctx, interaction.guild_id, interaction.user.id, page
    )
    await replies.edit(interaction, await duel_board_card(interaction, board))


async def duel_board_card(interaction: Interaction, board: Board) -> Card:
    season = await standings.season_to_show(interaction.client.ctx, interaction.guild_id or 0)
    return Card(
        lines(
            "### Duel ratings",
            f"-# Provisional until you have duelled {RIVALS_TO_BE_RANKED} people",
        ),
        board_text(board, _note, str)
        or f"No one is rated yet. Finish a `/duel` to {FEWEST_RATED_WINS} or more.",
        "-# `/duel` challenges someone." if board.lines else None,
        page_buttons(board, DUEL_BOARD),
        [
            button("Play the bot", links.PLAY(""), "primary"),
            button("Season", SEASON_BOARD(season.number, 0)),
        ],
    )


def _note(line: Line) -> str:
    return "provisional" if line.played < RIVALS_TO_BE_RANKED else ""
