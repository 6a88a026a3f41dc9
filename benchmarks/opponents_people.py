"""Recorded people, and the edge that an opponent has when their games are replayed."""

import csv
from dataclasses import dataclass
from pathlib import Path

from bot.core.opponents.base import Opponent
from bot.core.rps import MOVE_LETTERS, MOVES, payoff


@dataclass(frozen=True)
class Person:
    number: int
    faced_adaptive_bot: bool
    rounds: tuple[tuple[int, int], ...]
    """The bot's move, then the person's."""


def read_people(path: Path) -> list[Person]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            Person(
                int(row["player"]),
                row["group"] == "adaptive",
                tuple(
                    (MOVE_LETTERS.index(own), MOVE_LETTERS.index(player))
                    for own, player in zip(row["bot_moves"], row["player_moves"], strict=True)
                ),
            )
            for row in csv.DictReader(file)
        ]


def replay(opponent: Opponent, person: Person) -> list[float]:
    """What the opponent's mix would have earned in each recorded round."""
    edges = []
    for own, player in person.rounds:
        mix = opponent.mix()
        edges.append(sum(mix[move] * payoff(move, player) for move in MOVES))
        opponent.observe(own, player)
    return edges
