"""Iterated elimination of strictly dominated options, whether by another option or by a mix.

An option is either dominated or a best reply to some belief about the other side, never both
(Pearce, 1984). One linear programme finds the mix or the belief.
"""

from dataclasses import dataclass
from fractions import Fraction
from operator import gt, mul

from bot.core.games.game import COLUMN, ROW, SIDES, Game, Strategy, shares, whole_numbers
from bot.core.games.linear import maximise

Options = tuple[int, ...]
Weights = dict[int, int]
"""A mix before it is scaled to sum to 1: a positive weight for each option that it uses."""


@dataclass(frozen=True)
class Removal:
    """One step. Options keep the indices that they have in the whole table."""

    side: int
    option: int
    by: Options
    """The option that dominates it, or the options of a mix when no single one does."""
    mix: Strategy
    """The chance of each of `by`. A true mix is one whose least margin is widest."""
    against: Options
    """The other side's options that are still in play."""
    worse: tuple[Fraction, ...]
    """What `option` earns against each of those."""
    better: tuple[Fraction, ...]
    """What the mix earns against each of those."""


@dataclass(frozen=True)
class Elimination:
    steps: tuple[Removal, ...]
    rows: Options
    columns: Options
    """With `rows`, what survives."""


def undominated(game: Game) -> tuple[Options, Options]:
    """The indices of the rows, and of the columns, that survive iterated strict dominance.

    An option that only a mix of others dominates is removed too.
    """
    found = eliminate(game)
    return found.rows, found.columns


def eliminate(game: Game) -> Elimination:
    """Removes an option at a time, calling on a mix only when no single option will serve."""
    search = _Search(game)
    steps = []
    while found := search.beaten_by_option() or search.beaten_by_mix():
        side, option, weights = found
        payoffs, against = game.payoffs(side), tuple(search.left[1 - side])
        mix = shares(list(weights.values()))
        worse = tuple(payoffs[option][at] for at in against)
        better = tuple(
            Fraction(sum(payoffs[own][at] * weights[own] for own in weights), sum(weights.values()))
            for at in against
        )
        steps.append(Removal(side, option, tuple(weights), mix, against, worse, better))
        search.remove(side, option)
    return Elimination(tuple(steps), tuple(search.left[ROW]), tuple(search.left[COLUMN]))


class _Search:
    def __init__(self, game: Game) -> None:
        self.left = [list(range(size)) for size in game.shape]
        self._payoffs = [whole_numbers(game.payoffs(side)) for side in SIDES]
        # For each side, its options known to be best replies, with the options believed in.
        self._safe: list[dict[int, Options]] = [{}, {}]

    def remove(self, side: int, option: int) -> None:
        self.left[side].remove(option)
        known = self._safe[1 - side]
        self._safe[1 - side] = {
            own: belief for own, belief in known.items() if option not in belief
        }

    def beaten_by_option(self) -> tuple[int, int, Weights] | None:
        for side in SIDES:
            rows = self._rows(side)
            for option, own in rows.items():
                for rival, other in rows.items():
                    if all(map(gt, other, own)):
                        return side, option, {rival: 1}
        return None

    def beaten_by_mix(self) -> tuple[int, int, Weights] | None:
        for side in SIDES:
            for other in self.left[1 - side]:
                self._believe(side, {other: 1})
            for option in self.left[side]:
                if option not in self._safe[side]:
                    mix, belief = self._contest(side, option)
                    self._believe(side, belief)
                    if option not in self._safe[side]:
                        return side, option, mix
        return None

    def _rows(self, side: int) -> dict[int, list[int]]:
        payoffs = self._payoffs[side]
        return {own: [payoffs[own][at] for at in self.left[1 - side]] for own in self.left[side]}

    def _believe(self, side: int, belief: Weights) -> None:
        """Notes the best replies to `belief`, which are safe for as long as its options last."""
        payoffs = self._payoffs[side]
        earned = {
            own: sum(map(mul, (payoffs[own][at] for at in belief), belief.values()))
            for own in self.left[side]
        }
        best = max(earned.values())
        self._safe[side] |= {own: tuple(belief) for own in earned if earned[own] == best}

    def _contest(self, side: int, option: int) -> tuple[Weights, Weights]:
        """The mix of rivals with the widest margin over `option`, and the belief that most
        favours `option`: an equilibrium of the zero-sum game that pays the margin."""
        rivals = self._rows(side)
        own = rivals.pop(option)
        margins = [[a - b for a, b in zip(row, own, strict=True)] for row in rivals.values()]
        shift = 1 + 2 * max(abs(margin) for row in margins for margin in row)
        matrix = [[margin + shift for margin in row] for row in margins]
        best = maximise([1] * len(own), matrix, [shift] * len(rivals))
        return _used(list(rivals), best.dual), _used(self.left[1 - side], best.primal)


def _used(options: list[int], weights: list[int]) -> Weights:
    return {option: weight for option, weight in zip(options, weights, strict=True) if weight}
