"""Why?: a few short pages about a finished game, each with one picture and one finding."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial

from bot.chat.actions import Action
from bot.chat.cards import Card, Part, Picture, Row, button, downloads, lines, plain
from bot.chat.links import AUTOPLAY, LESSON, LESSON_ON_GAME, PLAY, SOLVE_PRESET, VERIFY
from bot.core import luck
from bot.core.engine import OPPONENT, PLAYER
from bot.core.games.dilemma import dilemma
from bot.core.games.presets import preset_key
from bot.core.opponents.catalog import MYSTERY, PARTNERS
from bot.core.regret import Hindsight, exact_regret, exact_regret_of_moves, useful_bound
from bot.core.rps import best_moves, earnings, even_mix, exploitability, move_counts
from bot.core.table_game import RockPaperScissors, TableGame
from bot.features.play.cards.parts import board
from bot.features.play.cards.rps_review import look_line
from bot.i18n import N_, _, chance, listed, ngettext, number, signed
from bot.screens.figure import Figure
from bot.screens.file_layouts import layout_of
from bot.screens.pictures.regret import hindsight_chart, shares_chart, triangle_chart
from bot.screens.pictures.score import running_score
from bot.screens.rounds import opponent_title
from bot.screens.words.moves import move_name
from bot.screens.words.presets import in_language
from bot.screens.words.regret import regret_in_words, total_in_words
from bot.screens.words.verdicts import verdict_in_words
from bot.services.csv_files import csv_files
from bot.services.matches import Match

TURN = Action[int, str]("why-page")


class Topic(StrEnum):
    LUCK = auto()
    REGRET = auto()
    ITS_REGRET = auto()
    NASH = auto()
    ROUNDS = auto()


_LABELS = {
    Topic.LUCK: N_("Luck"),
    Topic.REGRET: N_("Regret"),
    Topic.ITS_REGRET: N_("Its regret"),
    Topic.NASH: N_("Nash"),
    Topic.ROUNDS: N_("Rounds"),
}


@dataclass(frozen=True)
class Page:
    heading: str
    figure: Figure | None
    body: list[Part]
    """What goes under the picture."""
    links: Row


def topics(table: TableGame) -> list[Topic]:
    """Only rock-paper-scissors has an exact distribution for luck."""
    is_rps = isinstance(table, RockPaperScissors)
    return [topic for topic in Topic if is_rps or topic is not Topic.LUCK]


def page_on(topic: Topic, match: Match, table: TableGame, own: bool) -> Page:
    match topic:
        case Topic.LUCK:
            return _luck(match, own)
        case Topic.REGRET | Topic.ITS_REGRET:
            return _regret(match, table, own, PLAYER if topic is Topic.REGRET else OPPONENT)
        case Topic.NASH if isinstance(table, RockPaperScissors):
            return _nash(match, own)
        case Topic.NASH:
            return _equilibrium(match, table, own)
    return _rounds(match, table, own)


def why_card(
    match: Match, table: TableGame, topic: Topic, page: Page, picture: Picture | None
) -> Card:
    order = topics(table)
    at = order.index(topic)
    before, after = order[at - 1], order[(at + 1) % len(order)]
    turns: Row = [
        button("‹ " + _(_LABELS[before]), TURN(match.id, before)),
        button(_(_LABELS[after]) + " ›", TURN(match.id, after), "primary"),
    ]
    return Card(f"### {page.heading}", picture, *page.body, turns, page.links)


def _luck(match: Match, own: bool) -> Page:
    net, count = match.tally.net, len(match.rounds)
    scores = _(N_("{net} or better") if net >= 0 else N_("{net} or worse"), net=signed(net))
    odds = ngettext(
        "Over {count} round, random throws score **{scores}** {odds} of the time.",
        "Over {count} rounds, random throws score **{scores}** {odds} of the time.",
        count,
        scores=scores,
        odds=chance(luck.chance_of_at_least(abs(net), count)),
    )
    verdict = _("So this score could easily be luck.")
    if abs(net) > 2 * luck.spread(count):
        verdict = _("Luck seldom goes that far.")
    title = _("Your running score") if own else _("Their running score")
    results = [played.result for played in match.rounds]
    figure = Figure(f"{title}: {signed(net)}", partial(running_score, results, title))
    scoring = "-# " + _("The score is wins minus losses.")
    body = lines(f"{odds} {verdict}", scoring, look_line(match, own))
    return Page(_("Was it luck?"), figure, [body], [])


def _regret(match: Match, table: TableGame, own: bool, seat: int) -> Page:
    moves, faced = _moves(match)
    view, side = table.view(seat), table.side_of(seat)
    if seat == PLAYER:
        found = Hindsight(table.matrix, side, exact_regret_of_moves(moves, faced, view))
        heading = N_("Your regret: {regret}") if own else N_("Their regret: {regret}")
    else:
        odds = [played.mix for played in match.rounds]
        bound = useful_bound(match.opponent, match.settings, odds, moves, view)
        found = Hindsight(table.matrix, side, exact_regret(odds, moves, view), bound)
        heading = N_("Its regret: {regret}")
    move = plain(in_language(table.matrix).options(side)[found.regret.best_move], 20)
    words = regret_in_words(found, move, real=seat == PLAYER and not table.sport)
    note = None
    if seat == PLAYER and match.opponent in (MYSTERY, *PARTNERS):
        note = "-# " + _("But a partner would have reacted: low regret can still pay badly.")
    alt_text = _("Bars compare the score with that of each move, played every round.")
    is_rps = isinstance(table, RockPaperScissors)
    lesson = LESSON_ON_GAME(match.id, "regret") if is_rps else LESSON("regret")
    return Page(
        _(heading, regret=total_in_words(found.regret.amount, table.matrix, plus=False)),
        Figure(alt_text, partial(hindsight_chart, found, _names(match, own)[seat])),
        [lines(words, note)],
        [button(_("What is regret?"), lesson)],
    )


def _nash(match: Match, own: bool) -> Page:
    moves = _moves(match)[PLAYER]
    gain = exploitability(even_mix(moves))
    if len(moves) < luck.FEWEST_FOR_A_MIX:
        cost = _("It takes {fewest} throws to judge a mix.", fewest=luck.FEWEST_FOR_A_MIX)
    elif gain * len(moves) > 1.5:
        cost = _(
            N_("Your throws were uneven: {replies} would beat them by **{gain}** a round.")
            if own
            else N_("Their throws were uneven: {replies} would beat them by **{gain}** a round."),
            replies=listed(map(move_name, best_moves(earnings(move_counts(moves)))), "or"),
            gain=number(gain, 2),
        )
    else:
        # Twenty throws cannot split into thirds, so a gain of one point in all counts as even.
        cost = _(
            "These throws were about a third each. But any pattern in their order can be beaten."
        )
    idea = _("**Nash play** is a third each, at random. No plan beats it on average.")
    thrown, odds = [even_mix([move]) for move in moves], [played.mix for played in match.rounds]
    names = _("Your mix") if own else _("Their mix"), _("Its odds")
    alt_text = _("Both sides' mixes move about a triangle, with Nash play at its centre.")
    return Page(
        _("How close to Nash?"),
        Figure(alt_text, partial(triangle_chart, thrown, odds, names)),
        [f"{idea} {cost}"],
        [
            button(_("Learn more"), LESSON_ON_GAME(match.id, "nash")),
            button(_("Watch two learners"), AUTOPLAY("mwu", "mwu")),
        ],
    )


def _equilibrium(match: Match, table: TableGame, own: bool) -> Page:
    sides = [
        (table.side_of(seat), name, table.view(seat).even_mix(moves), [*map(float, aims)])
        for seat, (name, moves, aims) in enumerate(
            zip(_names(match, own), _moves(match), table.equilibrium, strict=True)
        )
    ]
    idea = _(
        "In a **Nash equilibrium**, both sides pick their moves at odds where neither can gain "
        "by changing alone."
    )
    several = "-# " + _("The equilibrium with most options in play")
    topic = "mixed-strategy" if table.value is not None else "nash"
    if table.sport or dilemma(table.matrix):
        topic = "penalty-kicks" if table.sport else "prisoners-dilemma"
    preset = preset_key(table.matrix)
    alt_text = _("Bars compare how often each move was played with an equilibrium.")
    return Page(
        _("How close to Nash?"),
        Figure(alt_text, partial(shares_chart, table.matrix, sides)),
        [lines(idea, several if len(table.equilibrium_payoffs) > 1 else None)],
        [
            button(_("Learn more"), LESSON(topic)),
            button(_("Solve"), SOLVE_PRESET(preset)) if preset else None,
        ],
    )


def _rounds(match: Match, table: TableGame, own: bool) -> Page:
    layout = layout_of(match)
    files = downloads(csv_files("rounds.csv", layout.columns, layout.rows))
    invite = not own and isinstance(table, RockPaperScissors)
    return Page(
        _("Round by round"),
        None,
        [board(match, own=own), verdict_in_words(match.verdict) if own else None, *files],
        [
            button(_("Play a game of your own"), PLAY("")) if invite else None,
            button(_("Verify"), VERIFY(match.id)),
        ],
    )


def _moves(match: Match) -> tuple[list[int], list[int]]:
    rounds = match.rounds
    return [each.player_move for each in rounds], [each.opponent_move for each in rounds]


def _names(match: Match, own: bool) -> tuple[str, str]:
    return _("You") if own else _("Player"), opponent_title(match.opponent)
