"""`/rps-admin`: confine public cards to chosen channels, or erase the server's data."""

from collections.abc import Sequence

import discord
from discord import app_commands, ui

from bot.chat import replies
from bot.chat.actions import Action, Buttons, chosen, submitted
from bot.chat.cards import Card, button, form, lines
from bot.chat.feature import Feature, server_group
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.features.admin import service
from bot.i18n import listed
from bot.services import channels

BUTTONS = Buttons()

_CONFINE = Action[int]("channels")
_ALLOW_ALL = Action[int]("channels-all")
_ASK_TO_ERASE = Action[()]("server-erase-ask")
_ERASE = Action[()]("server-erase")
_KEEP = Action[()]("server-keep")
_CONFIRMATION = "erase"
_CHANNEL_TYPES = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.voice,
]


@app_commands.command(name="channels", description="Choose where games may be shown to everyone")
async def _channels_command(interaction: Interaction) -> None:
    guild_id = interaction.guild_id
    assert guild_id is not None
    allowed = await channels.public_in(interaction.client.ctx, guild_id)
    await replies.send(interaction, _card(guild_id, allowed))


@app_commands.command(name="erase", description="Erase what is stored about this server")
async def _erase_command(interaction: Interaction) -> None:
    _managed_server(interaction)
    card = Card(
        lines(
            "### Erase this server's data?",
            "Its tournaments, schedules, season boards and duel ratings go, and public cards are "
            "allowed in every channel again. An open tournament ends with no results.",
            "**This cannot be undone.**",
            "-# People keep their own games and duels, with no link to this server. Cards already "
            "posted stay. To keep the results, first run `/tournament-admin export`.",
        ),
        [button("Erase…", _ASK_TO_ERASE(), "danger"), button("Cancel", _KEEP())],
    )
    await replies.send(interaction, card)


# These controls are on a private card, so only someone allowed the command can reach them.
@BUTTONS.on(_CONFINE)
async def _on_confine(interaction: Interaction, guild_id: int) -> None:
    await _save(interaction, guild_id, [int(value) for value in chosen(interaction)])


@BUTTONS.on(_ALLOW_ALL)
async def _on_allow_all(interaction: Interaction, guild_id: int) -> None:
    await _save(interaction, guild_id, [])


@BUTTONS.on(_ASK_TO_ERASE)
async def _on_ask_to_erase(interaction: Interaction) -> None:
    _managed_server(interaction)
    field = ui.Label[ui.Modal](
        text=f'Type "{_CONFIRMATION}" to confirm', component=ui.TextInput(custom_id="word")
    )
    await replies.ask(interaction, form("Erase this server's data", _ERASE(), field))


@BUTTONS.on(_ERASE)
async def _on_erase(interaction: Interaction) -> None:
    guild_id = _managed_server(interaction)
    if submitted(interaction)["word"].strip(' "“”.').lower() != _CONFIRMATION:
        raise UserError(f'Nothing was erased. To go ahead, type "{_CONFIRMATION}" in the form.')
    await service.erase(interaction.client.ctx, guild_id)
    news = "This server's data is erased. Whatever is played here from now on is stored afresh."
    await replies.edit(interaction, Card(news))


@BUTTONS.on(_KEEP)
async def _on_keep(interaction: Interaction) -> None:
    await replies.edit(interaction, Card("Nothing was erased."))


def _managed_server(interaction: Interaction) -> int:
    """Check at each step: a server can open `/rps-admin` to others, and cards outlast roles."""
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise UserError("Only someone with the Manage Server permission can erase its data.")
    return interaction.guild_id


async def _save(interaction: Interaction, guild_id: int, allowed: Sequence[int]) -> None:
    await channels.confine(interaction.client.ctx, guild_id, allowed)
    await replies.edit(interaction, _card(guild_id, allowed))


def _card(guild_id: int, allowed: Sequence[int]) -> Card:
    where = "every channel"
    if allowed:
        where = f"{listed(f'<#{channel_id}>' for channel_id in allowed)}, threads included"
    return Card(
        lines(
            "### Public cards",
            f"Games, duels and shared cards are public in {where}.",
            "-# Outside the channels that you choose, games are private, and duels and Share are "
            "off. Tournaments post wherever they are scheduled.",
        ),
        ui.ChannelSelect(
            custom_id=_CONFINE(guild_id),
            placeholder="Choose the channels",
            channel_types=_CHANNEL_TYPES,
            min_values=0,
            max_values=25,
            default_values=[discord.Object(channel_id) for channel_id in allowed],
        ),
        [button("Allow every channel", _ALLOW_ALL(guild_id)) if allowed else None],
    )


FEATURE = Feature(
    commands=(
        server_group(
            "rps-admin",
            "Settings for this server",
            (_channels_command, _erase_command),
            for_admins=True,
        ),
    ),
    buttons=BUTTONS,
)
