"""Games for tells to be looked for in, and how often a random player is told of one."""

import random
from statistics import fmean

from bot.core import tells
from bot.core.record import EndedGame
from bot.core.rps import MOVES, ROUNDS
from kit.programs import Rounds


def as_games(rounds: Rounds) -> list[EndedGame]:
    """Whole games, under no opponent's name: tells take no notice of it."""
    throws, moves = map(bytes, zip(*rounds, strict=True))
    return [
        EndedGame("", moves[end - ROUNDS : end], throws[end - ROUNDS : end])
        for end in range(ROUNDS, len(rounds) + 1, ROUNDS)
    ]


def random_games(count: int, dice: random.Random) -> list[EndedGame]:
    """Random moves against random throws."""
    throws, moves = (dice.choices(MOVES, k=count * ROUNDS) for _ in range(2))
    return as_games(list(zip(throws, moves, strict=True)))


def false_alarms(games: int, players: int) -> float:
    """The share of random players who hear a tell at the end of this many games."""
    dice = random.Random(games)
    return fmean(tells.find_tell(random_games(games, dice)) is not None for _ in range(players))
