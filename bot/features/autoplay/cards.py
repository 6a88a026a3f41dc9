"""The card that reports an autoplay run."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain
from operator import add

import numpy as np

from bot.chat.actions import Action
from bot.chat.cards import Card, Part, Picture, button, downloads, lines, plain
from bot.chat.links import AUTOPLAY_POKER, LESSON, PLAY, PLAY_PRESET, PLAY_TABLE
from bot.core.autoplay import DEFAULT_GAME, MOST_ROUNDS, Plan, Reason
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame
from bot.core.games.replies import expected_payoffs
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.rounds import Tally
from bot.core.rps import best_moves
from bot.features.autoplay import poker
from bot.features.autoplay.pictures import seat_name
from bot.features.autoplay.report import Side, Summary
from bot.features.autoplay.rules import LONG_RUN, command, plan_field
from bot.i18n import N_, _, chance, number, percent, signed
from bot.screens.words.amounts import share
from bot.screens.words.moves import move_name
from bot.screens.words.presets import in_language
from bot.screens.words.regret import regret_in_words, total_in_words

# Each button carries a plan, encoded by `plan_field`.
AGAIN = Action[str]("auto-reseed")
SHARE = Action[str]("auto-publish")
REGRET = Action[str]("auto-regret")

# A cost below this share of the largest payoff is not worth a sentence.
_LEAST_COST = 0.01
_REASONS = {
    Reason.ALL_LUCK: N_("One side threw a third each at random, so the score is all luck."),
    Reason.SAW_THE_ODDS: N_(
        "{player} peeked at the odds before each throw, which won it {worth} points a round."
    ),
    Reason.TOO_SHORT: N_("It takes {fewest} rounds to say why, and this was only {rounds}."),
    Reason.EXPLORES_TOO_MUCH: N_(
        "{player} has a favourite move, but {rival} throws at random {exploration} of the time, "
        "so it gains little."
    ),
    Reason.STILL_UNSURE: N_(
        "{player} has a favourite move, but {rival} needed more rounds to be sure of it."
    ),
    Reason.NOT_THE_BEST_REPLY: N_(
        "{rival} beats the commonest move, which is not the best reply to this mix."
    ),
    Reason.NO_HOLD: N_(
        "Neither could read the other. Luck aside, {player} made {edge} points a round."
    ),
    Reason.EVEN_COUNTS: N_(
        "{rival} counts moves but not their order, and the counts were nearly even. Luck aside, "
        "{player} made {edge} points a round."
    ),
    Reason.PLAYER_AHEAD: N_(
        "{rival} kept reacting to old rounds; {player} stayed a step ahead, worth {worth} a round."
    ),
    Reason.RIVAL_AHEAD: N_(
        "{player} kept reacting to old rounds; {rival} stayed a step ahead, worth {worth} a round."
    ),
    Reason.LOPSIDED: N_(
        "{player} threw {move} {share} of the time, and {rival} used that to win {worth} points "
        "a round."
    ),
    Reason.PATTERN: N_(
        "{player} follows a pattern. {rival} learnt it, and won {worth} points a round."
    ),
}


def run_card(
    plan: Plan,
    legs: Sequence[Summary],
    picture: Picture | None,
    table: Part,
    files: Mapping[str, bytes],
    sharer: str | None = None,
) -> Card:
    """`table` is the part that holds a typed table."""
    seats = dict(zip(("player", "rival", "then"), map(seat_name, plan.seats), strict=False))
    title = _("{player} vs {rival}, then {then}") if plan.then else _("{player} vs {rival}")
    game, usual = in_language(plan.matrix), plan.game == DEFAULT_GAME
    heading = lines(
        "### " + title.format(**seats),
        f"-# {plain(game.title, 50)}" if game.title and not usual else None,
        f"-# {_in_words(game.row_names, legs[0].sides[ROW].odds[0])}" if plan.mix else None,
    )
    repeat = "-# " + _(
        N_("To repeat it, add this `table` to {command}")
        if table
        else N_("To repeat it: {command}"),
        command=f"`{command(plan)}`",
    )
    body = (picture, *(_summary(plan, leg) for leg in legs), repeat, table)
    yourself = PLAY_PRESET(plan.game) if plan.game else PLAY_TABLE()
    if usual:
        yourself = PLAY(plan.opponent)
    play = button(_("Play it yourself"), yourself, "primary")
    if sharer is not None:
        return Card(
            lines(heading, "-# " + _("Shared by {name}", name=plain(sharer))), *body, [play]
        )
    field = plan_field(plan)
    return Card(
        heading,
        *body,
        *downloads(files),
        [play, button(_("Share"), SHARE(field))],
        [button(_("New seed"), AGAIN(field)), button(_("What is regret?"), REGRET(field))],
    )


def regret_card(legs: Sequence[Summary], pictures: Sequence[Picture | None]) -> Card:
    parts: list[Part] = []
    for leg, picture in zip(legs, pictures, strict=True):
        rival = leg.sides[COLUMN]
        found = rival.hindsight
        move = plain(in_language(found.game).column_names[found.regret.best_move], 20)
        amount = total_in_words(found.regret.amount, found.game, plus=False)
        heading = _("{rival}'s regret: {regret}", rival=seat_name(rival.seat), regret=amount)
        parts += [f"### {heading}", picture, regret_in_words(found, move, real=False)]
    return Card(*parts, [button(_("Learn more"), LESSON("regret"), "primary")])


def alt_text(plan: Plan, legs: Sequence[Summary]) -> str:
    if plan.game != DEFAULT_GAME or plan.is_two_learners:
        return _("Charts of how both sides' play and regret changed over the rounds.")
    return _(
        "Charts of {player}'s score, which ends at {net}, the odds and the regret.",
        player=seat_name(plan.seats[0]),
        net=signed(sum(leg.sides[ROW].payoffs.sum() for leg in legs)),
    )


def _summary(plan: Plan, leg: Summary) -> str:
    if plan.is_two_learners:
        longer = "-# " + _("Try `rounds:{rounds}` to see them circle.", rounds=LONG_RUN)
        chase = _chase(leg.sides[COLUMN], in_language(plan.matrix))
        return lines(chase, *_regret_lines(leg), longer if plan.rounds < LONG_RUN / 2 else None)
    if leg.result:
        return lines(_result(leg, *leg.result), *_regret_lines(leg))
    game = in_language(plan.matrix)
    shares = [] if plan.then else _share_lines(leg, game)
    return lines(_earnings(leg, game), *shares, *_regret_lines(leg))


def _chase(rival: Side, game: MatrixGame) -> str:
    return _(
        "**Each chases the other's favourite move.** {rival}'s odds swung from {least} to {most}, "
        "but averaged {average}. In the long run the average nears Nash play: a third each.",
        rival=seat_name(rival.seat),
        least=percent(rival.odds.min()),
        most=percent(rival.odds.max()),
        average=_in_words(game.column_names, rival.odds.mean(axis=0)),
    )


def _result(leg: Summary, tally: Tally, edge: float, reason: Reason) -> str:
    player, rival = leg.sides
    favourite = best_moves(player.shares)[0]
    facts = {
        "player": seat_name(player.seat),
        "rival": seat_name(rival.seat),
        "score": f"{number(tally.wins)}–{number(tally.losses)}",
        "edge": signed(edge, 2),
        "worth": number(abs(edge), 2),
        "rounds": leg.rounds,
        "fewest": FEWEST_FOR_A_MIX,
        "exploration": chance(leg.exploration),
        "move": move_name(favourite),
        "share": percent(player.shares[favourite]),
    }
    return _("**{score} against {rival}.**", **facts) + " " + _(_REASONS[reason], **facts)


def _regret_lines(leg: Summary) -> list[str]:
    rival = leg.sides[COLUMN]
    game = rival.hindsight.game
    regret = _size(rival.regret_per_round[-1], game)
    said = [_("{rival}'s regret is {regret} a round.", rival=seat_name(rival.seat), regret=regret)]
    if leg.bound_per_round is not None:
        bound = _size(leg.bound_per_round[-1], game)
        said.append(_("Its way of learning keeps it under {bound}.", bound=bound))
    if leg.exploring_cost > _LEAST_COST * max(map(abs, game.distinct_payoffs)):
        said.append(
            _(
                "It explores, playing at random {exploration} of the time. That keeps costing "
                "{cost} a round against these moves, however much it learns.",
                exploration=chance(leg.exploration),
                cost=_size(leg.exploring_cost, game),
            )
        )
    return ["-# " + " ".join(said)]


def _earnings(leg: Summary, game: MatrixGame) -> str:
    """Compare each side's earnings with the nearest equilibrium's."""
    earned = [float(side.payoffs.mean()) for side in leg.sides]
    worth = expected_payoffs(game, leg.nearest)
    finding = _(
        "**{player} earned {own} a round, and {rival} earned {other}.** "
        "The nearest equilibrium pays {own_worth} and {other_worth}.",
        player=seat_name(leg.sides[ROW].seat),
        rival=seat_name(leg.sides[COLUMN].seat),
        own=_size(earned[ROW], game),
        other=_size(earned[COLUMN], game),
        own_worth=_size(float(worth[ROW]), game),
        other_worth=_size(float(worth[COLUMN]), game),
    )
    total = _size(sum(earned), game)
    best = _size(float(max(map(add, chain(*game.row_payoffs), chain(*game.column_payoffs)))), game)
    missed = _("Together that is {total}, and they could have had {best}.", total=total, best=best)
    return lines(finding, missed if game.constant_sum is None and total != best else None)


def _share_lines(leg: Summary, game: MatrixGame) -> list[str]:
    rows = []
    for side, played in enumerate(leg.sides):
        options = zip(game.options(side), played.shares, leg.nearest[side], strict=True)
        rows.append(f"-# **{seat_name(played.seat)}**")
        rows += [
            f"-# · {plain(option, 24)} {percent(share)} ({percent(float(aim))})"
            for option, share, aim in options
        ]
    return [*rows, "-# " + _("In brackets: an equilibrium's shares.")]


def _size(value: float, game: MatrixGame) -> str:
    """An amount a round, to three decimals, or more if every payoff is tiny."""
    largest = float(max(abs(payoff) for payoff in game.distinct_payoffs))
    places = 3 - math.floor(math.log10(min(largest, 1.0) or 1.0) + 0.5)
    return total_in_words(round(Fraction(value), places), game, plus=False)


def _in_words(options: Sequence[str], mix: np.ndarray) -> str:
    pairs = zip(options, mix, strict=True)
    return ", ".join(f"{plain(name, 24)} {percent(share)}" for name, share in pairs)


def poker_finding(run: poker.Run) -> str:
    return _(
        "Someone who knew their average play could gain {first} a hand at first, "
        "and {last} by round {rounds}.",
        first=number(run.exploitability[0], 3),
        last=number(run.exploitability[-1], 3),
        rounds=number(run.rounds[-1]),
    )


def poker_card(key: str, run: poker.Run, seed: int, rate: float, picture: Picture | None) -> Card:
    rounds, nash = run.rounds[-1], _("Nash")
    options = f"game:{key} rounds:{rounds} seed:{seed} learning_rate:{rate:g}"
    habits = (
        f"**{_(poker.HABITS[habit])}: {share(odds[-1])}** ({nash} {share(equilibrium)})"
        for habit, odds, equilibrium in run.habits
    )
    second = _("These are the second player's. The first has many equilibria.")
    longer = AUTOPLAY_POKER(key, min(10 * rounds, MOST_ROUNDS), f"{rate:g}")
    return Card(
        lines("### " + _("Two learners teach each other"), "-# " + _(TREE_PRESETS[key].title)),
        picture,
        poker_finding(run),
        lines(*habits, f"-# {second}" if key == "kuhn-poker" else None),
        f"-# `/rps autoplay player:mwu opponent:mwu {options}`",
        [
            button(_("Play it yourself"), PLAY_PRESET(key), "primary"),
            button(_("Run longer"), longer) if rounds < MOST_ROUNDS else None,
            button(_("Learn more"), LESSON("regret-to-poker")),
        ],
    )
