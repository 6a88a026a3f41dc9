"""Tournaments post in channels, so they exist only in servers that have added the bot."""

import discord

from bot.chat.interaction import Interaction
from bot.core.errors import UserError


def where(interaction: Interaction) -> tuple[int, int]:
    """The server and the channel."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise UserError("Tournaments are held in servers. Try again in one of a server's channels.")
    return interaction.guild_id, interaction.channel_id


def missing_permissions(interaction: Interaction) -> list[str]:
    """What the bot lacks for posting here, named as in Discord's settings."""
    has = interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        send = {"Send Messages in Threads": has.send_messages_in_threads}
    else:
        send = {"Send Messages": has.send_messages}
    needed = {
        "View Channel": has.view_channel,
        **send,
        "Attach Files": has.attach_files,
        "Read Message History": has.read_message_history,
    }
    return [name for name, granted in needed.items() if not granted]


def role_mention(role_id: int, guild_id: int) -> str:
    return "@everyone" if role_id == guild_id else f"<@&{role_id}>"
