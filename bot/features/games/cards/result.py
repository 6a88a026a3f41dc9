"""An ended game on a table: the guess at a mystery partner, the result, and the reasons for it."""

from bot.chat import rounds, table_rounds
from bot.chat.actions import Action
from bot.chat.cards import (
    Card,
    Part,
    Row,
    button,
    downloads,
    lines,
    menu,
    plain,
    timestamp,
)
from bot.chat.links import LESSON, PLAY_PRESET, PLAY_TABLE, SOLVE_PRESET, VERIFY
from bot.core.games.dilemma import dilemma
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.view import View
from bot.core.opponents.catalog import PARTNERS, TABLE_OPPONENTS, opponents_for
from bot.core.regret import ExactRegret, exact_regret, exact_regret_of_moves
from bot.core.spreadsheet import TABLE_ROUND_COLUMNS, table_round_rows
from bot.features.games.cards.game import AGAIN, again, par, picture, players_lines, table_of
from bot.features.games.rules import best_together, partners_that_fit
from bot.i18n import N_, _, listed, percent
from bot.i18n.spreadsheets import csv_files
from bot.screens.words.amounts import amount
from bot.services.matches import MYSTERY, Match, Status

GUESS = Action[int]("table-guess")
NEXT_OPPONENT = Action[int]("table-opponent")
WHY = Action[int]("table-why")
SHARE = Action[int]("table-share")

MYSTERY_DESCRIPTION = N_("One of the four partners: play it, then name it")

_MOST_EQUILIBRIA = 4
_HEADINGS = {
    1: N_("Won: {total}, par {par}"),
    0: N_("Drawn: {total}, exactly par"),
    -1: N_("Lost: {total}, par {par}"),
}


