"""`/tournament-admin`: schedule, once, status, close, stop and remove.

Its buttons are on private cards, so only someone allowed the command can reach them.
"""

from datetime import timedelta

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Action, Buttons
from bot.chat.audience import why_not_public
from bot.chat.cards import Card, button, lines
from bot.chat.feature import Commands
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.core.wording import counted
from bot.features.tournaments.commands import status
from bot.features.tournaments.commands.links import PLAY, STANDINGS
from bot.features.tournaments.commands.posts import closes
from bot.features.tournaments.commands.server import missing_permissions, role_mention, where
from bot.features.tournaments.rules.schedule import WEEKDAYS
from bot.features.tournaments.rules.times import parse_time_and_zone
from bot.features.tournaments.rules.zones import suggest_zones
from bot.features.tournaments.service import admin
from bot.features.tournaments.service.tournament import Tournament
from bot.i18n import listed

BUTTONS = Buttons()

_PUT_BACK = Action[int, int]("entry-put-back")
_MOST_SUGGESTIONS = 25


@app_commands.command(name="schedule", description="Run a tournament here every week")
@app_commands.choices(day=[app_commands.Choice(name=day, value=day) for day in WEEKDAYS])
@app_commands.describe(
    day="The day when each week closes and the next opens (at first Sunday)",
    time="The time on that day, such as 18:00 or 6pm (at first 18:00)",
    timezone="A city or zone, such as London or UTC+5:30 (at first UTC)",
    role="A role to ping at each opening and reminder (at first no one)",
)
async def _schedule(
    interaction: Interaction,
    day: str | None = None,
    time: str | None = None,
    timezone: str | None = None,
    role: discord.Role | None = None,
) -> None:
    guild_id, channel_id = where(interaction)
    _check_permissions(interaction)
    local_time, zone = parse_time_and_zone(time, timezone)
    made = await admin.schedule(
        interaction.client.ctx,
        guild_id,
        channel_id,
        weekday=WEEKDAYS.index(day) if day else None,
        local_time=local_time,
        zone=zone,
        role_id=role.id if role else None,
    )
    card = Card(
        "### Weekly tournaments are on",
        status.describe(made, guild_id),
        _ping_warning(interaction, role) if role else None,
        await _confinement_warning(interaction),
        "-# To change one thing, run this again with only that option.",
        status.status_buttons(made),
    )
    await replies.send(interaction, card)


@_schedule.autocomplete("timezone")
async def _suggest_zones(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    zones = suggest_zones(typed)[:_MOST_SUGGESTIONS]
    return [app_commands.Choice(name=zone.replace("_", " "), value=zone) for zone in zones]


@app_commands.command(name="once", description="Run one short tournament, for a class or an event")
@app_commands.describe(minutes="How long it stays open, 5 to 1440; playing takes about 10")
async def _once(interaction: Interaction, minutes: app_commands.Range[int, 5, 1440]) -> None:
    _check_permissions(interaction)
    length = timedelta(minutes=minutes)
    opened = await admin.once(interaction.client.ctx, *where(interaction), length)
    card = Card(
        lines("### The tournament is open", f"It closes {closes(opened)}."),
        await _confinement_warning(interaction),
        "-# A one-off does not count towards the season.",
        [button("Play", PLAY(), "primary")],
    )
    await replies.send(interaction, card)


@app_commands.command(name="status", description="See the schedule, and mend any failure to post")
async def _status(interaction: Interaction) -> None:
    await replies.send(interaction, await status.status_card(interaction))


@app_commands.command(name="close", description="End this week now; the next opens at once")
async def _close(interaction: Interaction) -> None:
    _, channel_id = where(interaction)
    closed, opened = await admin.close(interaction.client.ctx, channel_id)
    following = f"{opened.title} is open, and closes {closes(opened)}." if opened else None
    await replies.send(interaction, _closed_card(closed, following))


@app_commands.command(name="stop", description="End this week now, and the schedule with it")
async def _stop(interaction: Interaction) -> None:
    _, channel_id = where(interaction)
    closed = await admin.stop(interaction.client.ctx, channel_id)
    news = "No more will open here. Past results and the season stay."
    await replies.send(interaction, _closed_card(closed, news) if closed else Card(news))


@app_commands.command(name="remove", description="Take someone's entry out of this tournament")
@app_commands.describe(user="Whose entry; they cannot enter again until the next tournament")
async def _remove(interaction: Interaction, user: discord.User) -> None:
    _, channel_id = where(interaction)
    running = await admin.set_removed(interaction.client.ctx, channel_id, user.id, True)
    card = Card(
        f"{user.mention} is out of this tournament, and can enter the next.",
        [button("Put back", _PUT_BACK(running.id, user.id))],
    )
    await replies.send(interaction, card)


SUBCOMMANDS: Commands = (_schedule, _once, _status, _close, _stop, _remove)


@BUTTONS.on(_PUT_BACK)
async def _on_put_back(interaction: Interaction, tournament_id: int, player_id: int) -> None:
    _, channel_id = where(interaction)
    await admin.set_removed(interaction.client.ctx, channel_id, player_id, False, tournament_id)
    await replies.edit(interaction, Card(f"<@{player_id}> is back in, just as they left off."))


@BUTTONS.on(status.RESUME)
async def _on_resume(interaction: Interaction) -> None:
    _check_permissions(interaction)
    await admin.resume(interaction.client.ctx, where(interaction)[1])
    await replies.edit(interaction, await status.status_card(interaction))


@BUTTONS.on(status.STOP_PINGING)
async def _on_stop_pinging(interaction: Interaction) -> None:
    await admin.stop_pinging(interaction.client.ctx, where(interaction)[1])
    await replies.edit(interaction, await status.status_card(interaction))


def _closed_card(closed: Tournament, then: str | None) -> Card:
    if closed.entrants:
        results = f"It had {counted(closed.entrants, 'player')}. The results will be posted here."
    else:
        results = "No one entered, so there are no results."
    return Card(
        lines(f"### {closed.title} is closed", results),
        then,
        [button("Standings", STANDINGS(closed.id), "primary") if closed.entrants else None],
    )


def _check_permissions(interaction: Interaction) -> None:
    if missing := missing_permissions(interaction):
        raise UserError(
            f"I can't post tournaments here without **{listed(missing)}**. Allow that for me in "
            "this channel's settings, then try again."
        )


def _ping_warning(interaction: Interaction, role: discord.Role) -> str | None:
    if (role.mentionable and not role.is_default()) or interaction.app_permissions.mention_everyone:
        return None
    cure = "" if role.is_default() else "let anyone mention that role, or "
    return (
        f"⚠️ I can't ping {role_mention(role.id, role.guild.id)} yet. To mend that, {cure}give me "
        "the Mention Everyone permission here."
    )


async def _confinement_warning(interaction: Interaction) -> str | None:
    reason = await why_not_public(interaction)
    return reason and f"⚠️ {reason} Tournament posts will appear here all the same."
