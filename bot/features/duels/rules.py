"""The rules of a duel between two people, and how its result moves their ratings."""

from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum
from math import comb
from typing import NamedTuple

from openskill.models import PlackettLuce

MOST_WINS = 10
FEWEST_RATED_WINS = 3
RATED_DUELS_A_PAIR = 3
"""In one season. More would let two friends farm a rating."""
RIVALS_TO_BE_RANKED = 5

TIME_TO_ACCEPT = timedelta(minutes=10)
TIME_TO_THROW = timedelta(minutes=5)
UNTAKEN_KEPT_FOR = timedelta(days=1)
"""A challenge that came to nothing is kept only to limit repeats."""

SIDES = ("challenger", "rival")

_MODEL = PlackettLuce()


class Status(StrEnum):
    OFFERED = "offered"
    PLAYING = "playing"
    WON = "won"
    FORFEITED = "forfeited"
    VOID = "void"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


UNDER_WAY = (Status.OFFERED, Status.PLAYING)
UNTAKEN = (Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED)


class Side(NamedTuple):
    player_id: int | None
    name: str | None
    moves: Sequence[int]
    """Only those of finished rounds."""
    has_thrown: bool


class Skill(NamedTuple):
    """A belief about a player's skill (Weng and Lin, 2011)."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The cautious estimate, scaled so that a newcomer has 1,000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def after_duel(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    [won], [lost] = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)


def chance_of_margin(wins: int, losses: int) -> float:
    """How often a duel to `wins` between random players leaves its loser on `losses` or fewer."""
    return 2 * sum(comb(wins - 1 + lost, lost) / (1 << (wins + lost)) for lost in range(losses + 1))
