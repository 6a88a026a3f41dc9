"""The cards of `/rps-admin`. They are private, so only the admin who ran it sees them."""

from collections.abc import Sequence

import discord
from discord import ChannelType, ui

from bot.chat.actions import Action
from bot.chat.cards import Card, button, form, lines, menu
from bot.i18n import _, languages, listed
from bot.services.languages import Setting

CONFINE = Action[int]("channels")
ALLOW_ALL = Action[int]("channels-all")
SET_LANGUAGE = Action[int]("server-language")
ASK_TO_ERASE = Action[()]("server-erase-ask")
ERASE = Action[()]("server-erase")
KEEP = Action[()]("server-keep")

AS_IN_DISCORD = "discord"
CONFIRMATION = "erase"
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice]


def public_channels(guild_id: int, allowed: Sequence[int]) -> Card:
    where = _("Games, duels and shared cards are public in every channel.")
    if allowed:
        where = _(
            "Games, duels and shared cards are public in {channels}, threads included.",
            channels=listed(f"<#{channel_id}>" for channel_id in allowed),
        )
    note = _(
        "Outside the channels that you choose, games are private, and duels and Share are off. "
        "Tournaments post wherever they are scheduled."
    )
    return Card(
        lines("### " + _("Public cards"), where, "-# " + note),
        ui.ChannelSelect(
            custom_id=CONFINE(guild_id),
            placeholder=_("Choose the channels"),
            channel_types=_CHANNEL_TYPES,
            min_values=0,
            max_values=25,
            default_values=[discord.Object(channel_id) for channel_id in allowed],
        ),
        [button(_("Allow every channel"), ALLOW_ALL(guild_id)) if allowed else None],
    )


def server_language(guild_id: int, setting: Setting) -> Card:
    names = languages()
    now = _("Shared cards and timed posts: **{language}**.", language=names[setting.language])
    source = None if setting.chosen else _("That follows this server's language in Discord.")
    note = _("Private cards and people's own games follow each person's Discord language.")
    options = {**names, AS_IN_DISCORD: _("Follow this server's language in Discord")}
    return Card(
        lines("### " + _("Language"), now, source, "-# " + note),
        menu(
            _("Choose a language"),
            SET_LANGUAGE(guild_id),
            ((code, name, None) for code, name in options.items()),
        ),
    )


def erase_warning(losses: Sequence[str]) -> Card:
    lost = (f"- {each}" for each in losses)
    kept = _(
        "People keep their own games and duels, with no link to this server. Cards already "
        "posted stay. To keep results, first run `/tournament-admin export`, and have each "
        "class's host run `/live data`."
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