def last_card(match: Match, player: str, *, own: bool = True, dated: bool = False) -> Card:
    """`own` is false where the reader is not the player. `dated` is for looking back."""
    if own and match.is_secret:
        return _question_card(match, player)
    table = table_of(match)
    sides_differ = table.game.payoffs(0) != table.game.payoffs(1)
    swap = button(_("Swap sides"), AGAIN(match.id, 1 - table.side, match.opponent))
    steps: Row = [
        button(_("Rematch") if own else _("Play it yourself"), again(match), "primary"),
        swap if own and sides_differ else None,
    ]
    quiet: Row = [
        button(_("Why?"), WHY(match.id)),
        button(_("Share"), SHARE(match.id))
        if own and match.private
        else button(_("Verify"), VERIFY(match.id)),
    ]
    return Card(
        lines(_top(match, player), f"-# {timestamp(match.started_at)}" if dated else None),
        picture(match, own=own),
        _earnings(match),
        _mixes(match),
        _regrets(match, player),
        steps,
        quiet,
        menu(_("Another opponent"), NEXT_OPPONENT(match.id), _others(match)) if own else None,
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def shared_card(match: Match, player: str, preset: str, kept: Part) -> Card:
    """`kept` carries the table, if it is no preset."""
    return Card(
        _top(match, player),
        picture(match, own=False),
        kept,
        [button(_("Play it yourself"), PLAY_PRESET(preset) if preset else PLAY_TABLE(), "primary")],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def why_card(match: Match, preset: str) -> Card:
    table = table_of(match)
    *__, own, other = table_rounds.words(table)
    mine, its = _both_regrets(match)
    topic = "mixed-strategy" if table.has_winner else "nash"
    if table.has_luck or dilemma(table.game):
        topic = "penalty-kicks" if table.has_luck else "prisoners-dilemma"
    rows = table_round_rows(table, match.rounds, odds=not match.is_secret)
    return Card(
        "### " + _("Why it went that way"),
        _(
            "**Regret** is how much more the best single option would have earned, against the "
            "same choices by the other side."
        ),
        _(
            "**The player's** choices were worth {earned}. {option} every round was worth {best}.",
            **_hindsight(mine, own, table.game),
        ),
        _(
            "**The opponent's** odds were worth {earned}. {option} every round was worth {best}.",
            **_hindsight(its, other, table.game),
        ),
        _("Those figures leave out the luck of the rolls.") if table.has_luck else None,
        _(
            "A partner answers what it is dealt, so it would not have made the same choices. "
            "Having no regret is not the same as doing well."
        )
        if match.opponent in (MYSTERY, *PARTNERS)
        else None,
        *downloads(csv_files("rounds.csv", TABLE_ROUND_COLUMNS, rows)),
        [
            button(_("Learn more"), LESSON(topic), "primary"),
            button(_("Solve"), SOLVE_PRESET(preset)) if preset else None,
            button(_("Verify"), VERIFY(match.id)),
        ],
    )


def _question_card(match: Match, player: str) -> Card:
    suspects = [(name, _(each.title), _(each.table_description)) for name, each in PARTNERS.items()]
    return Card(
        lines("### " + _("Who was your partner?"), players_lines(match, player)),
        picture(match),
        lines(*(f"**{title}:** {description}" for __, title, description in suspects)),
        menu(_("Take your one guess"), GUESS(match.id), suspects),
    )


def _top(match: Match, player: str) -> str:
    mine, theirs = (amount(total, table_of(match).game) for total in match.totals)
    heading = _("Earned {mine}, to its {theirs}", mine=mine, theirs=theirs)
    if match.status is Status.GIVEN_UP:
        heading = _("Gave up after round {number}", number=len(match.rounds))
    elif table_of(match).has_winner:
        heading = _(_HEADINGS[match.outcome], total=mine, par=par(match, len(match.rounds)))
    return lines(f"### {heading}", players_lines(match, player), _reveal(match))


def _reveal(match: Match) -> str | None:
    if match.opponent != MYSTERY or match.is_secret:
        return None
    partner, guess = match.settings["partner"], match.settings["guess"]
    sentence = N_("❌ **It was {partner}**, not {guess}.")
    if guess == partner:
        sentence = N_("✅ **Named it: {partner}.**")
    elif guess in partners_that_fit(table_of(match), match.rounds):
        sentence = N_(
            "🤝 **It was {partner}**, but {guess} would have played these rounds just the same. "
            "Next time, try both options and see what follows."
        )
    return _(sentence, partner=_(PARTNERS[partner].title), guess=_(PARTNERS[guess].title))


def _earnings(match: Match) -> str:
    table, count = table_of(match), len(match.rounds)
    if table.has_winner:
        return _(
            "**{average} a round.** Equilibrium play averages at least {value}, which is par.",
            value=amount(table.worth[0][0], table.game),
            average=amount(match.totals[0] / count, table.game),
        )
    *__, own, other = table_rounds.words(table)
    move, throw, best = best_together(table)
    together = sum(match.totals)
    sentence = N_("**Together: {total}.** {move} with {throw} every round would have made {best}.")
    if together == count * best:
        sentence = N_("**Together: {total}**, the most that the two could earn.")
    pairs = [
        "\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}".join(
            amount(count * each, table.game) for each in pair
        )
        for pair in table.worth[:_MOST_EQUILIBRIA]
    ]
    if len(table.worth) > _MOST_EQUILIBRIA:
        pairs.append(_("other amounts"))
    return lines(
        _(
            sentence,
            total=amount(together, table.game),
            move=plain(own[move]),
            throw=plain(other[throw]),
            best=amount(count * best, table.game),
        ),
        _("**In equilibrium:** {payoffs}.", payoffs=listed(pairs, "or")),
    )


def _mixes(match: Match) -> str:
    table = table_of(match)
    played = View(table.game, table.side).even_mix([each.move for each in match.rounds])
    rows = zip(table_rounds.words(table).own, played, table.equilibrium[0], strict=True)
    several = _("The equilibrium with most options in play")
    return lines(
        _("**Mix** (and equilibrium)"),
        *(
            f"{plain(name, 24)}: **{percent(share)}** ({percent(float(aim))})"
            for name, share, aim in rows
        ),
        f"-# {several}" if len(table.worth) > 1 else None,
    )


def _regrets(match: Match, player: str) -> str:
    mine, its = (amount(each.amount, table_of(match).game) for each in _both_regrets(match))
    return _(
        "**Regret:** {mine} for {player}, {its} for {opponent}.",
        mine=mine,
        its=its,
        player=player,
        opponent=match.opponent_title,
    )


def _both_regrets(match: Match) -> tuple[ExactRegret, ExactRegret]:
    table, played = table_of(match), match.rounds
    moves, throws = [each.move for each in played], [each.throw for each in played]
    return (
        exact_regret_of_moves(moves, throws, View(table.game, table.side)),
        exact_regret([each.mix for each in played], moves, View(table.game, 1 - table.side)),
    )


def _hindsight(regret: ExactRegret, names: tuple[str, ...], game: MatrixGame) -> dict[str, str]:
    return {
        "earned": amount(regret.earned, game),
        "option": plain(names[regret.best_move]),
        "best": amount(regret.best_total, game),
    }


def _others(match: Match) -> list[tuple[str, str, str]]:
    game = table_of(match).game
    kinds = (TABLE_OPPONENTS[name] for name in opponents_for(game))
    others = [(kind.name, _(kind.title), _(kind.table_description)) for kind in kinds]
    if dilemma(game):
        others.insert(0, (MYSTERY, _("Mystery partner"), _(MYSTERY_DESCRIPTION)))
    return [each for each in others if each[0] != match.opponent]
