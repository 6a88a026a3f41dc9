"""Searches for the fixed script of throws that wins most from a blank opponent."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import fmean, stdev
from typing import NamedTuple

from bot.core.opponents.base import Opponent
from bot.core.rps import MOVE_LETTERS, MOVES, ROUNDS, Mix, earnings
from kit.programs import play

Blank = Callable[[], Opponent]


class Score(NamedTuple):
    """A script's expected wins less losses in a game."""

    mean: float
    error: float
    script: str


class _Games(NamedTuple):
    """Trial games in which the opponent's throws have been the same so far."""

    state: bytes
    mix: Mix
    size: int


class _Opening(NamedTuple):
    script: str
    total: float
    games: list[_Games]


def score(blank: Blank, script: str, games: int, first_seed: int = 0) -> Score:
    """The average over games against new opponents."""
    moves = [MOVE_LETTERS.index(letter) for letter in script]
    totals = [
        -sum(play(blank(), lambda rounds: moves[len(rounds) - 1], len(moves), [(0, 0)], seed))
        for seed in range(first_seed, first_seed + games)
    ]
    return Score(fmean(totals), stdev(totals) / games**0.5, script)


def best_script(blank: Blank, width: int = 60, trials: int = 24, games: int = 400) -> Score:
    """A beam search, which follows each of the `width` best openings through `trials` games.

    The search flatters its favourites, so other games choose among them, and yet others score
    the winner.
    """
    dice, opponent = random.Random(0), blank()
    beam = [_Opening("", 0, [_Games(opponent.save(), opponent.mix(), trials)])]
    for _ in range(ROUNDS):
        longer = [each for opening in beam for each in _longer(opponent, opening, dice)]
        beam = sorted(longer, key=_promise, reverse=True)[:width]
    finalists = sorted(beam, key=lambda opening: -opening.total)[: max(1, width // 6)]
    winner = max(score(blank, each.script, games // 8, first_seed=games) for each in finalists)
    return score(blank, winner.script, games)


def _worth(games: list[_Games], move: int) -> float:
    total = sum(each.size * earnings(each.mix)[move] for each in games)
    return total / sum(each.size for each in games)


def _promise(opening: _Opening) -> float:
    return opening.total + max(_worth(opening.games, move) for move in MOVES)


def _longer(opponent: Opponent, opening: _Opening, dice: random.Random) -> Iterator[_Opening]:
    drawn = [Counter(dice.choices(MOVES, each.mix, k=each.size)) for each in opening.games]
    for move in MOVES:
        games = []
        for each, throws in zip(opening.games, drawn, strict=True):
            for throw, size in throws.items():
                opponent.load(each.state)
                opponent.observe(throw, move)
                games.append(_Games(opponent.save(), opponent.mix(), size))
        total = opening.total + _worth(opening.games, move)
        yield _Opening(opening.script + MOVE_LETTERS[move], total, games)
