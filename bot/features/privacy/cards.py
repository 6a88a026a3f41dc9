"""The cards of `/privacy`. Each ends with `links`, the host's policy and where to report."""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards import Card, Row, button, downloads, lines
from bot.chat.links import PLAY
from bot.features.privacy.service import ExportPart
from bot.i18n import _

EXPORT = Action[()]("privacy-export")
EXPORT_REST = Action[int, int]("privacy-export-rest")
"""The number of the next part, and the `seq` of the last game that was sent."""
DELETE = Action[()]("privacy-delete")
KEEP = Action[()]("privacy-keep")
HIDE = Action[bool]("privacy-hide")


def policy(links: Row) -> Card:
    words = lines(
        "### " + _("Your privacy"),
        _(
            "The bot stores your Discord id, your games and your choices. For tournaments, duels "
            "and live events it also stores your display name. It cannot read your messages."
        ),
        _("`/privacy export` sends you all of it, and `/privacy delete` deletes it."),
        None if links else "-# " + _("This bot's host has not linked a privacy policy."),
    )
    return Card(words, links)


def exported(part: ExportPart, links: Row) -> Card:
    words = lines(
        "### " + _("Your data"),
        _("The JSON holds everything. The CSV lists your rounds, for a spreadsheet."),
        "-# " + _("What a game in progress keeps secret is left out."),
    )
    rest = part.rest_after and EXPORT_REST(part.number + 1, part.rest_after)
    return Card(
        words if part.number == 1 else _("And more:"),
        *downloads(part.files),
        [button(_("Send the rest"), rest, "primary") if rest else None],
        links,
    )


def delete_warning(losses: Sequence[str], links: Row) -> Card:
    lost = (f"- {each}" for each in losses)
    note = _(
        "Cards already posted stay in their channels. You forfeit any duel that you are "
        "playing, and get no puzzle, tournament attempt or rated duel back."
    )
    heading = "### " + _("Delete all your data?")
    return Card(
        lines(heading, _("All of this goes, in every server:"), *lost),
        lines(_("**This cannot be undone.**"), "-# " + note),
        [button(_("Delete everything"), DELETE(), "danger"), button(_("Cancel"), KEEP())],
        [button(_("Export it first"), EXPORT())],
        links,
    )


def news(words: str, links: Row) -> Card:
    return Card(words, [button(_("Play"), PLAY(""), "primary")], links)


def hidden(links: Row) -> Card:
    note = _(
        "What you play or share in public still shows your name. "
        "To undo this later, run `/privacy hide` again."
    )
    words = lines(
        "### " + _("You are hidden"),
        _("No one else can see your statistics, and you are anonymous on boards and in results."),
        _("Cards of finished games, duels and live events that are already posted keep your name."),
        "-# " + note,
    )
    return Card(words, [button(_("Stop hiding"), HIDE(False))], links)


def visible(links: Row) -> Card:
    seen = _(
        "People can see the statistics of your public games in their server, "
        "and your name on boards and in results."
    )
    words = lines("### " + _("You are visible"), seen)
    return Card(words, [button(_("Hide me"), HIDE(True))], links)
