"""What `table_input` shows: a refusal, a choice of readings, and the form for typing a table.

A table is stored only on its card: as a code block or, if long, an attached file.
"""

from typing import Any, NamedTuple

from discord import TextStyle, ui

from bot.chat.actions import Action
from bot.chat.cards import (
    LOST,
    Card,
    Download,
    Part,
    Picture,
    Tagged,
    button,
    code,
    form,
    lines,
    plain,
)
from bot.core.errors import UserError
from bot.core.games.matrix_game import SIDES, MatrixGame, numbered
from bot.core.games.parsed_table import ParsedTable
from bot.i18n import N_, _, refusal

EDIT = Action[int, str]("table-edit")
SUBMIT = Action[int, str]("table-form")
CHOOSE = Action[int, int, str]("table-reading")

_LONGEST_BLOCK, _MOST_LINES = 300, 10
_LONGEST_FIELD, _MOST_FIELDS = 4000, 5
# Translators: an example table. Keep its layout.
EXAMPLE = N_("Row \\ Column | Left | Right\nTop | 3 | -1\nBottom | 0 | 1")
_ONE_LINE_HINT = N_(
    "Discord runs pasted lines together. Put ` / ` between rows, or press Edit and paste there."
)


class Words(NamedTuple):
    """What a card and a form call a game's text. They hold a tree's in the same way."""

    caption: str
    file_name: str
    title: str
    field: str
    continued: str
    hint: str
    too_long: str


_TABLE = Words(
    caption=N_("The table"),
    file_name="table.txt",
    title=N_("Your table"),
    field=N_("Payoffs"),
    continued=N_("Payoffs, continued"),
    # Translators: at most 100 characters.
    hint=N_(
        "One row per line. Each cell is what Row wins from Column, or a payoff for each, "
        "like (3, 1)."
    ),
    too_long=N_(
        "That table is too long for Discord's form. Download it from the card, change it, "
        "and attach it to `/solve file`."
    ),
)


def fits(game: MatrixGame, most: int) -> bool:
    return not most or all(2 <= options <= most for options in game.shape)


def embed(text: str, words: Words = _TABLE) -> Tagged | Download:
    """The part that stores a table's text on a card. A card can have only one."""
    if len(text) <= _LONGEST_BLOCK and text.count("\n") < _MOST_LINES and "`" not in text:
        return Tagged(lines("-# " + _(words.caption), code(text)))
    return Download(words.file_name, text.encode("utf-8-sig", errors="replace"), tagged=True)


def refusal_card(
    error: UserError, text: str, most: int, then: str, run_together: bool = False
) -> Card:
    return Card(
        lines(plain(refusal(error), 500), f"-# {_(_ONE_LINE_HINT)}" if run_together else None),
        embed(text) if text.strip() else None,
        [button(_("Edit"), EDIT(most, then), "primary") if text.strip() else None],
        colour=LOST,
    )


def question_card(
    tables: list[ParsedTable], pictures: list[Picture | None], text: str, most: int, then: str
) -> Card:
    parts: list[Part] = []
    several = len(tables) > 1
    for place, (table, picture) in enumerate(zip(tables, pictures, strict=True), start=1):
        game = table.game
        # The names are here too, as a picture cannot show every script.
        given = [side for side in SIDES if game.options(side) != numbered(side, game.shape[side])]
        names = dict.fromkeys(" | ".join(game.options(side)) for side in given)
        facts = ["×".join(map(str, game.shape)), game.title, *names]
        set_aside = _("Not part of the table: {text}", text=" / ".join(table.notes))
        label = _("Use table {place}", place=place) if several else _("Yes, use it")
        parts += [
            lines(
                f"**{place}.** {_(table.kind.value)}" if several else None,
                "-# " + " · ".join(plain(fact, 60) for fact in facts if fact),
                f"-# {plain(set_aside, 100)}" if table.notes else None,
            ),
            picture,
            [button(label, CHOOSE(table.checksum, most, then), "primary")],
        ]
    return Card(
        "### " + (_("Which table do you mean?") if several else _("Is this your table?")),
        None if several else _("I had to guess at its layout. Check the numbers and the names."),
        *parts,
        embed(text),
        [button(_("Edit"), EDIT(most, then))],
    )


def table_form(text: str, action_id: str, words: Words = _TABLE, tip: str = "") -> ui.Modal:
    """A long table runs on through several fields, breaking between rows."""
    parts: list[str] = []
    for line in text.splitlines():
        # Room is left for the edit itself.
        if parts and len(parts[-1]) + len(line) < _LONGEST_FIELD - 200:
            parts[-1] += "\n" + line
        else:
            parts.append(line)
    if len(parts) > _MOST_FIELDS or any(len(part) > _LONGEST_FIELD for part in parts):
        raise UserError(words.too_long)
    fields = (_field(index, part, words) for index, part in enumerate(parts or [""]))
    modal = form(_(words.title), action_id, *fields)
    if tip and len(parts) < _MOST_FIELDS:
        modal.add_item(ui.TextDisplay(tip))
    return modal


def _field(index: int, text: str, words: Words) -> ui.Label[Any]:
    return ui.Label(
        text=_(words.continued if index else words.field),
        description=None if index else _(words.hint),
        component=ui.TextInput(
            custom_id=f"table{index + 1}" if index else "table",
            style=TextStyle.paragraph,
            default=text,
            required=not index,
            max_length=_LONGEST_FIELD,
        ),
    )
