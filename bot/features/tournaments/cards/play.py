"""The cards of a stage: its rounds, and the result that reveals the opponent's rule."""

from functools import partial

from bot.chat.actions import Action
from bot.chat.cards import Card, Picture, button, lines, timestamp
from bot.chat.links import VERIFY
from bot.core.gauntlet import HABITS, STAGES, habit_share
from bot.core.rps import ROUNDS
from bot.features.tournaments.cards.parts import NEXT_STAGE, STANDINGS, countdown, share_button
from bot.features.tournaments.service.play import Stage
from bot.features.tournaments.tables import Tournament
from bot.i18n import _, ngettext, signed
from bot.screens import rounds
from bot.screens.pictures.board import Seat
from bot.screens.words.verdicts import verdict_in_words
from bot.services.matches import Match

THROW = Action[int, int, int]("stage-throw")
"""Its arguments are the tournament's id, the round (counted across all stages) and the move."""

_MOST_LISTED = 10
# Shares of what a habit was worth. Random throws reach the lower one about 1 time in 25.
_FOUND, _PARTLY_FOUND = 0.6, 1 / 3


def stage_card(stage: Stage) -> Card:
    match, tournament = stage.match, stage.tournament
    if not match.is_open:
        return _result_card(stage)
    habit = HABITS[match.opponent]
    number = (stage.number - 1) * ROUNDS + match.next_round
    return rounds.round_card(
        match,
        _board(match, odds=False),
        partial(THROW, tournament.id, number),
        intro=lines(
            _("Stage {n} of {all}: **{name}**", n=stage.number, all=STAGES, name=_(habit.title)),
            "💡 " + _(habit.description),
            "-# " + _("It sticks to its habit about 3 rounds in 4."),
        ),
        footer=lines(
            "-# " + _("Total {score}", score=signed(stage.total)) + f" · {countdown(tournament)}",
            "-# "
            + _("This one is just for fun: only your first entry each week counts for the season.")
            if tournament.week and not stage.in_season
            else None,
        ),
        buttons=[button(_("Verify"), VERIFY(match.id))],
    )


def elsewhere_card(running: list[Tournament]) -> Card:
    pointers = (
        f"- <#{each.channel_id}>, " + _("closing {when}", when=timestamp(each.closes_at, "R"))
        for each in running[:_MOST_LISTED]
    )
    return Card(lines(_("No tournament is open here. Run `/tournament play` in:"), *pointers))


def _result_card(stage: Stage) -> Card:
    match, total, n = stage.match, signed(stage.total), stage.number
    if n == STAGES:
        so_far = "🏁 " + _("**Total {total}** after all {n} stages.", total=total, n=n)
        onward = button(_("Standings"), STANDINGS(stage.tournament.id), "primary")
    else:
        so_far = _("**Total {total}** after {n} of {all} stages.", total=total, n=n, all=STAGES)
        onward = button(_("Next stage"), NEXT_STAGE(stage.tournament.id), "primary")
    return Card(
        lines("### " + _("Stage {n}: you scored {net}", n=n, net=signed(match.tally.net)), so_far),
        _board(match, odds=True),
        _finding(match),
        verdict_in_words(match.verdict),
        [
            onward,
            share_button(stage.tournament) if n == STAGES else None,
            button(_("Verify"), VERIFY(match.id)),
        ],
        colour=rounds.RESULT_COLOURS[match.tally.outcome],
    )


def _finding(match: Match) -> str:
    """Whether they used the habit. It goes by the opponent's odds, so lucky wins do not count."""
    share = habit_share(match.rounds)
    if share.taken >= _FOUND * share.offered:
        verdict = _("You found its habit.")
    elif share.taken >= _PARTLY_FOUND * share.offered:
        verdict = _("You found part of its habit.")
    else:
        verdict = _("You missed its habit.")
    worth = ngettext(
        "Knowing it from the start was worth about {count} point.",
        "Knowing it from the start was worth about {count} points.",
        round(share.offered),
    )
    return f"**{verdict}** {worth}"


def _board(match: Match, *, odds: bool) -> Picture | str:
    opponent = Seat(_(HABITS[match.opponent].title), match.opponent)
    return rounds.match_board(match, opponent, odds=odds)
