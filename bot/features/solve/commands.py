"""`/solve`, its form and its buttons."""

import discord
from discord import app_commands

from bot.charts.games.spirals import spirals
from bot.charts.games.table import payoff_table
from bot.chat import game_tables, replies
from bot.chat.actions import Buttons, submitted
from bot.chat.audience import claim_share
from bot.chat.cards import Card, Picture, lines
from bot.chat.feature import Feature
from bot.chat.game_table_cards import refusal_card, table_form
from bot.chat.heavy import compute, draw
from bot.chat.interaction import Interaction
from bot.chat.links import SOLVE_PRESET
from bot.core.errors import UserError
from bot.core.games.game import Game
from bot.core.games.given import Table
from bot.core.games.presets import PRESETS
from bot.core.games.reading.files import check_size, decoded
from bot.core.games.writing import written
from bot.features.solve import cards
from bot.features.solve.pictures import payoff_lines
from bot.features.solve.service import solve_table
from bot.i18n import N_, _, ngettext

BUTTONS = Buttons(game_tables.BUTTONS)

_EXAMPLE = "Row \\ Column | Left | Right\nTop | 3 | -1\nBottom | 0 | 1"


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
        error = UserError(N_("Give just one of preset, table and file."))
        await replies.send(interaction, refusal_card(error, table or "", 0, cards.READ()))
    elif file:
        await _solve_text(interaction, await _text_of(interaction, file))
    elif not (preset or table):
        await replies.ask(interaction, table_form(_EXAMPLE, cards.SUBMIT()))
    elif found := await game_tables.from_options(interaction, preset, table, then=cards.READ()):
        await _answer(interaction, found)


@BUTTONS.on(SOLVE_PRESET)
async def _on_preset(interaction: Interaction, key: str) -> None:
    table = await game_tables.from_preset(interaction, key)
    await replies.send(interaction, await _card(interaction, table))


@BUTTONS.on(cards.READ)
async def _on_read(interaction: Interaction) -> None:
    await _answer(interaction, await game_tables.carried(interaction))


@BUTTONS.on(cards.EDIT)
async def _on_edit(interaction: Interaction, key: str) -> None:
    # A form cannot wait for the worker, and a preset is small.
    text = written(PRESETS[key]) if key in PRESETS else await game_tables.text_on(interaction)
    await replies.ask(interaction, table_form(text, cards.SUBMIT()))


@BUTTONS.on(cards.SUBMIT)
async def _on_submit(interaction: Interaction) -> None:
    await _solve_text(interaction, "\n".join(submitted(interaction).values()))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, key: str) -> None:
    await claim_share(interaction)
    table = await _find_table(interaction, key)
    card = await _card(interaction, table, interaction.user.display_name)
    await replies.send(interaction, card, private=False)


async def _solve_text(interaction: Interaction, text: str) -> None:
    if table := await game_tables.from_text(interaction, text, then=cards.READ()):
        await _answer(interaction, table)


async def _answer(interaction: Interaction, table: Table) -> None:
    """In place of the private card that was being edited, if there is one."""
    answer = replies.edit if replies.clicked_privately(interaction) else replies.send
    await answer(interaction, await _card(interaction, table))


async def _text_of(interaction: Interaction, file: discord.Attachment) -> str:
    check_size(file.size)
    data = await game_tables.download(interaction, file.url)
    return await compute(interaction, decoded, data, interaction.locale.value)


async def _card(interaction: Interaction, given: Table, sharer: str | None = None) -> Card:
    solved, key = await compute(interaction, solve_table, given), given.preset
    alt_text = ngettext(
        "The table with best replies shaded. {count} cell is best for both.",
        "The table with best replies shaded. {count} cells are best for both.",
        len(solved.pure),
    )
    table = await draw(interaction, lines(alt_text, solved.table), payoff_table, solved.game)
    return cards.solution_card(solved, key, table, await _chart(interaction, solved.game), sharer)


async def _chart(interaction: Interaction, game: Game) -> Picture | None:
    if game.shape == (2, 2):
        alt_text = _(
            "What each side's two options earn as the other side's mix varies. "
            "Where the lines cross, the two earn the same."
        )
        return await draw(interaction, alt_text, payoff_lines, game)
    if game.shape == (3, 3) and game.constant_sum is not None:
        alt_text = _(
            "Fictitious play: each side's frequencies as a path in a triangle of mixes, "
            "and the bounds that they put on the value, round by round."
        )
        return await draw(interaction, alt_text, spirals, game)
    return None


async def _find_table(interaction: Interaction, key: str) -> Table:
    if key == cards.ON_THE_CARD:
        return await game_tables.carried(interaction)
    return await game_tables.from_preset(interaction, key)


FEATURE = Feature(commands=(solve_command,), buttons=BUTTONS)
