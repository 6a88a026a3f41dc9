"""Cards for admins: the state of a server's tournaments, and how to fix failures to post."""

import discord

from bot.chat.actions import Action
from bot.chat.cards import LOST, NEUTRAL, Button, Card, button, lines, timestamp
from bot.features.tournaments.cards.parts import STANDINGS, closes, play_button, role_mention, title
from bot.features.tournaments.rules.schedule import Schedule
from bot.features.tournaments.service.admin import ChannelStatus
from bot.features.tournaments.tables import Tournament
from bot.i18n import N_, _, listed, ngettext
from bot.i18n.times import clock_time
from bot.i18n.weekdays import WEEKDAYS
from bot.services.outbox import Failure, Trouble

RESUME = Action[()]("tournament-resume")
STOP_PINGING = Action[()]("tournament-no-ping")
PUT_BACK = Action[int, int]("entry-put-back")

_CAUSES_AND_FIXES = {
    Failure.TEMPORARY: (
        N_("A post failed {when}: Discord could not be reached, or I was busy."),
        N_("There is nothing to do: I keep trying."),
    ),
    Failure.CHANNEL_GONE: (
        N_("A post failed {when}: the channel was deleted."),
        N_(
            "Run `/tournament-admin schedule` in another. The results are in `/tournament history`."
        ),
    ),
    Failure.NO_ACCESS: (
        N_(
            "A post failed {when}: I could not see the channel or its history, or was not in the "
            "server."
        ),
        N_(
            "Give me View Channel and Read Message History or, in a private thread, mention me "
            "there; then press Resume on this card in that channel."
        ),
    ),
    Failure.NO_PERMISSION: (
        N_("A post failed {when}: I lacked a permission."),
        N_(
            "Give me Send Messages, Attach Files and Read Message History, then press Resume on "
            "this card in that channel."
        ),
    ),
    Failure.THREAD_CLOSED: (
        N_("A post failed {when}: the thread was closed or locked."),
        N_("Reopen it, then press Resume on this card in that channel."),
    ),
    Failure.AUTOMOD: (
        N_("A post failed {when}: this server's AutoMod blocked it."),
        N_(
            "Exempt my role or the channel from that rule, then press Resume on this card in that "
            "channel."
        ),
    ),
    Failure.UNEXPLAINED: (
        N_("A post failed {when}: Discord refused it and gave no reason."),
        N_("Check the channel's settings, then press Resume on this card in that channel."),
    ),
    Failure.REFUSED: (
        N_("A post failed {when}: Discord refused it."),
        N_("Check the channel's settings, then press Resume on this card in that channel."),
    ),
}


def scheduled_card(
    made: ChannelStatus, unpingable: discord.Role | None, why_private: str | None
) -> Card:
    """`unpingable` is a role that the bot cannot ping. `why_private` says why games are private."""
    return Card(
        "### " + _("Weekly tournaments are on"),
        _describe(made),
        _ping_warning(unpingable) if unpingable else None,
        _privacy_warning(why_private),
        "-# " + _("To change one thing, run this again with only that option."),
        _buttons(made),
    )


def one_off_card(
    opened: Tournament, unpingable: discord.Role | None, why_private: str | None
) -> Card:
    return Card(
        lines("### " + _("The tournament is open"), _("It closes {when}.", when=closes(opened))),
        _ping_warning(unpingable) if unpingable else None,
        _privacy_warning(why_private),
        "-# " + _("A one-off does not count towards the season."),
        [play_button()],
    )


def status_card(statuses: list[ChannelStatus], channel_id: int, missing: list[str]) -> Card:
    here = next((status for status in statuses if status.channel_id == channel_id), None)
    lacking = _("I am missing **{permissions}** in this channel.", permissions=listed(missing))
    return Card(
        "### " + _("Tournaments in this server"),
        None if here else _("This channel has none. Start them with `/tournament-admin schedule`."),
        *map(_describe, statuses),
        f"⚠️ {lacking}" if missing else None,
        _buttons(here) if here else None,
        colour=LOST if any(status.paused for status in statuses) else NEUTRAL,
    )


