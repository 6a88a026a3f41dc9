"""Decides which of a server's channels a private card may name to its reader.

Discord shows or hides a channel mention for each reader. Menus and file names cannot hold mentions,
so they include a channel's name only if the bot knows that the reader can see it.
"""

import discord

from bot.chat.interaction import Interaction

# Discord's name for a channel that the bot itself cannot see.
_HIDDEN_FROM_BOT = "___hidden___"


def is_hidden(interaction: Interaction, channel_id: int) -> bool:
    """Whether the bot knows that the reader cannot see this channel."""
    return can_see(interaction, channel_id) is False


def name_of_channel(interaction: Interaction, channel_id: int) -> str:
    """The channel's name, or "" unless the bot knows that the reader can see it."""
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if channel and channel.name != _HIDDEN_FROM_BOT and can_see(interaction, channel_id):
        return channel.name
    return ""


def can_see(interaction: Interaction, channel_id: int) -> bool | None:
    """Whether the reader can see the channel, or None if the bot cannot tell."""
    if channel_id == interaction.channel_id:
        return True
    reader = interaction.user
    if not isinstance(reader, discord.Member):
        return None
    channel = reader.guild.get_channel_or_thread(channel_id)
    thread = channel if isinstance(channel, discord.Thread) else None
    deciding = thread.parent if thread else channel
    if deciding is None or deciding.name == _HIDDEN_FROM_BOT:
        return None
    allowed = deciding.permissions_for(reader)
    # The bot is not told who is in a private thread.
    if thread and thread.is_private() and allowed.view_channel and not allowed.manage_threads:
        return None
    return allowed.view_channel
