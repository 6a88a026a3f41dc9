"""The statistics in a class's debrief."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.dilemma import dilemma
from bot.features.live.rules.experiment import Experiment, Mix, RoundCounts

# Two standard errors: a difference this large is chance about one time in twenty.
_CRITICAL_Z = 1.96
_FEWEST_TRIALS = 5


@dataclass(frozen=True)
class RateChange:
    """Two rates, and whether they differ by more than chance would make them."""

    first: float
    second: float
    direction: int
    """+1 if the second is clearly higher, -1 if clearly lower, else 0."""


@dataclass(frozen=True)
class Exploit:
    """The best reply to what one side faced."""

    side: int
    option: int
    gain: Fraction
    """How much more it earns a round than that side's own mix, against the same picks."""


@dataclass(frozen=True)
class Debrief:
    mixes: Sequence[Mix]
    equilibrium: Sequence[Mix]
    """The one nearest to `mixes`."""
    distance: float
    """The share of picks that would have to change to reach it (total variation)."""
    by_chance: float
    """The distance to expect of as many picks drawn from that equilibrium."""
    exploits: Sequence[Exploit]
    cooperation: RateChange | None
    """In a dilemma: the first third of the rounds, then the last."""
    staying: RateChange | None
    """How often a pick was kept after a loss, then after a win."""


def debrief(experiment: Experiment, tallies: Sequence[RoundCounts]) -> Debrief | None:
    """Returns None unless every side picked at least once."""
    sides = experiment.sides
    counts = [_summed([tally.counts[side] for tally in tallies]) for side in sides]
    if not all(map(sum, counts)):
        return None
    mixes = [[count / sum(own) for count in own] for own in counts]
    picks = sum(map(sum, counts))

    def distance(equilibrium: Sequence[Mix]) -> float:
        pairs = ((s, pair) for s in sides for pair in zip(mixes[s], equilibrium[s], strict=True))
        return sum(abs(seen - due) * sum(counts[side]) for side, (seen, due) in pairs) / (2 * picks)

    # A room with one side can only be near an equilibrium in which both play alike.
    reachable = (each for each in experiment.equilibria if len(sides) == 2 or each[0] == each[1])
    nearest = min(reachable, key=distance)
    # A normal variable's mean absolute deviation is its standard deviation times √(2/π).
    squared_deviations = (
        sum(counts[side]) * p * (1 - p) * 2 / math.pi for side in sides for p in nearest[side]
    )
    cooperation = _cooperation(experiment, tallies)
    after_loss = _summed([tally.after_loss for tally in tallies])
    after_win = _summed([tally.after_win for tally in tallies])
    return Debrief(
        mixes,
        nearest,
        distance(nearest),
        sum(map(math.sqrt, squared_deviations)) / (2 * picks),
        [_exploit(experiment, side, counts) for side in sides],
        cooperation,
        # In a dilemma, defecting is always the "win" and cooperating always the "loss".
        None if dilemma(experiment.matrix) else _change(after_loss, after_win),
    )


def _exploit(experiment: Experiment, side: int, counts: Sequence[Sequence[int]]) -> Exploit:
    earnings = [_average(row, counts[experiment.facing(side)]) for row in experiment.payoffs[side]]
    best = max(earnings)
    return Exploit(side, earnings.index(best), best - _average(earnings, counts[side]))


def _cooperation(experiment: Experiment, tallies: Sequence[RoundCounts]) -> RateChange | None:
    found = dilemma(experiment.matrix)
    rounds = [tally for tally in tallies if any(map(sum, tally.counts))]
    if found is None or len(rounds) < 2:
        return None

    def cooperated(some: Sequence[RoundCounts]) -> list[int]:
        counts = ((side, tally.counts[side]) for tally in some for side in experiment.sides)
        return _summed([(own[found.sides[side].cooperate], sum(own)) for side, own in counts])

    third = max(1, len(rounds) // 3)
    return _change(cooperated(rounds[:third]), cooperated(rounds[-third:]), fewest=1)


def _change(
    first: Sequence[int], second: Sequence[int], fewest: int = _FEWEST_TRIALS
) -> RateChange | None:
    """Compare two (successes, trials) pairs by a pooled z-test with Yates's correction."""
    (hits, tries), (later_hits, later_tries) = first, second
    if min(tries, later_tries) < fewest:
        return None
    rate, scale = (hits + later_hits) / (tries + later_tries), 1 / tries + 1 / later_tries
    gap = later_hits / later_tries - hits / tries
    clear = abs(gap) - scale / 2 > _CRITICAL_Z * math.sqrt(rate * (1 - rate) * scale)
    return RateChange(hits / tries, later_hits / later_tries, clear * (1 if gap > 0 else -1))


def _summed(rows: Sequence[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def _average(values: Sequence[Fraction], counts: Sequence[int]) -> Fraction:
    total = sum(value * count for value, count in zip(values, counts, strict=True))
    return Fraction(total, sum(counts))
