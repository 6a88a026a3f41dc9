"""The cards of `/rps-admin`. They are private, so only the admin who ran it sees them."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ChannelType, ui

from bot.chat.actions import Action
from bot.chat.cards import LOST, NEUTRAL, Button, Card, Menu, Row, button, form, lines, menu
from bot.i18n import _, languages, listed
from bot.services.languages import Setting

CONFINE = Action[int]("channels")
ALLOW_ALL = Action[int]("channels-all")
SET_LANGUAGE = Action[int]("server-language")
ASK_TO_ERASE = Action[()]("server-erase-ask")
ERASE = Action[()]("server-erase")
KEEP = Action[()]("server-keep")
SETUP_AGAIN = Action[()]("setup-again")
SETUP_CHANNELS = Action[()]("channels-setup")
SETUP_LANGUAGE = Action[()]("server-language-setup")
START = Action[str, int]("setup-start")
"""Start `DAILY` or `WEEKLY` in the channel with this id, or retry it there. 0 means here."""
STOP_DAILY = Action[()]("setup-stop-daily")
ASK_TO_STOP_WEEKLY = Action[int]("setup-ask-stop-weekly")
STOP_WEEKLY = Action[int]("setup-stop-weekly")

DAILY, WEEKLY = "daily", "weekly"

AS_IN_DISCORD = "discord"
CONFIRMATION = "erase"
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice]


class Running(NamedTuple):
    """The channel in which the daily post or a weekly tournament is on."""

    channel_id: int
    problem: str | None
    quiet: bool


def setup(
    daily: Running | None,
    weekly: Sequence[Running],
    weekly_deleted: bool,
    channel_id: int,
    allowed: Sequence[int],
    setting: Setting,
) -> Card:
    """The buttons act on the first of `weekly`. `weekly_deleted` means one lost its channel."""
    daily_pitch = _("A new puzzle each day, with yesterday's best players. It pings no one.")
    weekly_pitch = _("Five opponents to beat each week, and a podium at the end.")
    daily_buttons: Row = [button(_("Post it here"), START(DAILY, 0), "primary")]
    weekly_buttons: Row = [button(_("Start it here"), START(WEEKLY, 0), "primary")]
    if daily:
        move = button(_("Move it here"), START(DAILY, 0))
        daily_buttons = [_on_or_retry(DAILY, daily), button(_("Stop posting"), STOP_DAILY())]
        daily_buttons.append(move if daily.channel_id != channel_id else None)
    if weekly:
        stop = button(_("Stop…"), ASK_TO_STOP_WEEKLY(weekly[0].channel_id))
        weekly_buttons = [_on_or_retry(WEEKLY, weekly[0]), stop]
        if weekly[0].problem and weekly[0].channel_id != channel_id:
            weekly_buttons.append(button(_("Start it here"), START(WEEKLY, 0)))
    return Card(
        "### " + _("Set up this server"),
        lines(
            "📅 " + _("**Daily post**"), _state(daily) if daily else _("Off"), f"-# {daily_pitch}"
        ),
        daily_buttons,
        lines(
            "🏆 " + _("**Weekly tournament**"),
            lines(*map(_state, weekly)) or _("Off"),
            "⚠️ " + _("A tournament stopped because its channel was deleted.")
            if weekly_deleted
            else None,
            f"-# {weekly_pitch}",
        ),
        weekly_buttons,
        "💬 " + _where_public(allowed),
        _channel_menu(SETUP_CHANNELS(), allowed),
        "🌍 " + _language_now(setting),
        _language_menu(SETUP_LANGUAGE()),
        "-# " + _("`/tournament-admin schedule` sets the tournament's day and time."),
        colour=LOST if any(each and each.problem for each in (daily, *weekly)) else NEUTRAL,
    )


def stop_weekly_warning(channel_id: int) -> Card:
    warning = _(
        "This week in {channel} ends now, with the scores so far. Past results stay.",
        channel=f"<#{channel_id}>",
    )
    return Card(
        lines("### " + _("Stop the weekly tournament?"), warning),
        [
            button(_("Stop it"), STOP_WEEKLY(channel_id), "danger"),
            button(_("Cancel"), SETUP_AGAIN()),
        ],
    )


def public_channels(guild_id: int, allowed: Sequence[int]) -> Card:
    note = _(
        "In other channels, games are private, and duels and Share are off. "
        "The daily post and tournaments stay where you started them."
    )
    return Card(
        lines("### " + _("Public games"), _where_public(allowed), "-# " + note),
        _channel_menu(CONFINE(guild_id), allowed),
        [button(_("Allow every channel"), ALLOW_ALL(guild_id)) if allowed else None],
    )


def server_language(guild_id: int, setting: Setting) -> Card:
    source = None if setting.chosen else _("That follows this server's language in Discord.")
    note = _("Private cards and people's own games follow each person's Discord language.")
    return Card(
        lines("### " + _("Language"), _language_now(setting), source, "-# " + note),
        _language_menu(SET_LANGUAGE(guild_id)),
    )


def erase_warning(losses: Sequence[str]) -> Card:
    lost = (f"- {each}" for each in losses)
    kept = _(
        "People keep their own games and duels, and messages about them stay in the channels. "
        "To save results first, run `/tournament-admin export`, and ask teachers to run "
        "`/live data`."
    )
    return Card(
        lines("### " + _("Erase this server's data?"), _("All of this goes:"), *lost),
        lines(_("**This cannot be undone.**"), "-# " + kept),
        [button(_("Erase…"), ASK_TO_ERASE(), "danger"), button(_("Cancel"), KEEP())],
    )


def erase_form() -> ui.Modal:
    prompt = _('Type "{word}" to confirm', word=CONFIRMATION)
    field = ui.Label[ui.Modal](text=prompt, component=ui.TextInput(custom_id="word"))
    return form(_("Erase this server's data"), ERASE(), field)


def _state(running: Running) -> str:
    return lines(
        _("On in {channel}", channel=f"<#{running.channel_id}>"),
        running.problem and f"⚠️ {running.problem}",
        "💤 " + _("No one has played lately. Posts return when someone does.")
        if running.quiet
        else None,
    )


def _on_or_retry(what: str, running: Running) -> Button:
    """It takes the place of the button that starts, so that a double tap cannot stop it again."""
    again = START(what, running.channel_id)
    if running.problem:
        return button(_("Try again"), again)
    return button(_("On"), again, emoji="✅", disabled=True)


def _where_public(allowed: Sequence[int]) -> str:
    if not allowed:
        return _("Games, duels and shared cards are public in every channel.")
    return _(
        "Games, duels and shared cards are public in {channels}, threads included.",
        channels=listed(f"<#{channel_id}>" for channel_id in allowed),
    )


def _channel_menu(action_id: str, allowed: Sequence[int]) -> Menu:
    return ui.ChannelSelect(
        custom_id=action_id,
        placeholder=_("Choose the channels"),
        channel_types=_CHANNEL_TYPES,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(channel_id) for channel_id in allowed],
    )


def _language_now(setting: Setting) -> str:
    return _("Posts for everyone are in **{language}**.", language=languages()[setting.language])


def _language_menu(action_id: str) -> Menu:
    options = {**languages(), AS_IN_DISCORD: _("Follow this server's language in Discord")}
    return menu(_("Choose a language"), action_id, ((*each, None) for each in options.items()))
