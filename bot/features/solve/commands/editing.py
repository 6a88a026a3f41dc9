"""The form in which a table is typed or changed."""

from typing import Any

from discord import TextStyle, ui

from bot.chat.actions import Action, submitted
from bot.chat.cards import form
from bot.chat.interaction import Interaction
from bot.core.errors import UserError

SUBMIT = Action[()]("solve-form")

EXAMPLE = "Row \\ Column | Left | Right\nTop | 3 | -1\nBottom | 0 | 1"

_LONGEST_FIELD = 4000
_MOST_FIELDS = 5
_HINT = (
    "One row per line. Each cell is what Row wins from Column, or a payoff for each, like (3, 1)."
)


def table_form(table: str) -> ui.Modal:
    """A long table runs on through several fields, breaking between rows."""
    parts: list[str] = []
    for line in table.splitlines():
        # Room is left for the edit itself.
        if parts and len(parts[-1]) + len(line) < _LONGEST_FIELD - 200:
            parts[-1] += "\n" + line
        else:
            parts.append(line)
    if len(parts) > _MOST_FIELDS or any(len(part) > _LONGEST_FIELD for part in parts):
        raise UserError(
            "That table is too long for Discord's form. Download it from the card, change it, "
            "and attach it to `/solve file`."
        )
    return form("Solve a table", SUBMIT(), *map(_field, range(_MOST_FIELDS), parts or [""]))


def typed_table(interaction: Interaction) -> str:
    return "\n".join(submitted(interaction).values())


def _field(index: int, text: str) -> ui.Label[Any]:
    return ui.Label(
        text="Payoffs, continued" if index else "Payoffs",
        description=None if index else _HINT,
        component=ui.TextInput(
            custom_id=f"table{index + 1}" if index else "table",
            style=TextStyle.paragraph,
            default=text,
            required=not index,
            max_length=_LONGEST_FIELD,
        ),
    )
