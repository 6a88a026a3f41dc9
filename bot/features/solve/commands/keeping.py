"""A table lives on its card and nowhere else, so Edit and Share need no storage.

A preset is named in the button's id. Any other is a code block or, if long, an attached file.
"""

import discord
from discord import ui

from bot.chat.cards import Download, code
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.core.games.presets import PRESETS
from bot.core.games.writing import written

ON_THE_CARD = ""
"""Stands in for a preset's key."""

# Old cards are read by these, so they never change.
_CAPTION = "-# The table\n"
_FILE_NAME = "table.txt"

_LONGEST_BLOCK = 300
_MOST_LINES = 10


def kept(table: str) -> str | Download:
    """The part of a card from which `recall` gets `table` back."""
    if len(table) <= _LONGEST_BLOCK and table.count("\n") < _MOST_LINES and "`" not in table:
        return _CAPTION + code(table)
    return Download(_FILE_NAME, table.encode("utf-8-sig", errors="replace"))


async def recall(interaction: Interaction, key: str) -> str:
    """The preset called `key`, or the table on the card that was clicked."""
    if key in PRESETS:
        return written(PRESETS[key])
    if key == ON_THE_CARD and interaction.message:
        for part in ui.LayoutView.from_message(interaction.message).walk_children():
            if isinstance(part, ui.TextDisplay) and part.content.startswith(_CAPTION):
                return part.content.removeprefix(_CAPTION + "```\n").removesuffix("\n```")
            if isinstance(part, ui.File) and part.url.partition("?")[0].endswith(_FILE_NAME):
                return (await fetch(interaction, part.url)).decode("utf-8-sig")
    raise UserError("I can't find that table any more. Run `/solve` again.")


async def fetch(interaction: Interaction, url: str) -> bytes:
    # A file in a card has no `Attachment` to call `read` on.
    try:
        return await interaction.client.http.get_from_cdn(url)
    except discord.HTTPException as error:
        raise UserError("Discord would not give me that file. Please try again.") from error
