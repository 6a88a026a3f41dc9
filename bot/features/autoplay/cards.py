"""The card that reports an autoplay run."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain, count
from operator import add
from statistics import fmean

from bot.chat.actions import Action
from bot.chat.cards import Card, Picture, button, downloads, lines, plain
from bot.chat.links import LESSON, PLAY, PLAY_PRESET
from bot.core.autoplay import DEFAULT_GAME, Leg, Plan, Reason, why
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, Equilibrium
from bot.core.games.replies import expected_payoffs
from bot.core.games.solution import equilibria
from bot.core.games.view import View
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.regret import opponent_regret, regret
from bot.core.rps import best_moves
from bot.features.autoplay.pictures import seat_name
from bot.features.autoplay.rules import command, plan_field
from bot.i18n import N_, _, chance, number, percent, signed
from bot.screens.file_layouts import ROUND_COLUMNS, round_rows
from bot.screens.words.amounts import amount
from bot.screens.words.moves import move_name
from bot.screens.words.presets import in_language, preset
from bot.services.csv_files import csv_files

# Both buttons carry a plan, encoded by `plan_field`.
AGAIN = Action[str]("auto-rerun")
SHARE = Action[str]("auto-post")

_REASONS = {
    Reason.ALL_LUCK: N_("One side threw a third each at random, so the score is all luck."),
    Reason.SAW_THE_ODDS: N_(
        "{player} saw the odds before each throw, and their tilt was worth {worth} a round to it."
    ),
    Reason.TOO_SHORT: N_("It takes {fewest} rounds to say why, and this was only {rounds}."),
    Reason.EXPLORES_TOO_MUCH: N_(
        "{player}'s mix is lopsided, but {rival} explores {exploration} of the time, so it can "
        "gain little however long it plays."
    ),
    Reason.STILL_UNSURE: N_(
        "{player}'s mix is lopsided, but {rival} had too few rounds to be sure which way."
    ),
    Reason.NOT_THE_BEST_REPLY: N_(
        "{rival} beats the commonest move, which is not the best reply to this mix."
    ),
    Reason.NO_HOLD: N_(
        "Neither got much of a hold on the other: the odds gave {player} {edge} a round, and the "
        "rest is luck."
    ),
    Reason.EVEN_COUNTS: N_(
        "{rival} counts moves but not their order, and the counts were nearly even: the odds gave "
        "{player} {edge} a round, and the rest is luck."
    ),
    Reason.PLAYER_AHEAD: N_(
        "{rival} kept reacting to old rounds; {player} stayed a step ahead, worth {worth} a round."
    ),
    Reason.RIVAL_AHEAD: N_(
        "{player} kept reacting to old rounds; {rival} stayed a step ahead, worth {worth} a round."
    ),
    Reason.LOPSIDED: N_(
        "{player} threw {move} {share} of the time, and {rival} turned that lopsided mix into "
        "{worth} a round."
    ),
    Reason.PATTERN: N_(
        "{player}'s throws follow from earlier rounds, and {rival} learnt how, worth {worth} a "
        "round."
    ),
}


def run_card(
    plan: Plan, legs: tuple[Leg, ...], picture: Picture | None, sharer: str | None = None
) -> Card:
    seats = dict(zip(("player", "rival", "then"), map(seat_name, plan.seats), strict=False))
    title = _("{player} vs {rival}, then {then}") if plan.then else _("{player} vs {rival}")
    game, usual = preset(plan.game), plan.game == DEFAULT_GAME
    given = plan.mix and _in_words(game.row_names, legs[0].own_mixes[0])
    heading = lines(
        "### " + title.format(**seats),
        None if usual else f"-# {game.title}",
        f"-# {given}" if given else None,
    )
    repeat = "-# " + _("To repeat it: {command}", command=f"`{command(plan)}`")
    summaries = (_summary(leg) if usual else _table_summary(leg, not plan.then) for leg in legs)
    body = (picture, *summaries, repeat)
    yourself = PLAY(plan.opponent) if usual else PLAY_PRESET(plan.game)
    play = button(_("Play it yourself"), yourself, "primary")
    if sharer is not None:
        return Card(
            lines(heading, "-# " + _("Shared by {name}", name=plain(sharer))), *body, [play]
        )
    columns, rows = _rounds(legs) if usual else _table_rounds(legs)
    names = (leg.rival.label for leg in legs for _played in leg.rounds)
    named_rows = ((*row, name) for row, name in zip(rows, names, strict=True))
    field = plan_field(plan)
    return Card(
        heading,
        *body,
        *downloads(csv_files("rounds.csv", (*columns, "opponent_name"), named_rows)),
        [play, button(_("Share"), SHARE(field))],
        [button(_("New seed"), AGAIN(field)), button(_("What is regret?"), LESSON("regret"))],
    )


def alt_text(plan: Plan, legs: tuple[Leg, ...]) -> str:
    if plan.game != DEFAULT_GAME:
        return _("Charts of how both sides' play and regret changed over the rounds.")
    return _(
        "Charts of {player}'s score, which ends at {net}, the odds and the regret.",
        player=seat_name(legs[0].player),
        net=signed(sum(leg.tally.net for leg in legs)),
    )


def _summary(leg: Leg) -> str:
    favourite = best_moves(leg.mix)[0]
    facts = {
        "player": seat_name(leg.player),
        "rival": seat_name(leg.rival),
        "score": f"{leg.tally.wins}–{leg.tally.losses}",
        "regret": number(opponent_regret(leg.rounds).amount, 1),
        "edge": signed(leg.edge, 2),
        "worth": number(abs(leg.edge), 2),
        "rounds": len(leg.rounds),
        "fewest": FEWEST_FOR_A_MIX,
        "exploration": chance(leg.settings.get("exploration", 0)),
        "move": move_name(favourite),
        "share": percent(leg.mix[favourite]),
    }
    return lines(
        _("**{score} against {rival}.**", **facts) + " " + _(_REASONS[why(leg)], **facts),
        "-# " + _("{rival}'s regret: {regret}", **facts),
    )


def _table_summary(leg: Leg, shares: bool) -> str:
    """Compare each side's earnings and play with the nearest equilibrium."""
    game, seats = in_language(leg.game), (leg.player, leg.rival)
    nearest = min(equilibria(leg.game), key=partial(_distance, leg))
    earned = [fmean(leg.payoffs(side)) for side in SIDES]
    worth = expected_payoffs(game, nearest)
    finding = _(
        "**{player} earned {own} a round, and {rival} earned {other}.** "
        "The nearest equilibrium pays {own_worth} and {other_worth}.",
        player=seat_name(leg.player),
        rival=seat_name(leg.rival),
        own=number(earned[ROW], 2),
        other=number(earned[COLUMN], 2),
        own_worth=amount(round(worth[ROW], 2), game),
        other_worth=amount(round(worth[COLUMN], 2), game),
    )
    together = max(map(add, chain(*game.row_payoffs), chain(*game.column_payoffs)))
    missed = _(
        "Together that is {total}, and they could have had {best}.",
        total=amount(round(Fraction(sum(earned)), 2), game),
        best=amount(together, game),
    )
    rows = [finding, missed if round(together - sum(earned), 2) else None]
    for side, seat in enumerate(seats):
        side_regret = regret(leg.odds(side), leg.moves(1 - side), View(leg.game, side)).amount
        sentence = _(
            "{rival}'s regret: {regret}", rival=seat_name(seat), regret=number(side_regret, 1)
        )
        rows.append(f"-# {sentence}")
        if shares:
            options = zip(game.options(side), leg.shares(side), nearest[side], strict=True)
            rows += [
                f"-# · {option} {percent(share)} ({percent(float(aim))})"
                for option, share, aim in options
            ]
    return lines(*rows, "-# " + _("In brackets: an equilibrium's shares.") if shares else None)


