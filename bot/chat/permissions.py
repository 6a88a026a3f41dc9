"""Checks that the bot can post in a channel, before a feature relies on that."""

import discord

from bot.chat import audience, discord_errors
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.i18n import _


def missing_permissions(interaction: Interaction) -> list[str]:
    """What the bot lacks for posting here, named as in Discord's settings."""
    has = interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        send = {_("Send Messages in Threads"): has.send_messages_in_threads}
    else:
        send = {_("Send Messages"): has.send_messages}
    needed = {
        _("View Channel"): has.view_channel,
        **send,
        _("Attach Files"): has.attach_files,
        _("Read Message History"): has.read_message_history,
        _("Connect"): has.connect or not audience.is_voice_chat(interaction),
    }
    return [name for name, granted in needed.items() if not granted]


async def check_admitted(interaction: Interaction) -> None:
    """Raises `UserError` where posts would fail for a reason that no permission shows."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        raise UserError(
            _(
                "My commands are here, but I am not a member of this server, so I can't post. "
                "Ask an admin to add me with my full invite link."
            )
        )
    if reason := audience.why_locked_out(interaction):
        raise UserError(reason)
    if missing_permissions(interaction) or audience.has_access(interaction):
        return
    # The list of threads is empty just after a start, so ask Discord.
    try:
        await interaction.client.fetch_channel(interaction.channel_id or 0)
    except discord.Forbidden as error:
        if discord_errors.is_temporary(error):
            raise
        raise UserError(
            _("I am not in this private thread. Mention me here to let me in, then try again.")
        ) from None
