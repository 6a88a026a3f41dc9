"""The rules of a duel between two people, and how its result moves their ratings."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum
from math import comb
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.core.games.matrix_game import COLUMN, DEFAULT_SIDES, ROW, numbered
from bot.core.games.presets import PRESETS
from bot.core.table_game import TableGame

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
    FINISHED = "finished"
    """A table's last round was played, and left no winner."""
    STOPPED = "stopped"
    """Someone walked away from a table that has no winner."""
    VOID = "void"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


UNDER_WAY = (Status.OFFERED, Status.PLAYING)
PLAYED_OUT = (Status.WON, Status.FORFEITED, Status.FINISHED, Status.STOPPED)
UNTAKEN = (Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED)


class Terms(NamedTuple):
    """What a challenger asks for: rock-paper-scissors to some `wins`, or their side of a table."""

    wins: int = 0
    table: TableGame | None = None

    def agree_with(self, other: "Terms") -> bool:
        keys = [each.table and each.table.key for each in (self, other)]
        return self.wins == other.wins and keys[0] == keys[1]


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


def without_typed_words(table: TableGame) -> TableGame:
    """Its numbers alone, since the words may be those of someone who has deleted their data."""
    if table.matrix in PRESETS.values():
        return table
    rows, columns = (numbered(side, table.matrix.shape[side]) for side in (ROW, COLUMN))
    sides = table.matrix.sides if table.sport else DEFAULT_SIDES
    game = replace(table.matrix, title="", sides=sides, row_names=rows, column_names=columns)
    return replace(
        table, matrix=game, labels=(rows, columns) if table.side == ROW else (columns, rows)
    )


def after_duel(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    [won], [lost] = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)


def chance_of_margin(wins: int, losses: int) -> float:
    """How often a duel to `wins` between random players leaves its loser on `losses` or fewer."""
    return 2 * sum(comb(wins - 1 + lost, lost) / (1 << (wins + lost)) for lost in range(losses + 1))
