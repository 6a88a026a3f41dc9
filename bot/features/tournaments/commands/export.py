"""`/tournament-admin export`: a tournament's results as a CSV."""

from functools import partial

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Action, Buttons, chosen
from bot.chat.cards import Card, Download, lines
from bot.chat.heavy import compute
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.core.spreadsheet import to_csv
from bot.core.wording import counted
from bot.features.tournaments.commands.labels import Labels
from bot.features.tournaments.commands.server import where
from bot.features.tournaments.commands.standings import date_of, history_buttons
from bot.features.tournaments.service import results

BUTTONS = Buttons()

_PICK = Action[int]("results-export")
_PAGE = Action[int, int]("results-export-page")


@app_commands.command(name="export", description="Download a tournament's results as a CSV")
async def export_command(interaction: Interaction) -> None:
    tournament_id = await results.latest_entered(interaction.client.ctx, *where(interaction))
    if tournament_id is None:
        raise UserError("No one has entered a tournament in this server yet.")
    await replies.send(interaction, await _card(interaction, tournament_id, 0))


@BUTTONS.on(_PICK)
async def _on_pick(interaction: Interaction, page: int) -> None:
    await replies.edit(interaction, await _card(interaction, int(chosen(interaction)[0]), page))


@BUTTONS.on(_PAGE)
async def _on_page(interaction: Interaction, tournament_id: int, page: int) -> None:
    await replies.edit(interaction, await _card(interaction, tournament_id, page))


async def _card(interaction: Interaction, tournament_id: int, page: int) -> Card:
    ctx, (guild_id, channel_id) = interaction.client.ctx, where(interaction)
    tournament, rows = await results.result_rows(ctx, guild_id, tournament_id)
    history = await results.history(ctx, guild_id, interaction.user.id, page)
    running = [
        each for each in await results.open_in(ctx, guild_id) if each.channel_id == channel_id
    ]
    others = [*running, *(each for each, _ in history.champions)]
    state = "still open" if tournament.is_open else date_of(tournament)
    labels = await Labels.of(interaction)
    name = f"{labels.file_stem(tournament)}.csv"
    return Card(
        lines(
            f"### {tournament.title}: results",
            f"-# <#{tournament.channel_id}> · {counted(len(rows), 'player')} · {state}",
        ),
        Download(name, await compute(interaction, to_csv, results.RESULT_COLUMNS, rows)),
        labels.menu(
            "Export another", _PICK(page), [each for each in others if each.id != tournament.id]
        ),
        history_buttons(history, partial(_PAGE, tournament.id)),
    )
