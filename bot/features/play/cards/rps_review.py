"""What a finished game says about luck, regret and Nash play. `own` is true for its player."""

from bot.chat.actions import Action
from bot.chat.cards import Card, Part, Picture, button, downloads, lines, timestamp
from bot.chat.links import LESSON_ON_GAME, PLAY, VERIFY
from bot.core import luck
from bot.core.opponents.catalog import OPPONENTS
from bot.core.regret import hedge_bound, opponent_regret, player_regret
from bot.core.rps import MOVES, best_moves, earnings, even_mix, exploitability, move_counts
from bot.core.tells import Finding
from bot.features.play.cards.parts import board, players_line
from bot.features.play.notes import Notes
from bot.features.play.tell_words import evidence_in_words, tell_in_words
from bot.i18n import N_, _, chance, listed, ngettext, number, signed
from bot.screens import rounds
from bot.screens.file_layouts import layout_of
from bot.screens.lookup import screen_for
from bot.screens.words.moves import move_name
from bot.screens.words.verdicts import verdict_in_words
from bot.services.csv_files import csv_files
from bot.services.matches import Match, Status

WHY = Action[int]("why")
SHOW_TELL = Action[int]("show-tell")

# Each pair is indexed by `own`: first the wording for other readers, then for the player.
_GAVE_UP = N_("They gave up at {score}: a loss"), N_("You gave up at {score}: a loss")
_OUTCOMES = {
    1: (N_("They won {score}"), N_("You won {score}")),
    0: (N_("They drew {score}"), N_("You drew {score}")),
    -1: (N_("They lost {score}"), N_("You lost {score}")),
}
_LOOKED = N_("They looked into its mind."), N_("You looked into its mind.")
_NO_REGRET = (
    N_(
        "**No regret:** they scored {net} (wins minus losses), and no single move, thrown every "
        "round, tops that."
    ),
    N_(
        "**No regret:** you scored {net} (wins minus losses), and no single move, thrown every "
        "round, tops that."
    ),
)
_REGRET = (
    N_(
        "**Regret {regret}:** they scored {net} (wins minus losses), where {move} every round "
        "would have scored {best} against the same throws."
    ),
    N_(
        "**Regret {regret}:** you scored {net} (wins minus losses), where {move} every round "
        "would have scored {best} against the same throws."
    ),
)
_THREW = N_("**{heading}:** they threw {moves}."), N_("**{heading}:** you threw {moves}.")
_LESSONS = {"nash": N_("Nash"), "exploitability": N_("Exploitability")}


