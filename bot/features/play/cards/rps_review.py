"""The parts of a finished game's result. `own` is true for its player."""

from bot.chat.actions import Action
from bot.chat.cards import Card, Part, button, lines, timestamp
from bot.chat.links import VERIFY
from bot.core.regret import player_regret
from bot.features.play.cards.finding import finding_lines
from bot.features.play.cards.parts import board, players_line
from bot.features.play.notes import Notes
from bot.i18n import N_, _, number
from bot.screens import rounds
from bot.screens.lookup import screen_for
from bot.screens.words.moves import move_name
from bot.services.matches import Match, Status

WHY = Action[int]("why")

# Each pair is indexed by `own`: first the wording for other readers, then for the player.
_GAVE_UP = N_("They gave up at {score}: a loss"), N_("You gave up at {score}: a loss")
_OUTCOMES = {
    1: (N_("They won {score}"), N_("You won {score}")),
    0: (N_("They drew {score}"), N_("You drew {score}")),
    -1: (N_("They lost {score}"), N_("You lost {score}")),
}
_LOOKED = N_("They looked into its mind."), N_("You looked into its mind.")


def review_card(match: Match, player: str, notes: Notes, own: bool) -> Card:
    return Card(
        lines(result_lines(match, player, own), f"-# {timestamp(match.started_at)}"),
        finding_lines(match, notes.finding) if notes.finding and own else None,
        *game_summary(match, own),
        [button(_("Why?"), WHY(match.id), "primary"), button(_("Verify"), VERIFY(match.id))],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def result_lines(match: Match, player: str, own: bool) -> str:
    """The top of every result card. It always says whether the player used Its mind."""
    headings = _GAVE_UP if match.status is Status.GIVEN_UP else _OUTCOMES[match.outcome]
    heading = _(headings[own], score=score(match))
    return lines(f"### {heading}", players_line(match, player), look_line(match, own))


def score(match: Match) -> str:
    return screen_for(match.game).score(match.hands)


def game_summary(match: Match, own: bool) -> list[Part]:
    """The board, and a line each on regret and Nash play."""
    regret = player_regret(match.rounds)
    hindsight = _("**No regret:** no one move, thrown every round, would have scored more.")
    if regret.amount > 0:
        hindsight = _(
            "**Regret {regret}:** {move} every round would have scored {regret} more.",
            regret=number(regret.amount),
            move=move_name(regret.best_move),
        )
    nash = _("**Nash play** is throwing at random: no one can read it, and it averages a draw.")
    return [
        board(match, own=own),
        lines(f"-# {hindsight}", f"-# {nash}"),
    ]


def look_line(match: Match, own: bool) -> str | None:
    return f"-# {_(_LOOKED[own])}" if match.looked else None
