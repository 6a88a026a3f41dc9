"""The page of `/leaderboard` that ranks a server's duellists."""

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.boards import board_text, page_buttons
from bot.chat.cards import Card, button, lines
from bot.chat.interaction import Interaction
from bot.chat.links import DUEL_BOARD, PLAY, SEASON_BOARD
from bot.features.duels.rules import FEWEST_RATED_WINS, RIVALS_TO_BE_RANKED
from bot.features.duels.service import ratings
from bot.features.tournaments.service.standings import season_to_show
from bot.services.boards import Board, Line

BUTTONS = Buttons()


@BUTTONS.on(DUEL_BOARD)
async def _on_board(interaction: Interaction, page: int) -> None:
    board = await ratings.board(
        interaction.client.ctx, interaction.guild_id, interaction.user.id, page
    )
    await replies.edit(interaction, await duel_board_card(interaction, board))


async def duel_board_card(interaction: Interaction, board: Board) -> Card:
    season = await season_to_show(interaction.client.ctx, interaction.guild_id or 0)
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
            button("Play the bot", PLAY(""), "primary"),
            button("Season", SEASON_BOARD(season.number, 0)),
        ],
    )


def _note(line: Line) -> str:
    return "provisional" if line.played < RIVALS_TO_BE_RANKED else ""
