"""Plays a league and ranks it. A bot's seat is its index among the designs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, permutations
from math import hypot, sqrt
from random import Random
from statistics import fmean

import numpy as np

from bot.core.opponents.league import pairing
from bot.features.arena.rules.designs import Design, Sport
from bot.features.arena.rules.house import HOUSE

MOST_ENTRIES = 100
GENERATIONS = 60
# A small league repeats each pairing more often, so that its scores are as steady as a large one's.
_GAMES_IN_ALL, _FEWEST_GAMES, _MOST_GAMES = 6000, 2, 40
_GAMES_IN_A_PIECE = 120
_STANDARD_ERRORS_APART = 3
CLEAR_LEAD = 0.2
"""A bot beats another if it earns this much more a round when they meet."""

Pair = tuple[int, int]
Meetings = dict[Pair, tuple[float, float]]
"""The first seat's mean payoff a round against the second, and the variance of that mean."""


@dataclass(frozen=True)
class Results:
    """Stored as JSON. It holds no name or rule, so deleting an entry leaves it as it is."""

    scores: list[list[float]]
    """`scores[a][b]` is the mean payoff a round of seat `a` against seat `b`."""
    means: list[float]
    places: list[int]
    """0 for a house bot, which takes no place."""
    has_winner: bool
    """Whether the best entry did clearly better than the last seat, which plays at random."""
    games: int
    upset: list[int] | None
    """The winner and the loser of the pairing that most went against the table."""

    @property
    def order(self) -> list[int]:
        return sorted(range(len(self.means)), key=lambda seat: -self.means[seat])

    def beats(self, a: int, b: int) -> bool:
        return self.scores[a][b] - self.scores[b][a] >= CLEAR_LEAD


def games_for(bots: int) -> int:
    """How many games each pairing plays."""
    return max(_FEWEST_GAMES, min(_MOST_GAMES, _GAMES_IN_ALL // (bots * (bots + 1) // 2)))


def moves(first: Design, second: Design, seats: Pair, seed: int, game: int = 0) -> list[Pair]:
    """One game of a pairing. Every pairing's game of this number has the same length."""
    sport, (a, b) = first.sport, map(str, seats)
    rounds = Random(seed + game).choice(sport.lengths)
    players = {a: first.player, b: second.player}
    return pairing(sport.matrix, players, a, b, rounds, seed + game, sport.slip)


def pieces(bots: int, games: int) -> Iterator[list[Pair]]:
    """Every pairing, in pieces so short that other work can run between them."""
    pairs = list(combinations_with_replacement(range(bots), 2))
    size = max(1, _GAMES_IN_A_PIECE // games)
    return (pairs[start : start + size] for start in range(0, len(pairs), size))


def meet(
    designs: Sequence[Design], seed: int, games: int, so_far: Meetings, pairs: Sequence[Pair]
) -> Meetings:
    """Add these pairings to `so_far`. A bot also meets its twin, which only evolution uses."""
    payoffs = designs[0].sport.view.payoffs
    for a, b in pairs:
        played = [moves(designs[a], designs[b], (a, b), seed, game) for game in range(games)]
        for seats, own in (((a, b), 0), ((b, a), 1)):
            each = [fmean([payoffs[hand[own]][hand[1 - own]] for hand in game]) for game in played]
            mean = fmean(each)
            so_far[seats] = mean, sum((one - mean) ** 2 for one in each) / (games - 1) / games
    return so_far


def rank(meetings: Meetings, bots: int, games: int, entries: int) -> Results:
    """Place the first `entries` seats. Those whose gap could be luck share a place."""
    seats = range(bots)
    scores = [[round(meetings[a, b][0], 4) for b in seats] for a in seats]
    means = [fmean(scores[a][b] for b in seats if b != a) for a in seats]
    errors = [sqrt(sum(meetings[a, b][1] for b in seats if b != a)) / (bots - 1) for a in seats]

    def is_ahead(a: int, b: int) -> bool:
        return means[a] - means[b] > _STANDARD_ERRORS_APART * hypot(errors[a], errors[b])

    order, places = sorted(range(entries), key=lambda seat: -means[seat]), [0] * bots
    best = order[0]
    for position, seat in enumerate(order, 1):
        if position == 1 or is_ahead(best, seat):
            best, places[seat] = seat, position
        places[seat] = places[best]
    wins = (
        (places[a] - places[b], lead, [a, b])
        for a, b in permutations(range(entries), 2)
        if places[a] > places[b] and (lead := scores[a][b] - scores[b][a]) >= CLEAR_LEAD
    )
    upset = max(wins, default=(0, 0, None))[2]
    return Results(scores, means, places, is_ahead(order[0], bots - 1), games, upset)


def entries_among(designs: Sequence[Design]) -> int:
    """How many seats come before the house bots."""
    return len(designs) - len(HOUSE[designs[0].game])


def play(designs: Sequence[Design], seed: int, games: int, place_all: bool = False) -> Results:
    """A whole league in one go. With `place_all`, the house bots take places too."""
    entries = len(designs) if place_all else entries_among(designs)
    pairs = list(combinations_with_replacement(range(len(designs)), 2))
    return rank(meet(designs, seed, games, {}, pairs), len(designs), games, entries)


def telling_round(sport: Sport, hands: Sequence[Pair], lead: float) -> tuple[Pair, float]:
    """The commonest hand that went the way of the first seat's `lead`, and its share of all."""
    payoffs = sport.view.payoffs
    telling = [(a, b) for a, b in hands if (payoffs[a][b] - payoffs[b][a]) * lead > 0]
    [(hand, count)] = Counter(telling or hands).most_common(1)
    return hand, count / len(hands)


def evolve(scores: Sequence[Sequence[float]]) -> list[list[float]]:
    """Each seat's share of a population in each generation. Bots breed as much as they earn."""
    # Generations would compound a lucky edge, so a score near zero counts as zero. One point is
    # added, since rock-paper-scissors has negative payoffs.
    fitness = np.where(np.abs(scores) < CLEAR_LEAD / 2, 0, scores) + 1
    shares = [np.full(len(scores), 1 / len(scores))]
    for _generation in range(GENERATIONS):
        grown = shares[-1] * (fitness @ shares[-1])
        shares.append(grown / grown.sum())
    return [list(map(float, history)) for history in zip(*shares, strict=True)]
