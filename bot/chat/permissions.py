"""Checks that the bot can post in a channel, and that a user may manage the server."""

import discord

from bot.chat import audience, discord_errors
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.i18n import _, listed


def managed_server(interaction: Interaction) -> int:
    """The server's id, if the user has Manage Server.

    Every step checks, since a server can let others use a command, and roles can change.
    """
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise UserError(_("Only someone with the Manage Server permission can do that."))
    return interaction.guild_id


def missing_permissions(interaction: Interaction) -> list[str]:
    """What the bot lacks for posting here, named as in Discord's settings."""
    return _missing(interaction.app_permissions, interaction.channel)


async def why_cannot_post(interaction: Interaction, channel_id: int) -> str | None:
    """A sentence if this channel of the server was deleted, or the bot lacks a permission there."""
    if channel_id == interaction.channel_id:
        missing = missing_permissions(interaction)
    elif (guild := interaction.guild) and (channel := guild.get_channel(channel_id)):
        missing = _missing(channel.permissions_for(guild.me), channel)
    else:
        # An archived thread is also missing from the cache, so ask Discord to be sure.
        try:
            await interaction.client.fetch_channel(channel_id)
        except discord.NotFound:
            return _("That channel was deleted.")
        except discord.Forbidden:
            missing = [_("View Channel")]
        else:
            missing = []
    return _("I need **{permissions}** there.", permissions=listed(missing)) if missing else None


def _missing(has: discord.Permissions, channel: object) -> list[str]:
    is_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    if isinstance(channel, discord.Thread):
        send = {_("Send Messages in Threads"): has.send_messages_in_threads}
    else:
        send = {_("Send Messages"): has.send_messages}
    needed = {
        _("View Channel"): has.view_channel,
        **send,
        _("Attach Files"): has.attach_files,
        _("Read Message History"): has.read_message_history,
        _("Connect"): has.connect or not is_voice,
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
