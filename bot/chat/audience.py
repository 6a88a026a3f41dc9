"""Where, how often and in which language a card may be shown to a whole channel."""

import math

import discord

from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.i18n import _, listed, nearest, ngettext, set_locale
from bot.services import channels, languages

_CHANNELS_NAMED = 5


async def why_not_public(interaction: Interaction) -> str | None:
    """A sentence on why cards must stay private in this channel, or None if they need not."""
    if interaction.guild_id is None:
        return None
    if reason := why_locked_out(interaction):
        return reason
    if not _may_post(interaction):
        return _("You are not allowed to post with apps in this channel.")
    allowed = await channels.allowed_channels(interaction.client.ctx, interaction.guild_id)
    here = {interaction.channel_id}
    if isinstance(interaction.channel, discord.Thread):
        here.add(interaction.channel.parent_id)
    if not allowed or here.intersection(allowed):
        return None
    names = [f"<#{channel_id}>" for channel_id in allowed[:_CHANNELS_NAMED]]
    if len(allowed) > _CHANNELS_NAMED:
        names.append(_("a few others"))
    return _("This server keeps public cards to {channels}.", channels=listed(names))


def why_locked_out(interaction: Interaction) -> str | None:
    """A sentence if the thread is locked, which permissions do not show. Otherwise None."""
    locked = isinstance(interaction.channel, discord.Thread) and interaction.channel.locked
    if locked and not interaction.app_permissions.manage_threads:
        return _("This thread is locked.")
    return None


async def claim_share(interaction: Interaction) -> None:
    """Count a share, and switch to the server's language. Call it before making the card.

    Raises `UserError` if cards must stay private here, or the person shares too often.
    """
    if reason := await why_not_public(interaction):
        raise UserError(_("{reason} Share it from another channel.", reason=reason))
    now = interaction.client.ctx.now().timestamp()
    if wait := interaction.client.shares.update_rate_limit(interaction.user.id, now):
        raise UserError(
            ngettext(
                "You have shared a lot just now. Try again in {count} second.",
                "You have shared a lot just now. Try again in {count} seconds.",
                math.ceil(wait),
            )
        )
    set_locale(await server_language(interaction))


async def server_language(interaction: Interaction) -> str:
    """The server's language or, outside a server, the person's own."""
    if interaction.guild_id is None or interaction.guild_locale is None:
        return nearest(interaction.locale.value)
    ctx, in_discord = interaction.client.ctx, interaction.guild_locale.value
    return (await languages.setting(ctx, interaction.guild_id, in_discord)).language


async def note_language(interaction: Interaction) -> None:
    """Store the server's locale for queued posts, which have no interaction to read it from."""
    await server_language(interaction)


def claim_game_card(interaction: Interaction) -> bool:
    """Count a public game or duel card. False if this person has posted too many just now."""
    now = interaction.client.ctx.now().timestamp()
    return not interaction.client.game_cards.update_rate_limit(interaction.user.id, now)


def only_user_installed(interaction: Interaction) -> bool:
    """Whether the bot is here only through a user install, so its own token has no access."""
    # Not `is_user_integration`, which is false when anyone but the installer clicks.
    if interaction.guild_id is None:
        return interaction.context.private_channel
    is_member = interaction.client.get_guild(interaction.guild_id) is not None
    return not (is_member or interaction.is_guild_integration())


def has_access(interaction: Interaction) -> bool:
    """Whether the bot's own token is known to work here. It can answer in many more places."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    channel, may = interaction.channel, interaction.app_permissions
    if guild is None or not may.view_channel:
        return False
    if isinstance(channel, discord.Thread) and channel.is_private():
        # A thread has its parent's permissions, but the bot sees only those that it has joined.
        return guild.get_thread(channel.id) is not None
    return may.connect or not is_voice_chat(interaction)


def is_voice_chat(interaction: Interaction) -> bool:
    return isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel)


def _may_post(interaction: Interaction) -> bool:
    """Anyone who can see a button can press it, even in a channel where they cannot post."""
    may = interaction.permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    return (
        (may.send_messages_in_threads if in_thread else may.send_messages)
        and may.use_application_commands
        and (may.use_external_apps or not only_user_installed(interaction))
    )
