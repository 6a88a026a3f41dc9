"""A line each for the daily puzzle, the ladder and duels, once they have been played."""

from bot.chat.cards import Row, button, lines
from bot.chat.links import DAILY, LADDER
from bot.features.duels.service.ratings import DuelRecord
from bot.features.stats.service import OtherModes
from bot.i18n import N_, _, ngettext, number


def solo(modes: OtherModes) -> str:
    found = []
    if modes.puzzles and modes.puzzles.finished:
        current, longest, finished = modes.puzzles
        found += [
            "🔥 "
            + ngettext("**Daily streak:** {count} day", "**Daily streak:** {count} days", current),
            "-# "
            + ngettext(
                "{count} puzzle finished, longest streak {longest}",
                "{count} puzzles finished, longest streak {longest}",
                finished,
                longest=number(longest),
            ),
        ]
    if modes.progress and modes.progress.best:
        stars = ngettext(
            "**Ladder:** {stars} of {count} star",
            "**Ladder:** {stars} of {count} stars",
            modes.progress.possible,
            stars=modes.progress.total,
        )
        found.append(f"⭐ {stars}")
    return lines(*found)


def buttons(modes: OtherModes) -> Row:
    return [
        button(_("Today's puzzle"), DAILY()) if modes.puzzles and modes.puzzles.finished else None,
        button(_("Ladder"), LADDER()) if modes.progress and modes.progress.best else None,
    ]


def duels(record: DuelRecord | None) -> str | None:
    if not record or not record.wins + record.losses:
        return None
    wins, losses, rating = record
    words = _("**Duels:** won {won}, lost {lost}.", won=number(wins), lost=number(losses))
    if not rating:
        return words
    rated = N_("Rated {at} (provisional) here.") if rating.provisional else N_("Rated {at} here.")
    return f"{words} {_(rated, at=rating.value)}"