def review_card(match: Match, player: str, notes: Notes, own: bool) -> Card:
    return Card(
        lines(result_lines(match, player, own), f"-# {timestamp(match.started_at)}"),
        finding_lines(match, notes.finding) if notes.finding and own else None,
        *game_summary(match, own),
        [button(_("Why?"), WHY(match.id), "primary"), button(_("Verify"), VERIFY(match.id))],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def why_card(match: Match, chart: Picture | str, own: bool) -> Card:
    if own:
        step = button(_("What is regret?"), LESSON_ON_GAME(match.id, "regret"), "primary")
    else:
        step = button(_("Play a game of your own"), PLAY(""), "primary")
    layout = layout_of(match)
    return Card(
        lines("### " + _("Why it went that way"), look_line(match, own)),
        chart,
        verdict_in_words(match.verdict) if own else None,
        ngettext(
            "**Luck:** over {count} round, random throws score {scores} {odds} of the time.",
            "**Luck:** over {count} rounds, random throws score {scores} {odds} of the time.",
            len(match.rounds),
            **_by_luck(match),
        ),
        _regret(match, own),
        _opponent_regret(match),
        _exploitability(match, own),
        *downloads(csv_files("rounds.csv", layout.columns, layout.rows)),
        [step, button(_("Verify"), VERIFY(match.id))],
        [button(_(name), LESSON_ON_GAME(match.id, key)) for key, name in _LESSONS.items()],
    )


def chart_words(match: Match, own: bool) -> tuple[str, str]:
    """The running score's title, and the text to use in place of its picture."""
    title = _("Your running score") if own else _("Their running score")
    return title, ngettext(
        "{title}: {net} after {count} round.",
        "{title}: {net} after {count} rounds.",
        len(match.rounds),
        title=title,
        net=signed(match.tally.net),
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


def public_finding(match: Match, finding: Finding) -> list[Part]:
    """The finding for a card that others can read. It says that there is a tell, but not which."""
    if not finding.tell:
        return [finding_lines(match, finding)]
    return [
        lines("### 🔮 " + _("You have a tell"), _called(finding)),
        [button(_("Show my tell"), SHOW_TELL(match.id))],
    ]


def _called(finding: Finding) -> str:
    return _(
        "The Mind reader called **{called} of your {throws}** throws; chance is about {chance}.",
        called=finding.called,
        throws=finding.out_of,
        chance=number(finding.by_chance),
    )


def finding_lines(match: Match, finding: Finding) -> str:
    """These name the tell, so they are for the player alone."""
    called = _called(finding)
    if tell := finding.tell:
        return lines(f"### 🔮 {tell_in_words(tell)}", f"-# {evidence_in_words(tell)}", called)
    if match.fresh:
        return lines(f"🔮 {called}", "-# " + _("It found no tell in this game."))
    return lines(f"🔮 {called}", "-# " + _("No tell so far. It keeps watching."))


def look_line(match: Match, own: bool) -> str | None:
    return f"-# {_(_LOOKED[own])}" if match.looked else None


def _regret(match: Match, own: bool) -> str:
    regret = player_regret(match.rounds)
    return _(
        (_REGRET if regret.amount > 0 else _NO_REGRET)[own],
        regret=number(regret.amount),
        net=signed(match.tally.net),
        move=move_name(regret.best_move),
        best=signed(regret.best_total),
    )


def _by_luck(match: Match) -> dict[str, str]:
    """The scores at least as far from a draw on the same side, and their chance."""
    net = match.tally.net
    scores = _(N_("{net} or better") if net >= 0 else N_("{net} or worse"), net=signed(net))
    return {"scores": scores, "odds": chance(luck.chance_of_at_least(abs(net), len(match.rounds)))}


def _opponent_regret(match: Match) -> str:
    regret = opponent_regret(match.rounds)
    sentence = _(
        "**Its regret {regret}:** {move} every round would have scored {best} for the bot, "
        "whose odds were worth {earned}, luck aside.",
        regret=number(regret.amount, 1),
        move=move_name(regret.best_move),
        best=signed(regret.best_total),
        earned=signed(regret.earned, 1),
    )
    if not OPPONENTS[match.opponent].has_regret_bound:
        return sentence
    bound = number(hedge_bound(match.rounds, **match.settings), 1)
    cap = _("Its way of learning caps that regret at {bound} in this game.", bound=bound)
    return f"{sentence} {cap}"


def _exploitability(match: Match, own: bool) -> str:
    moves = [played.player_move for played in match.rounds]
    counts, gain = move_counts(moves), exploitability(even_mix(moves))
    heading = _("Exploitability {gain}", gain=number(gain, 2))
    if len(moves) < luck.FEWEST_FOR_A_MIX:
        heading = _("Exploitability")
        cost = _("It takes {fewest} throws to judge a mix.", fewest=luck.FEWEST_FOR_A_MIX)
    elif gain:
        cost = _(
            "An opponent who knew that mix would gain that much a round by throwing {replies}.",
            replies=listed(map(move_name, best_moves(earnings(counts))), "or"),
        )
    else:
        cost = _("An opponent who knew that mix would gain nothing from it.")
    thrown = listed(f"{counts[move]} {move_name(move)}" for move in MOVES)
    return f"{_(_THREW[own], heading=heading, moves=thrown)} {cost}"