def _distance(leg: Leg, equilibrium: Equilibrium) -> float:
    played = (*leg.shares(ROW), *leg.shares(COLUMN))
    return math.dist(played, list(chain(*equilibrium)))


def _in_words(options: Sequence[str], mix: Sequence[float]) -> str:
    return ", ".join(f"{name} {percent(share)}" for name, share in zip(options, mix, strict=True))


def _rounds(legs: tuple[Leg, ...]) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
    return ROUND_COLUMNS, round_rows(played for leg in legs for played in leg.rounds)


def _table_rounds(legs: tuple[Leg, ...]) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
    game, columns = legs[0].game, dict[str, Sequence[object]]()
    for side, who in enumerate(("player", "opponent")):
        names = game.options(side)
        payoffs = [payoff for leg in legs for payoff in leg.payoffs(side)]
        columns[who] = [names[move] for leg in legs for move in leg.moves(side)]
        columns[f"{who}_payoff"] = payoffs
        columns[f"{who}_total"] = [round(total, 6) for total in accumulate(payoffs)]
        for option, name in enumerate(names):
            odds = [round(mix[option], 6) for leg in legs for mix in leg.odds(side)]
            columns[f"{who}_p_{name.lower().replace(' ', '_')}"] = odds
    return ("round", *columns), zip(count(1), *columns.values(), strict=False)
