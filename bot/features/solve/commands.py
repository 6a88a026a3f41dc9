"""`/solve`, its form and its buttons."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen, submitted
from bot.chat.audience import claim_share
from bot.chat.cards import Card, code, lines
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw
from bot.chat.links import SOLVE_PRESET, SOLVE_TABLE
from bot.core.errors import UserError
from bot.core.games.parsed_table import ParsedTable, still_zero_sum
from bot.core.games.presets import PRESETS
from bot.core.games.trees.parsed_tree import preset_tree
from bot.core.games.trees.presets import TREE_PRESETS
from bot.features.solve.cards import controls
from bot.features.solve.cards.answer import answer_card
from bot.features.solve.cards.working import downloads_card, working_card
from bot.features.solve.service import files_for, preset_table, solve_table, work_out
from bot.features.solve.trees import commands as trees
from bot.features.solve.uploads import check_size, decoded
from bot.i18n import N_, _, ngettext
from bot.screens import preset_options, table_input, tree_input
from bot.screens.pictures.payoff_table import payoff_table
from bot.screens.table_input_cards import EXAMPLE, refusal_card, table_form
from bot.screens.words.presets import in_language, table_alt_text

BUTTONS = Buttons(table_input.BUTTONS, trees.BUTTONS)

_OWN_TREE, _OWN_FORMULAS = "own-tree", "own-formulas"
_COURNOT = "u1 = q1*(12-q1-q2)\nu2 = q2*(12-q1-q2)\nq1, q2 = 0..12"
_TITLES = {key: game.title for key, game in PRESETS.items()}
_TITLES |= {key: tree.title for key, tree in TREE_PRESETS.items()}
_TITLES[_OWN_TREE] = N_("Type your own tree")
_TITLES[_OWN_FORMULAS] = N_("Type your own formulas (Cournot)")


@app_commands.command(
    name="solve", description=N_("Solve a table of payoffs, formulas or a game tree")
)
@app_commands.describe(
    preset=N_("A well-known game"),
    file=N_("A game saved as text, CSV, .xlsx, .ods, LaTeX, or Gambit's .nfg or .efg"),
    tree=tree_input.OPTION_HINT,
)
@table_input.describe_table
async def solve_command(
    interaction: Interaction,
    preset: str | None = None,
    table: str | None = None,
    file: discord.Attachment | None = None,
    tree: str | None = None,
) -> None:
    if sum(source is not None for source in (preset, table, file, tree)) > 1:
        error = UserError(N_("Give just one of preset, table, file and tree."))
        if tree:
            card = tree_input.refusal_card(error, tree, trees.SOLVE_TYPED())
        else:
            card = refusal_card(error, table or "", 0, controls.SOLVE_TYPED())
        await replies.send(interaction, card)
    elif tree:
        if typed := await tree_input.from_text(interaction, tree, then=trees.SOLVE_TYPED()):
            await trees.send_answer(interaction, typed)
    elif file:
        await _solve_text(interaction, await _text_of(interaction, file))
    elif preset:
        await _on_preset(interaction, preset_options.chosen_key(preset, _TITLES))
    elif not table:
        tip = lines(_("Or give a formula for each side, and what each can choose:"), code(_COURNOT))
        await replies.ask(interaction, table_form(_(EXAMPLE), controls.SUBMIT(""), tip=tip))
    elif await tree_input.took(interaction, table, then=trees.SOLVE_TYPED()):
        return
    elif found := await table_input.from_options(
        interaction, None, table, then=controls.SOLVE_TYPED()
    ):
        await _solve(interaction, found)


@solve_command.autocomplete("preset")
async def _suggest(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return preset_options.suggestions(typed, _TITLES)


@BUTTONS.on(SOLVE_PRESET)
async def _on_preset(interaction: Interaction, key: str) -> None:
    if key == _OWN_TREE:
        form = tree_input.form(_(tree_input.EXAMPLE), trees.SOLVE_TYPED())
        await replies.ask(interaction, form)
    elif key == _OWN_FORMULAS:
        await replies.ask(interaction, table_form(_COURNOT, controls.SUBMIT("")))
    elif key in TREE_PRESETS:
        await trees.send_answer(interaction, preset_tree(key))
    elif key in PRESETS:
        table = await _find_table(interaction, key)
        await replies.send(interaction, await _card(interaction, table))
    else:
        raise UserError(table_input.GONE)


@BUTTONS.receives(SOLVE_TABLE)
async def _on_table(interaction: Interaction, table: ParsedTable) -> None:
    await replies.send(interaction, await _card(interaction, _translated(table)))


@BUTTONS.on(controls.MENU)
async def _on_menu(interaction: Interaction, key: str) -> None:
    await _on_show(interaction, chosen(interaction)[0], 0, key)


@BUTTONS.on(controls.SHOW)
async def _on_show(interaction: Interaction, topic: str, page: int, key: str) -> None:
    table = await _find_table(interaction, key)
    if topic == controls.ANSWER:
        card = await _card(interaction, table)
    elif topic == controls.DOWNLOADS:
        card = downloads_card(table, await compute(interaction, files_for, table))
    else:
        worked = await compute(interaction, work_out, table, topic)
        chart = worked.working.chart
        picture = await draw(interaction, chart.alt_text, chart.draw) if chart else None
        card = working_card(table, topic, worked, page, picture)
    await replies.edit_if_private(interaction, card)


@BUTTONS.on(controls.EDIT)
async def _on_edit(interaction: Interaction, key: str) -> None:
    form = table_form(await _card_text(interaction, key), controls.SUBMIT(key))
    await replies.ask(interaction, form)


@BUTTONS.on(controls.SUBMIT)
async def _on_submit(interaction: Interaction, key: str) -> None:
    text, table = "\n".join(submitted(interaction).values()), None
    with suppress(UserError):  # A new form has no card behind it.
        table = await compute(interaction, still_zero_sum, text, await _card_text(interaction, key))
    if table:
        await _solve(interaction, table)
    else:
        await _solve_text(interaction, text)


@BUTTONS.on(controls.SHARE)
async def _on_share(interaction: Interaction, key: str) -> None:
    await claim_share(interaction)
    table = await _find_table(interaction, key)
    card = await _card(interaction, table, interaction.user.display_name)
    await replies.send(interaction, card, private=False)


async def _solve_text(interaction: Interaction, text: str) -> None:
    if await tree_input.took(interaction, text, then=trees.SOLVE_TYPED()):
        return
    if table := await table_input.from_text(interaction, text, then=controls.SOLVE_TYPED()):
        await _solve(interaction, table)


@BUTTONS.receives(controls.SOLVE_TYPED)
async def _solve(interaction: Interaction, given: ParsedTable) -> None:
    await replies.edit_if_private(interaction, await _card(interaction, _translated(given)))


async def _card_text(interaction: Interaction, key: str) -> str:
    # A form must open at once, so it cannot wait for the worker. A preset is quick to write.
    return preset_table(key).text if key in PRESETS else await table_input.extract_text(interaction)


async def _text_of(interaction: Interaction, file: discord.Attachment) -> str:
    check_size(file.size)
    data = await table_input.download(interaction, file.url)
    return await compute(interaction, decoded, data, interaction.locale.value)


async def _card(interaction: Interaction, table: ParsedTable, sharer: str | None = None) -> Card:
    solved = await compute(interaction, solve_table, table)
    alt_text = ngettext(
        "The table with best replies shaded. {count} cell is best for both.",
        "The table with best replies shaded. {count} cells are best for both.",
        solved.pure_count,
    )
    alt_text = lines(alt_text, table_alt_text(table))
    picture = await draw(interaction, alt_text, payoff_table, table.game)
    return answer_card(table, solved, picture, sharer)


def _translated(table: ParsedTable) -> ParsedTable:
    return replace(table, game=in_language(table.game))


async def _find_table(interaction: Interaction, key: str) -> ParsedTable:
    if key in PRESETS:
        return await compute(interaction, preset_table, key)
    return _translated(await table_input.extract(interaction))


FEATURE = Feature(commands=(solve_command,), buttons=BUTTONS)
