"""`/solve`, its form and its buttons."""

import discord
from discord import app_commands, ui

from bot.charts.games.spirals import spirals
from bot.charts.games.table import payoff_table
from bot.chat import replies
from bot.chat.actions import Buttons, submitted
from bot.chat.audience import claim_share
from bot.chat.cards import Card, Picture, Tagged, lines
from bot.chat.feature import Feature
from bot.chat.heavy import compute, draw
from bot.chat.interaction import Interaction
from bot.chat.links import SOLVE_PRESET
from bot.core.errors import UserError
from bot.core.games.game import Game
from bot.core.games.presets import PRESETS
from bot.core.games.reading.files import MAX_BYTES, decoded
from bot.core.games.writing import written
from bot.features.solve import cards
from bot.features.solve.pictures import payoff_lines
from bot.features.solve.service import Solved, solve_table
from bot.i18n import N_, _, ngettext

BUTTONS = Buttons()

_EXAMPLE = "Row \\ Column | Left | Right\nTop | 3 | -1\nBottom | 0 | 1"
# Cards posted by 1.0.0 have no tag on their table, which opens like this.
_UNTAGGED_TABLE = "-# The table\n"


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
        await replies.send(interaction, cards.refusal_card(error, table or ""))
    elif preset:
        await _on_preset(interaction, preset)
    elif table:
        await _solve(interaction, table, one_line=True)
    elif file:
        await _solve(interaction, await _text_of(interaction, file))
    else:
        await replies.ask(interaction, cards.table_form(_EXAMPLE))


@BUTTONS.on(SOLVE_PRESET)
async def _on_preset(interaction: Interaction, key: str) -> None:
    solved = await compute(interaction, solve_table, await _find_table(interaction, key))
    await replies.send(interaction, await _card(interaction, solved, key))


@BUTTONS.on(cards.EDIT)
async def _on_edit(interaction: Interaction, key: str) -> None:
    await replies.ask(interaction, cards.table_form(await _find_table(interaction, key)))


@BUTTONS.on(cards.SUBMIT)
async def _on_submit(interaction: Interaction) -> None:
    await _solve(interaction, "\n".join(submitted(interaction).values()))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, key: str) -> None:
    await claim_share(interaction)
    solved = await compute(interaction, solve_table, await _find_table(interaction, key))
    card = await _card(interaction, solved, key, interaction.user.display_name)
    await replies.send(interaction, card, private=False)


async def _solve(interaction: Interaction, table: str, *, one_line: bool = False) -> None:
    """Answer with the solution, in place of the private card that was being edited."""
    try:
        solved = await compute(interaction, solve_table, table)
        rows, columns = solved.game.shape
        if one_line and rows == 1 < columns:
            raise UserError(N_("Row 1 has all {n} cells, and no row follows it."), n=columns)
        card = await _card(interaction, solved, cards.ON_THE_CARD)
    except UserError as error:
        joined = one_line and not any(mark in table for mark in (" / ", ";", "[", "\n"))
        await replies.send(interaction, cards.refusal_card(error, table, run_together=joined))
        return
    answer = replies.edit if replies.clicked_privately(interaction) else replies.send
    await answer(interaction, card)


async def _text_of(interaction: Interaction, file: discord.Attachment) -> str:
    if file.size > MAX_BYTES:
        raise UserError(N_("That file is too large: the limit is {kb} KB."), kb=MAX_BYTES // 1024)
    return decoded(await _download(interaction, file.url), interaction.locale.value)


async def _card(
    interaction: Interaction, solved: Solved, key: str, sharer: str | None = None
) -> Card:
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


async def _find_table(interaction: Interaction, key: str) -> str:
    """The preset called `key`, or the table on the card that was clicked."""
    if key in PRESETS:
        return written(PRESETS[key])
    if key == cards.ON_THE_CARD and interaction.message:
        for part in ui.LayoutView.from_message(interaction.message).walk_children():
            if isinstance(part, ui.File) and part.url.partition("?")[0].endswith(cards.TABLE_FILE):
                return (await _download(interaction, part.url)).decode("utf-8-sig")
            if isinstance(part, ui.TextDisplay) and (
                part.id == Tagged.ID or part.content.startswith(_UNTAGGED_TABLE)
            ):
                return part.content.partition("```\n")[2].removesuffix("\n```")
    raise UserError(N_("I can't find that table any more. Run `/solve` again."))


async def _download(interaction: Interaction, url: str) -> bytes:
    # A file in a card has no `Attachment` to call `read` on.
    try:
        return await interaction.client.http.get_from_cdn(url)
    except discord.HTTPException as error:
        raise UserError(N_("Discord would not give me that file. Please try again.")) from error


FEATURE = Feature(commands=(solve_command,), buttons=BUTTONS)
