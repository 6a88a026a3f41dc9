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
            "I save your Discord id, your games and your settings. I save your name for "
            "tournaments, duels and live events, or if you choose to show it. I cannot read your "
            "messages."
        ),
        _("`/privacy export` sends you all of it, and `/privacy delete` deletes it."),
        None if links else "-# " + _("This bot's host has not linked a privacy policy."),
    )
    return Card(words, links)


def exported(part: ExportPart, links: Row) -> Card:
    words = lines(
        "### " + _("Your data"),
        _("The `.json` file has everything. The `.csv` file opens your rounds in a spreadsheet."),
        "-# " + _("The secrets of unfinished games are left out, so no peeking."),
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
        "Games already posted in a channel stay there. You lose any duel that you are playing. "
        "You get no second try at today's puzzle, a tournament or a rated duel."
    )
    heading = "### " + _("Delete all your data?")
    return Card(
        lines(heading, _("All of this goes, in every server:"), *lost),
        lines(_("**This cannot be undone.**"), "-# " + note),
        [button(_("Delete everything"), DELETE(), "danger"), button(_("Cancel"), KEEP())],
        [button(_("Download it first"), EXPORT())],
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
        _("Old messages about your games, duels and live events keep your name."),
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
