"""The rules of a duel between two people, and how its result moves their ratings."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.core.engine import Hand, outcome, play_hand
from bot.core.games.matrix_game import COLUMN, DEFAULT_SIDES, ROW, numbered
from bot.core.games.presets import PRESETS
from bot.core.games.trees.tree import Tree
from bot.core.rounds import SALT_BYTES
from bot.core.rps import ROUNDS
from bot.core.stored_games import TwoSeatGame
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.core.tree_game import TreeGame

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
    game: TwoSeatGame = ROCK_PAPER_SCISSORS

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
    """They are waiting for the other player."""


class Turns(NamedTuple):
    """How far a duel on a tree has come."""

    hands: list[Hand]
    made: tuple[int, ...]
    """How many moves each seat made in those finished hands."""
    under_way: Hand | None
    """This is secret: a player may be shown only their `Turn` of it."""


@lru_cache(maxsize=256)
def take_turns(game: TreeGame, moves: tuple[bytes, bytes], luck: bytes) -> Turns:
    """Replay each seat's moves in order. `luck` has the deal of every hand that can be played."""
    hands: list[Hand] = []
    left, made = [list(reversed(own)) for own in moves], (0, 0)
    for at in range(0, len(luck), SALT_BYTES):
        deal = int.from_bytes(luck[at : at + SALT_BYTES])
        hand = play_hand(game, lambda seat, *_: left[seat].pop() if left[seat] else None, deal)
        if game.to_act(hand):
            return Turns(hands, made, hand)
        hands.append(hand)
        made = len(moves[0]) - len(left[0]), len(moves[1]) - len(left[1])
    return Turns(hands, made, None)


class Skill(NamedTuple):
    """An estimate of a player's skill, with its uncertainty (Weng and Lin, 2011)."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The skill minus three standard deviations, scaled so that a newcomer has 1,000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def without_typed_words(table: TwoSeatGame) -> TwoSeatGame:
    """The game with its typed names removed, for when one of its players deletes their data."""
    if isinstance(table, TreeGame):
        return table if table.preset else replace(table, tree=_numbered(table.tree))
    if table.matrix in PRESETS.values():
        return table
    rows, columns = (numbered(side, table.matrix.shape[side]) for side in (ROW, COLUMN))
    sides = table.matrix.sides if table.sport else DEFAULT_SIDES
    game = replace(table.matrix, title="", sides=sides, row_names=rows, column_names=columns)
    return replace(
        table, matrix=game, labels=(rows, columns) if table.side == ROW else (columns, rows)
    )


def _numbered(tree: Tree) -> Tree:
    nodes = (
        replace(
            node,
            moves=tuple(f"M{at + 1}" for at in range(len(node.moves))),
            label=node.label and str(node.information_set + 1),
        )
        for node in tree.nodes
    )
    return Tree(tuple(nodes))


def after_duel(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    [won], [lost] = _MODEL.rate([[_MODEL.rating(*winner)], [_MODEL.rating(*loser)]])
    return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)
