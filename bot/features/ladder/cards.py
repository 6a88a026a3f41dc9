"""The ladder's cards: the overview, a rung's rounds, and the result with its stars."""

from bot.chat.actions import Action
from bot.chat.cards import NEUTRAL, WON, Button, Card, Picture, button, lines, menu
from bot.chat.links import DAILY, LADDER, LESSON, VERIFY
from bot.core.gauntlet import HABITS
from bot.features.ladder.pictures import ladder_picture
from bot.features.ladder.rules import RUNGS, Rung, next_rung, rung_after
from bot.features.ladder.service import Progress, Result
from bot.i18n import _, ngettext, signed
from bot.screens import rounds
from bot.screens.pictures.board import Seat
from bot.screens.words.verdicts import verdict_in_words
from bot.services.matches import Match

PICK = Action[()]("ladder-pick")
START = Action[str]("rung")
RESUME = Action[int]("rung-resume")
THROW = Action[int, int, int]("rung-throw")


def ladder_card(progress: Progress, picked: Rung | None, *, charts: bool) -> Card:
    """The overview. It describes the rung that was picked, or else the suggested next one."""
    wanted = next_rung(progress.best)
    rung = picked or wanted or [*RUNGS.values()][-1]
    best = progress.best.get(rung.name)
    play = button(_("Play"), START(rung.name), "primary")
    if open_id := progress.unfinished.get(rung.name):
        play = button(_("Resume"), RESUME(open_id), "primary")
    options = [
        (each.name, f"{_stars(progress.stars(each))} {_title(each)}", None)
        for each in RUNGS.values()
    ]
    return Card(
        lines("### " + _("The ladder"), None if wanted else "🏆 " + _("You have every star.")),
        _picture(progress, rung) if charts else _total(progress),
        lines(
            f"**{_title(rung)}**",
            "💡 " + _(rung.trick),
            "-# " + _("Stars, by wins minus losses:"),
            f"-# {_targets(rung)}",
            None if best is None else "-# " + _("Your best: {score}", score=signed(best)),
        ),
        [play, _lesson(rung)],
        menu(_("Pick another rung"), PICK(), options),
    )


def round_card(match: Match) -> Card:
    rung = RUNGS[match.opponent]
    is_habit = rung.name in HABITS
    return rounds.round_card(
        match,
        # A habit's odds would give its rule away.
        rounds.match_board(match, Seat(_(rung.title), rung.name), odds=not is_habit),
        rounds.move_ids(THROW, match),
        intro=lines(
            "💡 " + _(rung.trick),
            "-# " + _("It keeps its habit three times in four.") if is_habit else None,
        ),
        footer=lines(
            "-# " + _("Wins minus losses: {score}", score=signed(match.tally.net)),
            f"-# {_targets(rung)}",
        ),
        buttons=[_lesson(rung), button(_("Verify"), VERIFY(match.id))],
    )


def result_card(result: Result) -> Card:
    match, progress = result.match, result.progress
    rung, net = RUNGS[match.opponent], match.tally.net
    stars = rung.stars(net)
    onward = rung_after(rung, progress.best) if progress.stars(rung) else None
    first = button(_("Today's puzzle"), DAILY(), "primary") if stars == 3 else None
    if onward:
        first = button(_("Next rung"), START(onward.name), "primary")
    again = button(_("Try again"), START(rung.name), "secondary" if first else "primary")
    return Card(
        lines(
            f"### {'⭐' * stars or _stars(0)} " + _("You scored {score}", score=signed(net)),
            f"-# {_title(rung)}",
            _progress_text(rung, net, progress),
        ),
        rounds.match_board(match, Seat(_(rung.title), rung.name)),
        verdict_in_words(match.verdict),
        None if stars else "💡 " + _(rung.trick),
        [first, again if stars < 3 else None, None if stars else _lesson(rung)],
        [button(_("Ladder"), LADDER()), button(_("Verify"), VERIFY(match.id))],
        colour=WON if stars else NEUTRAL,
    )


def game_over_card() -> Card:
    return rounds.nothing_to_resume(button(_("Ladder"), LADDER(), "primary"))


def _progress_text(rung: Rung, net: int, progress: Progress) -> str:
    if progress.total == progress.possible:
        return "🏆 " + _("You have every star.")
    best = progress.best[rung.name]
    beyond = [threshold for threshold in rung.thresholds if threshold > best]
    target = _("The next star is at {score}.", score=signed(beyond[0])) if beyond else None
    record = _("Your best, {score}, still stands.", score=signed(best))
    return lines(target, record if rung.stars(best) > rung.stars(net) else None, _total(progress))


def _picture(progress: Progress, rung: Rung) -> Picture:
    stars = {name: progress.stars(each) for name, each in RUNGS.items()}
    each = (f"{_title(RUNGS[name])}: {count}." for name, count in stars.items())
    return Picture(ladder_picture(stars, rung.name), " ".join((_total(progress), *each)))


def _total(progress: Progress) -> str:
    return ngettext(
        "You have {stars} of {count} star.",
        "You have {stars} of {count} stars.",
        progress.possible,
        stars=progress.total,
    )


def _title(rung: Rung) -> str:
    return _("Rung {number}: {name}", number=[*RUNGS].index(rung.name) + 1, name=_(rung.title))


def _stars(count: int) -> str:
    return ("★" * count).ljust(3, "☆")


def _targets(rung: Rung) -> str:
    return " · ".join(f"{'★' * n} {signed(net)}" for n, net in enumerate(rung.thresholds, 1))


def _lesson(rung: Rung) -> Button:
    return button(_("Lesson"), LESSON(rung.topic))
