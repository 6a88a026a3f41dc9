"""Tables of payoffs from a command's options, a form or a card, for any feature that takes one.

A table that is unreadable or unsure is answered with a private card that holds its text. Once an
edit or a tap settles it, the table is handed over to `then`, a handler of the caller's.
`most` is how many options a side may have, with two at the least; 0 allows whatever can be solved.
"""

from dataclasses import replace
from typing import TypeVar

import discord
from discord import app_commands, ui

from bot.chat import replies
from bot.chat.actions import Buttons, HandoffId, hand_over, submitted
from bot.chat.cards import Part, Tagged, code, lines
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw
from bot.core.errors import UserError
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.parsed_table import ParsedTable, tables_in
from bot.core.games.presets import PRESETS, preset_key
from bot.core.games.writing import as_text
from bot.i18n import N_, _
from bot.screens import table_input_cards as cards
from bot.screens.pictures.payoff_table import bare_table
from bot.screens.words.presets import table_alt_text

BUTTONS = Buttons()

fits, embed = cards.fits, cards.embed

_Callback = TypeVar("_Callback")

GONE = N_("I can't find that table any more. Run the command again.")


def describe_table(command: _Callback) -> _Callback:
    # Each command needs its own decorator, as discord.py adds its other descriptions to it.
    return app_commands.describe(
        table=N_("Payoffs with / between rows: 3 -1 / 0 1, or pairs: (2,1) (0,0) / (0,0) (1,2)")
    )(command)


def preset_choices(most: int = 0) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=game.title, value=key)
        for key, game in PRESETS.items()
        if fits(game, most)
    ]


async def from_options(
    interaction: Interaction,
    preset: str | None,
    text: str | None,
    *,
    then: HandoffId[ParsedTable],
    most: int = 0,
) -> ParsedTable | None:
    """The table that a command was given, or None if the command has been answered instead."""
    if preset and text:
        error = UserError(N_("Give a well-known game or a table of your own, not both."))
        await replies.send(interaction, cards.refusal_card(error, text, most, then))
        return None
    if preset:
        return _require_fit(await _from_preset(interaction, preset), most)
    return await from_text(interaction, text or "", then=then, most=most, one_line=True)


async def _from_preset(interaction: Interaction, key: str) -> ParsedTable:
    if key not in PRESETS:
        raise UserError(GONE)
    return ParsedTable(PRESETS[key], await compute(interaction, as_text, PRESETS[key]), key)


async def from_text(
    interaction: Interaction,
    text: str,
    *,
    then: HandoffId[ParsedTable],
    most: int = 0,
    one_line: bool = False,
) -> ParsedTable | None:
    """As `from_options`. `one_line` says that Discord may have run the text's lines together."""
    try:
        found = await compute(interaction, tables_in, text)
        if one_line:
            found = _not_run_together(found)
        playable = [each for each in found if fits(each.game, most)]
        _require_fit((playable or found)[0], most)
        # A reading that is left alone by ruling out the others is still a guess.
        found = playable if playable == found else [replace(each, sure=False) for each in playable]
    except UserError as error:
        joined = one_line and not any(mark in text for mark in (" / ", ";", "[", "\n"))
        await replies.send(interaction, cards.refusal_card(error, text, most, then, joined))
        return None
    if len(found) == 1 and found[0].sure:
        return found[0]
    pictures = [
        await draw(interaction, table_alt_text(each), bare_table, each.game) for each in found
    ]
    await replies.send(interaction, cards.question_card(found, pictures, text, most, then))
    return None


async def key_or_embed(interaction: Interaction, game: MatrixGame) -> tuple[str, Part]:
    """How a card refers to a table: by a preset's key, or else by a part that holds its text."""
    if key := preset_key(game):
        return key, None
    return "", embed(await compute(interaction, as_text, game))


async def extract(interaction: Interaction, most: int = 0) -> ParsedTable:
    """The table that `embed` put on the card that was clicked."""
    found = await compute(interaction, tables_in, await extract_text(interaction))
    return _require_fit(found[0], most)


async def extract_text(interaction: Interaction) -> str:
    """The text that `embed` put on the card that was clicked."""
    if interaction.message:
        for part in ui.LayoutView.from_message(interaction.message).walk_children():
            if isinstance(part, ui.File) and part.id == Tagged.ID:
                return (await download(interaction, part.url)).decode("utf-8-sig")
            if isinstance(part, ui.TextDisplay) and part.id == Tagged.ID:
                return part.content.partition("```\n")[2].removesuffix("\n```")
    raise UserError(GONE)


async def download(interaction: Interaction, url: str) -> bytes:
    # A file in a card has no `Attachment` to call `read` on.
    try:
        return await interaction.client.http.get_from_cdn(url)
    except discord.HTTPException as error:
        raise UserError(N_("Discord would not give me that file. Please try again.")) from error


@BUTTONS.on(cards.EDIT)
async def _on_edit(interaction: Interaction, most: int, then: str) -> None:
    text = await extract_text(interaction)
    tip = lines(_("A table written like this always works:"), code(_(cards.EXAMPLE)))
    await replies.ask(interaction, cards.table_form(text, cards.SUBMIT(most, then), tip=tip))


@BUTTONS.on(cards.SUBMIT)
async def _on_submit(interaction: Interaction, most: int, then: str) -> None:
    text = "\n".join(submitted(interaction).values())
    receiver = HandoffId[ParsedTable](then)
    if table := await from_text(interaction, text, then=receiver, most=most):
        await hand_over(interaction, receiver, table)


@BUTTONS.on(cards.CHOOSE)
async def _on_choose(interaction: Interaction, checksum: int, most: int, then: str) -> None:
    for table in await compute(interaction, tables_in, await extract_text(interaction)):
        if table.checksum == checksum:
            return await hand_over(interaction, HandoffId(then), _require_fit(table, most))
    raise UserError(GONE)


def _not_run_together(found: list[ParsedTable]) -> list[ParsedTable]:
    tables = [each for each in found if not each.game.shape[0] == 1 < each.game.shape[1]]
    if not tables:
        cells = found[0].game.shape[1]
        raise UserError(N_("Row 1 has all {n} cells, and no row follows it."), n=cells)
    return tables


def _require_fit(table: ParsedTable, most: int) -> ParsedTable:
    if not fits(table.game, most):
        rows, columns = table.game.shape
        raise UserError(
            N_("This table is {rows}×{columns}. To play it, each side needs 2 to {most} options."),
            rows=rows,
            columns=columns,
            most=most,
        )
    return table
