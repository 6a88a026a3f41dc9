"""`/solve`, its form and its buttons."""

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.audience import claim_share
from bot.chat.heavy import compute
from bot.chat.interaction import Interaction
from bot.chat.links import SOLVE_PRESET
from bot.core.errors import UserError
from bot.core.games.presets import PRESETS
from bot.core.games.reading.files import MAX_BYTES, decoded
from bot.features.solve.cards.solution import EDIT, SHARE, refusal_card, solution_card
from bot.features.solve.commands.editing import EXAMPLE, SUBMIT, table_form, typed_table
from bot.features.solve.commands.keeping import ON_THE_CARD, fetch, recall
from bot.features.solve.service import solve_table

BUTTONS = Buttons()

_ONE_LINE_HINT = (
    "-# Discord runs pasted lines together. Put ` / ` between rows, or press Edit and paste there."
)


@app_commands.command(name="solve", description="Solve a table of payoffs")
@app_commands.describe(
    preset="A well-known game",
    table="Payoffs with / between rows: 3 -1 / 0 1, or pairs: (2,1) (0,0) / (0,0) (1,2)",
    file="A table saved as text or CSV",
)
@app_commands.choices(
    preset=[app_commands.Choice(name=game.title, value=key) for key, game in PRESETS.items()]
)
async def solve_command(
    interaction: Interaction,
    preset: str | None = None,
    table: str | None = None,
    file: discord.Attachment | None = None,
) -> None:
    if sum(source is not None for source in (preset, table, file)) > 1:
        error = UserError("Give just one of preset, table and file.")
        await replies.send(interaction, refusal_card(error, table or ""))
    elif preset:
        await _on_preset(interaction, preset)
    elif table:
        await _solve(interaction, table, one_line=True)
    elif file:
        await _solve(interaction, await _text_of(interaction, file))
    else:
        await replies.ask(interaction, table_form(EXAMPLE))


@BUTTONS.on(SOLVE_PRESET)
async def _on_preset(interaction: Interaction, key: str) -> None:
    solved = await compute(interaction, solve_table, await recall(interaction, key))
    await replies.send(interaction, await solution_card(interaction, solved, key))


@BUTTONS.on(EDIT)
async def _on_edit(interaction: Interaction, key: str) -> None:
    await replies.ask(interaction, table_form(await recall(interaction, key)))


@BUTTONS.on(SUBMIT)
async def _on_submit(interaction: Interaction) -> None:
    await _solve(interaction, typed_table(interaction))


@BUTTONS.on(SHARE)
async def _on_share(interaction: Interaction, key: str) -> None:
    await claim_share(interaction)
    solved = await compute(interaction, solve_table, await recall(interaction, key))
    card = await solution_card(interaction, solved, key, shared=True)
    await replies.send(interaction, card, private=False)


async def _solve(interaction: Interaction, table: str, *, one_line: bool = False) -> None:
    """Answer with the solution, in place of the private card that was being edited."""
    try:
        solved = await compute(interaction, solve_table, table)
        rows, columns = solved.game.shape
        if one_line and rows == 1 < columns:
            raise UserError(f"Row 1 has all {columns} cells, and no row follows it.")
        card = await solution_card(interaction, solved, ON_THE_CARD)
    except UserError as error:
        joined = one_line and not any(mark in table for mark in (" / ", ";", "[", "\n"))
        await replies.send(interaction, refusal_card(error, table, _ONE_LINE_HINT * joined))
        return
    answer = replies.edit if replies.clicked_privately(interaction) else replies.send
    await answer(interaction, card)


async def _text_of(interaction: Interaction, file: discord.Attachment) -> str:
    if file.size > MAX_BYTES:
        raise UserError(f"That file is too large: the limit is {MAX_BYTES // 1024} KB.")
    return decoded(await fetch(interaction, file.url), interaction.locale.value)
