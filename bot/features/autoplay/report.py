"""What a run showed. This is for the worker: a long run is too slow to sum up on the event loop."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count

import numpy as np

from bot.core.autoplay import DEFAULT_GAME, Leg, Plan, Reason, Seat, run, why
from bot.core.games.matrix_game import COLUMN, ROW, Equilibrium
from bot.core.games.solution import equilibria
from bot.core.games.view import View
from bot.core.regret import Hindsight, hedge_bounds, regret, regrets, useful_bound
from bot.core.rounds import Tally
from bot.core.rps import MOVE_KEYS, Mix
from bot.screens.file_layouts import ROUND_COLUMNS, round_rows
from bot.services.csv_files import csv_files

_Rows = tuple[Sequence[str], Iterable[Sequence[object]]]


@dataclass(frozen=True)
class Side:
    """One side of a leg. Each array has an entry for each round."""

    seat: Seat
    shares: Mix
    odds: np.ndarray
    payoffs: np.ndarray
    regret_per_round: np.ndarray
    hindsight: Hindsight


@dataclass(frozen=True)
class Summary:
    """One leg, in a form that is quick to send between processes."""

    sides: tuple[Side, Side]
    rounds: int
    nearest: Equilibrium
    exploration: float
    bound_per_round: np.ndarray | None
    """The opponent's, if it has one that says something."""
    result: tuple[Tally, float, Reason] | None
    """In rock-paper-scissors: the player's tally and edge, and the reason for them."""

    @property
    def exploring_cost(self) -> float:
        """The opponent's regret a round, if all its play but exploration had been the best move."""
        totals = self.sides[COLUMN].hindsight.regret.totals
        return self.exploration * float(max(totals) - sum(totals) / len(totals)) / self.rounds


def report(plan: Plan, with_files: bool = False) -> tuple[list[Summary], dict[str, bytes]]:
    """Run the plan. Gives a summary of each leg, and the rounds as CSV files if asked."""
    legs, is_rps = run(plan), plan.game == DEFAULT_GAME
    summaries = [_summary(leg, is_rps) for leg in legs]
    if not with_files:
        return summaries, {}
    return summaries, csv_files("rounds.csv", *(_rounds(legs) if is_rps else _table_rounds(legs)))


def _summary(leg: Leg, is_rps: bool) -> Summary:
    sides, played = (_side(leg, ROW), _side(leg, COLUMN)), np.arange(1, len(leg.rounds) + 1)
    shares = (*sides[ROW].shares, *sides[COLUMN].shares)
    nearest = min(equilibria(leg.game), key=lambda each: math.dist(shares, [*chain(*each)]))
    bounds = None
    if sides[COLUMN].hindsight.bound is not None:
        view = View(leg.game, COLUMN)
        bounds = hedge_bounds(played, 1 / view.options, view, **leg.settings) / played
    result = (leg.tally, leg.edge, why(leg)) if is_rps else None
    exploration = leg.settings.get("exploration", 0)
    return Summary(sides, len(played), nearest, exploration, bounds, result)


def _side(leg: Leg, side: int) -> Side:
    odds, faced, view = leg.odds(side), leg.moves(1 - side), View(leg.game, side)
    bound = useful_bound(leg.opponent, leg.settings, odds, faced, view) if side else None
    return Side(
        (leg.player, leg.rival)[side],
        leg.shares(side),
        np.array(odds, float),
        np.array(leg.payoffs(side), float),
        np.fromiter(regrets(odds, faced, view), float) / np.arange(1, len(odds) + 1),
        Hindsight(leg.game, side, regret(odds, faced, view), bound),
    )


def _rounds(legs: Sequence[Leg]) -> _Rows:
    rows = round_rows(played for leg in legs for played in leg.rounds)
    added = (
        (leg.rival.label, *(round(p, 6) for p in mix)) for leg in legs for mix in leg.own_mixes
    )
    columns = (*ROUND_COLUMNS, "opponent_name", *(f"player_p_{key}" for key in MOVE_KEYS))
    return columns, ((*row, *more) for row, more in zip(rows, added, strict=True))


def _table_rounds(legs: Sequence[Leg]) -> _Rows:
    game, columns = legs[0].game, dict[str, Sequence[object]]()
    for side, who in enumerate(("player", "opponent")):
        names = game.options(side)
        payoffs = [payoff for leg in legs for payoff in leg.payoffs(side)]
        columns[who] = [names[move] for leg in legs for move in leg.moves(side)]
        columns[f"{who}_payoff"] = payoffs
        columns[f"{who}_total"] = [
            total if isinstance(total, int) else float(f"{total:.10g}")
            for total in accumulate(payoffs)
        ]
        keys = [name.lower().replace(" ", "_") for name in names]
        odds = [mix for leg in legs for mix in leg.odds(side)]
        for option, key in enumerate(
            keys if len({*keys}) == len(keys) else range(1, len(keys) + 1)
        ):
            columns[f"{who}_p_{key}"] = [round(mix[option], 6) for mix in odds]
    columns["opponent_name"] = [leg.rival.label for leg in legs for _played in leg.rounds]
    return ("round", *columns), zip(count(1), *columns.values(), strict=False)
