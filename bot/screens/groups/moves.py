"""Asks for a move: with buttons if there are few options, and otherwise with a form."""

import re
from collections.abc import Callable, Sequence

from discord import ui

from bot.chat.actions import submitted
from bot.chat.cards import Row, button, form
from bot.chat.interaction import Interaction
from bot.core.groups.game import GroupGame
from bot.core.invisible import without_invisible
from bot.i18n import _, number
from bot.screens.groups.games import group_screen

_FIELD = "number"
# Decimals must be zeros. There cannot be three, since "1,000" is a thousand in some languages.
_WHOLE_NUMBER = re.compile(r"(?:R?\$|[€£¥])?\+?(\d+|[1-9][.,\s]000)(?:[.,]0{0,2})?[$€£¥]?")


def move_rows(
    game: GroupGame,
    seat: int,
    pick_id: Callable[[int], str],
    choose_id: str,
    *,
    enabled: bool = True,
    picked: int | None = None,
) -> Sequence[Row]:
    """A button for each option, or one Choose button that should open `number_form`."""
    labels = group_screen(game).labels(seat)
    if not labels:
        label = _("Choose")
        return [
            [button(label, choose_id, "primary" if enabled else "secondary", disabled=not enabled)]
        ]
    row: Row = [
        button(
            label,
            pick_id(move),
            "primary" if enabled or move == picked else "secondary",
            disabled=not enabled,
        )
        for move, label in zip(game.choices(seat, None), labels, strict=True)
    ]
    return [row] if len(row) <= 5 else [row[:4], row[4:]]


def number_form(game: GroupGame, seat: int, seen: int | None, action_id: str) -> ui.Modal:
    """It repeats what the seat knows, because a form hides the card on a phone."""
    screen, options = group_screen(game), game.choices(seat, seen)
    field = ui.Label[ui.Modal](
        text=_(screen.prompts[seat % game.roles]),
        description=None if seen is None else screen.known(seen).replace("**", ""),
        component=ui.TextInput(custom_id=_FIELD, placeholder=_range(options), max_length=20),
    )
    return form(_(screen.title), action_id, field)


def typed_number(interaction: Interaction) -> int | None:
    """The whole number in a submitted `number_form`, or None if it holds anything else."""
    return parse_number(submitted(interaction).get(_FIELD, ""))


def parse_number(typed: str) -> int | None:
    """Takes `40`, ` 40 `, `$40`, `40 €` and `40,0`."""
    text = without_invisible(typed.strip())
    # A space may stand beside a currency sign, but not just anywhere: "4 0" could be 4 or 40.
    found = _WHOLE_NUMBER.fullmatch(re.sub(r"\s*([$€£¥])\s*", r"\1", text))
    return int(re.sub(r"\D", "", found[1])) if found else None


def out_of_range(options: range) -> str:
    return _(
        "That did not count. Press **Choose**, and type a whole number from {low} to {high}.",
        low=number(options[0]),
        high=number(options[-1]),
    )


def _range(options: range) -> str:
    return _("From {low} to {high}", low=number(options[0]), high=number(options[-1]))
