"""The rules of a duel between two people, and how its result moves their ratings."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.core.engine import Hand, outcome
from bot.core.games.matrix_game import COLUMN, DEFAULT_SIDES, ROW, numbered
from bot.core.games.presets import PRESETS
from bot.core.rps import ROUNDS
from bot.core.table_game import ROCK_PAPER_SCISSORS, TableGame

MOST_WINS = 10
FEWEST_RATED_WINS = 3
RATED_DUELS_A_PAIR = 3
"""The most rated duels between two people in one season, so that friends cannot farm ratings."""
RIVALS_TO_BE_RANKED = 5

TIME_TO_ACCEPT = timedelta(minutes=10)
TIME_TO_PICK = timedelta(minutes=5)
UNTAKEN_KEPT_FOR = timedelta(days=1)
"""A challenge that was never accepted is kept this long, to enforce the limits on challenges."""

SIDES = ("challenger", "rival")

_MODEL = PlackettLuce()


class Status(StrEnum):
    OFFERED = "offered"
    PLAYING = "playing"
    WON = "won"
    FORFEITED = "forfeited"
    FINISHED = "finished"
    """Every round was played, and no one won."""
    STOPPED = "stopped"
    """Someone left a game that has no winner."""
    VOID = "void"
    """It counts for no one, for instance because both players left."""
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


UNDER_WAY = (Status.OFFERED, Status.PLAYING)
PLAYED_OUT = (Status.WON, Status.FORFEITED, Status.FINISHED, Status.STOPPED)
UNTAKEN = (Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED)


class Terms(NamedTuple):
    """What a challenger asks for: how long to play, and which game. They take its first seat."""

    wins: int = 0
    """The first to win this many rounds wins the duel, which can be rated and goes on record.

    With 0, the duel lasts `ROUNDS` rounds and does neither.
    """
    game: TableGame = ROCK_PAPER_SCISSORS

    def agree_with(self, other: "Terms") -> bool:
        return (self.wins, self.game.key) == (other.wins, other.game.key)

    def rounds_won(self, hands: Sequence[Hand]) -> tuple[int, int]:
        outcomes = [outcome(self.game, [hand]) for hand in hands]
        return outcomes.count(1), outcomes.count(-1)

    def ending(self, hands: Sequence[Hand]) -> tuple[Status, int | None] | None:
        """The final status and the winner's seat, or None if there are more rounds to play."""
        if not (self.wins in self.rounds_won(hands) if self.wins else len(hands) >= ROUNDS):
            return None
        lead = outcome(self.game, hands)
        return (Status.WON, int(lead < 0)) if lead else (Status.FINISHED, None)


class Side(NamedTuple):
    player_id: int | None
    name: str | None
    moves: Sequence[int]
    """The moves of finished rounds. The current round's pick is secret, so it is left out."""
    has_picked: bool


class Skill(NamedTuple):
    """An estimate of a player's skill, with its uncertainty (Weng and Lin, 2011)."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The skill minus three standard deviations, scaled so that a newcomer has 1,000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def without_typed_words(table: TableGame) -> TableGame:
    """The table with its typed names removed, for when one of its players deletes their data."""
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