def next_week(opened: Tournament, uncounted: int) -> str:
    news = _("Week {n} is open, and closes {when}.", n=opened.week, when=closes(opened))
    return lines(news, _season_warning(opened, uncounted))


def closed_card(closed: Tournament, then: str | None) -> Card:
    heading = "### " + _("{title} is closed", title=title(closed))
    if not closed.entrants:
        return Card(lines(heading, _("No one entered, so there are no results.")), then)
    results = ngettext(
        "It had {count} player. The results will be posted here.",
        "It had {count} players. The results will be posted here.",
        closed.entrants,
    )
    standings = button(_("Standings"), STANDINGS(closed.id), "primary")
    return Card(lines(heading, results), then, [standings])


def removed_card(running: Tournament, player_id: int) -> Card:
    return Card(
        _("{who} is out of this tournament, and can enter the next.", who=f"<@{player_id}>"),
        [button(_("Put back"), PUT_BACK(running.id, player_id))],
    )


def _buttons(status: ChannelStatus) -> list[Button | None]:
    return [
        button(_("Resume"), RESUME(), "primary") if status.paused else None,
        play_button() if status.open and not status.paused else None,
        button(_("Ping no one"), STOP_PINGING()) if status.role_id else None,
    ]


def _describe(status: ChannelStatus) -> str:
    channel, running, entrants = f"<#{status.channel_id}>", status.open, status.entrants
    role = status.role_id and role_mention(status.role_id, status.guild_id)
    notes = (
        entrants and ngettext("{count} player so far", "{count} players so far", entrants),
        status.schedule and _every(status.schedule),
        role and _("Pings {role}", role=role),
        status.quiet and _("Quiet after two empty weeks, until someone plays"),
    )
    return lines(
        f"{channel} · " + _("**paused**") if status.paused else channel,
        _("**{name}** closes {at}.", name=title(running), at=closes(running)) if running else None,
        *(f"-# {note}" for note in notes if note),
        _season_warning(running, status.uncounted) if running else None,
        _trouble(status.trouble, status.results_waiting) if status.trouble else None,
    )


def _every(schedule: Schedule) -> str:
    day, time = _(WEEKDAYS[schedule.weekday]), clock_time(schedule.local_time)
    zone = schedule.zone.replace("_", " ")
    return _("Every {day} at {time}, {zone}", day=day, time=time, zone=zone)


def _trouble(trouble: Trouble, waiting: int) -> str:
    cause, fix = _CAUSES_AND_FIXES[trouble.failure]
    failure = _(cause, when=timestamp(trouble.failed_at, "R"))
    if not trouble.ongoing and trouble.failure is not Failure.CHANNEL_GONE:
        return f"-# {failure} " + _("That is over now.")
    if not trouble.paused and trouble.failure not in (Failure.TEMPORARY, Failure.CHANNEL_GONE):
        fix = N_("I am trying again. `/tournament-admin status` will show how that went.")
    kept = ngettext("{count} result is kept safe", "{count} results are kept safe", waiting)
    return lines(f"⚠️ {failure} {_(fix)}", f"-# {kept}" if waiting else None)


def _season_warning(week: Tournament, uncounted: int) -> str | None:
    warning = ngettext(
        "Week {n} will not count towards the season for {count} player, who already has an "
        "entry for that calendar week.",
        "Week {n} will not count towards the season for {count} players, who already have an "
        "entry for that calendar week.",
        uncounted,
        n=week.week,
    )
    return f"⚠️ {warning}" if uncounted else None


def _ping_warning(role: discord.Role) -> str:
    if role.is_default():
        fix = _("To mend that, give me the Mention Everyone permission here.")
    else:
        fix = _(
            "To mend that, let anyone mention that role, or give me the Mention Everyone "
            "permission here."
        )
    fault = _("I can't ping {role} yet.", role=role_mention(role.id, role.guild.id))
    return f"⚠️ {fault} {fix}"


def _privacy_warning(reason: str | None) -> str | None:
    return reason and f"⚠️ {reason} " + _("Tournament posts will appear here all the same.")
