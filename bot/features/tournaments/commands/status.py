"""The card that tells an admin how a server's tournaments stand, and how to mend them."""

import discord

from bot.chat.actions import Action
from bot.chat.cards import LOST, NEUTRAL, Button, Card, button, lines, timestamp
from bot.chat.interaction import Interaction
from bot.core.wording import counted
from bot.features.tournaments.commands.links import PLAY
from bot.features.tournaments.commands.posts import closes
from bot.features.tournaments.commands.server import missing_permissions, role_mention, where
from bot.features.tournaments.service import admin
from bot.features.tournaments.service.admin import ChannelStatus
from bot.i18n import listed
from bot.services.outbox import Failure

RESUME = Action[()]("tournament-resume")
STOP_PINGING = Action[()]("tournament-no-ping")

_MOST_CHANNELS = 6
_THEN_RESUME = "then press Resume on this card in that channel."
_CAUSES_AND_CURES = {
    Failure.TEMPORARY: (
        "Discord could not be reached, or I was busy",
        "There is nothing to do: I keep trying.",
    ),
    Failure.CHANNEL_GONE: (
        "the channel was deleted",
        "Run `/tournament-admin schedule` in another. The results are in `/tournament history`.",
    ),
    Failure.NO_ACCESS: (
        "I could not see the channel or its history, or was not in the server",
        "Give me View Channel and Read Message History or, in a private thread, mention me there; "
        + _THEN_RESUME,
    ),
    Failure.NO_PERMISSION: (
        "I lacked a permission",
        f"Give me Send Messages, Attach Files and Read Message History, {_THEN_RESUME}",
    ),
    Failure.THREAD_CLOSED: ("the thread was closed or locked", f"Reopen it, {_THEN_RESUME}"),
    Failure.AUTOMOD: (
        "this server's AutoMod blocked it",
        f"Exempt my role or the channel from that rule, {_THEN_RESUME}",
    ),
    Failure.UNEXPLAINED: (
        "Discord refused it and gave no reason",
        f"I try once more. If that fails too, check the channel's settings, {_THEN_RESUME}",
    ),
    Failure.REFUSED: ("Discord refused it", f"Check the channel's settings, {_THEN_RESUME}"),
}


async def status_card(interaction: Interaction) -> Card:
    guild_id, channel_id = where(interaction)
    ctx = interaction.client.ctx
    found = []
    for status in await admin.statuses(ctx, guild_id, channel_id, _MOST_CHANNELS):
        # A quiet channel gets no posts, so none would ever fail there.
        if status.quiet and status.open and await _is_deleted(interaction, status.channel_id):
            await admin.channel_deleted(ctx, status.channel_id)
        else:
            found.append(status)
    here = next((status for status in found if status.channel_id == channel_id), None)
    missing = missing_permissions(interaction)
    return Card(
        "### Tournaments in this server",
        None if here else "This channel has none. Start them with `/tournament-admin schedule`.",
        *(describe(status, guild_id) for status in found),
        f"⚠️ I am missing **{listed(missing)}** in this channel." if missing else None,
        status_buttons(here) if here else None,
        colour=LOST if any(status.paused for status in found) else NEUTRAL,
    )


async def _is_deleted(interaction: Interaction, channel_id: int) -> bool:
    try:
        # An archived thread is missing from the cache too.
        if interaction.client.get_channel(channel_id) is None:
            await interaction.client.fetch_channel(channel_id)
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return False


def status_buttons(status: ChannelStatus) -> list[Button | None]:
    return [
        button("Resume", RESUME(), "primary") if status.paused else None,
        button("Play", PLAY(), "primary") if status.open and not status.paused else None,
        button("Ping no one", STOP_PINGING()) if status.role_id else None,
    ]


def describe(status: ChannelStatus, guild_id: int) -> str:
    running = status.open
    return lines(
        f"<#{status.channel_id}>" + " · **paused**" * status.paused,
        f"**{running.title}** closes {closes(running)}." if running else None,
        f"-# {counted(status.entrants, 'player')} so far" if status.entrants else None,
        f"-# Every {status.schedule}" if status.schedule else None,
        f"-# Pings {role_mention(status.role_id, guild_id)}" if status.role_id else None,
        "-# Quiet after two empty weeks, until someone plays" * status.quiet,
        _trouble(status),
    )


def _trouble(status: ChannelStatus) -> str | None:
    trouble = status.trouble
    if trouble is None:
        return None
    cause, cure = _CAUSES_AND_CURES[trouble.failure]
    failure = f"A post failed {timestamp(trouble.failed_at, 'R')}: {cause}."
    if not trouble.ongoing and trouble.failure is not Failure.CHANNEL_GONE:
        return f"-# {failure} That is over now."
    waiting = counted(status.results_waiting, "result is", "results are")
    return lines(f"⚠️ {failure} {cure}", f"-# {waiting} kept safe" * bool(status.results_waiting))
