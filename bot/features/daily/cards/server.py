"""The daily post, and the card on which someone agrees to be named on it."""

from datetime import date

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Picture, button, lines, plain
from bot.chat.links import DAILY, LEADERBOARD, NAMING
from bot.chat.rankings import and_others, name_of
from bot.core.gauntlet import HABITS
from bot.features.daily.cards.play import title
from bot.features.daily.pictures import banner
from bot.features.daily.rules.calendar import puzzle_for
from bot.features.daily.service.posts import Yesterday
from bot.i18n import _, ngettext
from bot.services.rankings import Line

POST = Action[str]("daily-post")
"""Play today's puzzle. It holds the post's date, by which the outbox finds the post."""
SHOW_NAME = Action[bool]("board-name")

_MEDALS = ("👑", "🥈", "🥉")
_NAMES_IN_A_TIE = 5


def post_card(day: date, yesterday: Yesterday) -> Card:
    """It leaves out the hint, so that no one can work on the puzzle before their attempt."""
    character = puzzle_for(day).character
    caption, opponent = _("Today's opponent"), _(HABITS[character].title)
    unnamed = any(line.name is None for line in yesterday.best)
    streak = ngettext("Server streak: {count} day", "Server streak: {count} days", yesterday.streak)
    return Card(
        f"### {title(day)}",
        Picture(banner(character, caption, opponent), f"{caption}: {opponent}"),
        _("It has a secret habit. Can you spot it in 20 rounds?"),
        _best(yesterday),
        f"🔥 {streak}" if yesterday.streak else "-# " + _("Play today to start a server streak."),
        [button(_("Play"), POST(day.isoformat()), "primary"), _leaderboard()],
        [button(_("Show my name"), NAMING()) if unnamed else None],
    )


def naming_card(name: str, agreed: bool) -> Card:
    if agreed:
        news = _("This server's daily post and boards show you as **{name}**.", name=plain(name))
        undo = button(_("Remove my name"), SHOW_NAME(False))
        # The second row, so that a double tap on "Yes" cannot undo it.
        return Card(news, [button(_("Today's puzzle"), DAILY(), "primary"), _leaderboard()], [undo])
    terms = _(
        "Everyone in this server will see **{name}** beside your daily puzzle scores and your "
        "ladder stars. Until then, you are anonymous.",
        name=plain(name),
    )
    undo_note = "-# " + _("You can remove it again in `/leaderboard`.")
    return Card(
        lines("### " + _("Show your name?"), terms, undo_note),
        [button(_("Yes, show it"), SHOW_NAME(True), "primary")],
    )


def _best(yesterday: Yesterday) -> str | None:
    if not yesterday.players:
        return None
    places = ([line for line in yesterday.best if line.place == n] for n in (1, 2, 3))
    return lines(
        ngettext(
            "**Yesterday: {count} player**", "**Yesterday: {count} players**", yesterday.players
        ),
        *(
            f"{m} **{tie[0].score}** {_names(tie)}"
            for m, tie in zip(_MEDALS, places, strict=True)
            if tie
        ),
    )


def _names(tie: list[Line]) -> str:
    named = [line for line in tie if line.name is not None][:_NAMES_IN_A_TIE] or tie[:1]
    return and_others([*map(name_of, named)], len(tie))


def _leaderboard() -> Button:
    return button(_("Leaderboard"), LEADERBOARD())
