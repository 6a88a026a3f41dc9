"""`/tournament standings` and `/tournament history`."""

from collections.abc import Callable
from functools import partial

from discord import app_commands

from bot.chat import links, replies
from bot.chat.actions import Action, Buttons, chosen
from bot.chat.boards import board_text, name_of, page_buttons
from bot.chat.cards import Button, Card, button, lines, timestamp
from bot.chat.interaction import Interaction
from bot.core.gauntlet import ALL_ROUNDS
from bot.core.wording import counted
from bot.features.tournaments.commands.labels import Labels
from bot.features.tournaments.commands.links import PLAY, SEASON, STANDINGS
from bot.features.tournaments.commands.server import where
from bot.features.tournaments.service import results, standings
from bot.features.tournaments.service.results import History, Place
from bot.features.tournaments.service.tournament import Tournament
from bot.i18n import listed, signed
from bot.services.boards import Line

BUTTONS = Buttons()

_PAGE = Action[int, int]("standings-page")
_HISTORY_PAGE = Action[int]("champions-page")
_PICK = Action[()]("standings-pick")
_CHAMPIONS_NAMED = 2


@app_commands.command(name="standings", description="See who leads, and where you stand")
async def standings_command(interaction: Interaction) -> None:
    tournament_id = await standings.nearest(interaction.client.ctx, *where(interaction))
    if tournament_id is None:
        await replies.send(interaction, nothing_card("This server has had no tournament yet."))
    else:
        await replies.send(interaction, await standings_card(interaction, tournament_id))


@app_commands.command(name="history", description="Past tournaments and their champions")
async def history_command(interaction: Interaction) -> None:
    await replies.send(interaction, await _history_card(interaction, 0))


@BUTTONS.on(STANDINGS)
async def _on_standings(interaction: Interaction, tournament_id: int) -> None:
    await replies.send(interaction, await standings_card(interaction, tournament_id))


@BUTTONS.on(_PAGE)
async def _on_page(interaction: Interaction, tournament_id: int, page: int) -> None:
    await replies.edit(interaction, await standings_card(interaction, tournament_id, page))


@BUTTONS.on(_PICK)
async def _on_pick(interaction: Interaction) -> None:
    await replies.send(interaction, await standings_card(interaction, int(chosen(interaction)[0])))


@BUTTONS.on(_HISTORY_PAGE)
async def _on_history_page(interaction: Interaction, page: int) -> None:
    await replies.edit(interaction, await _history_card(interaction, page))


async def standings_card(
    interaction: Interaction, tournament_id: int, page: int = 0, news: str | None = None
) -> Card:
    guild_id, channel_id = where(interaction)
    ctx, viewer_id = interaction.client.ctx, interaction.user.id
    tournament, board = await standings.standings(ctx, guild_id, tournament_id, viewer_id, page)
    closes = "closes" if tournament.is_open else "closed"
    players = counted(tournament.entrants or board.players, "player")
    finished = board.own is not None and board.own.played == ALL_ROUNDS
    may_play = tournament.is_open and tournament.channel_id == channel_id and not finished
    return Card(
        news,
        lines(
            f"### {tournament.title}: {'standings' if tournament.is_open else 'results'}",
            f"-# <#{tournament.channel_id}> · {players} · {closes} "
            + timestamp(tournament.closes_at, "R"),
        ),
        board_text(board, _progress) or "No entries.",
        f"-# Entries short of {ALL_ROUNDS} rounds rank below the rest."
        * any(map(_progress, board.lines)),
        page_buttons(board, partial(_PAGE, tournament.id)),
        [
            button("Resume" if board.own else "Play", PLAY(), "primary")
            if may_play
            else _casual_game_button(),
            button("Season", SEASON()),
        ],
    )


def nothing_card(news: str) -> Card:
    return Card(
        lines(news, "-# An admin can start them with `/tournament-admin schedule`."),
        [_casual_game_button()],
    )


def holders(place: Place, most: int) -> str:
    """Who holds a place: up to `most` by name, and a count of the rest."""
    names = [name_of(line) for line in place.named[:most]]
    if others := place.players - len(names):
        names.append(counted(others, "other"))
    return listed(names)


def no_champion(tournament: Tournament) -> str:
    return "The winner has deleted their data." if tournament.finishers else "No one finished."


def date_of(tournament: Tournament) -> str:
    """A week's close, or a one-off's start with its time, since a day can hold several."""
    if tournament.week:
        return timestamp(tournament.closes_at, "d")
    return timestamp(tournament.opens_at)


def history_buttons(history: History, action: Callable[[int], str]) -> list[Button | None]:
    return [
        button("‹ Newer", action(history.page - 1)) if history.page else None,
        button("Older ›", action(history.page + 1)) if history.has_older else None,
    ]


async def _history_card(interaction: Interaction, page: int) -> Card:
    guild_id, _ = where(interaction)
    history = await results.history(interaction.client.ctx, guild_id, interaction.user.id, page)
    if not history.champions:
        news = "No tournament has been played to its close in this server yet."
        return Card(news, [button("Play", PLAY(), "primary")])
    labels = await Labels.of(interaction)
    return Card(
        "### Past champions",
        lines(*(_past(tournament, first) for tournament, first in history.champions)),
        labels.menu("See the full results", _PICK(), [each for each, _ in history.champions]),
        history_buttons(history, _HISTORY_PAGE),
        [button("Play", PLAY(), "primary"), button("Season", SEASON())],
    )


def _casual_game_button() -> Button:
    return button("Play the bot", links.PLAY(""), "primary")


def _past(tournament: Tournament, first: Place | None) -> str:
    won = first and f"🏆 **{signed(first.score)}** {holders(first, _CHAMPIONS_NAMED)}"
    return lines(
        won or no_champion(tournament),
        f"-# {tournament.title} · <#{tournament.channel_id}> · " + date_of(tournament),
    )


def _progress(line: Line) -> str:
    return f"{line.played}/{ALL_ROUNDS}" if line.played < ALL_ROUNDS else ""
