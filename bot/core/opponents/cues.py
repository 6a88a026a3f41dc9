"""Cues: the things that a scripted player can watch in the rounds so far.

A cue sorts the history into cases, numbered from 0. It gives None while it has nothing to go on.
Stored games are replayed with these cues, so never change a released one. Add another instead.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.core.games.matrix_game import ROW
from bot.core.games.view import View

LOST, TIED, WON = RESULTS = range(3)
COOPERATE, DEFECT = range(2)


@dataclass
class History:
    """The rounds of one game, from the side of the scripted player."""

    view: View
    mine: bytearray = field(default_factory=bytearray)
    theirs: bytearray = field(default_factory=bytearray)

    def __len__(self) -> int:
        return len(self.mine)

    def result(self, index: int) -> int:
        """Whether it earned less than the other side in that round, the same, or more."""
        game, side = self.view.game, self.view.side
        moves = self.mine[index], self.theirs[index]
        row, column = moves if side == ROW else moves[::-1]
        paid = game.row_payoffs[row][column], game.column_payoffs[row][column]
        return TIED + (paid[side] > paid[1 - side]) - (paid[side] < paid[1 - side])

    def count(self, result: int) -> int:
        return sum(self.result(index) == result for index in range(len(self)))


Cue = Callable[[History], int | None]


def _loop(length: int) -> Cue:
    return lambda past: len(past) % length


def _winning_move(past: History) -> int | None:
    if not past:
        return None
    return past.theirs[-1] if past.result(-1) == LOST else past.mine[-1]


def _commonest(moves: bytearray) -> int | None:
    """The most frequent move. In a tie, it is the one that was played last."""
    return max(set(moves), key=lambda move: (moves.count(move), moves.rfind(move)), default=None)


def _just_had_a_third_loss(past: History) -> bool:
    return bool(past) and past.result(-1) == LOST and past.count(LOST) % 3 == 0


# These cues return a move.
MOVE_CUES: dict[str, Cue] = {
    "my-last": lambda past: past.mine[-1] if past else None,
    "their-last": lambda past: past.theirs[-1] if past else None,
    "their-last-but-one": lambda past: past.theirs[-2] if len(past) >= 2 else None,
    "their-commonest": lambda past: _commonest(past.theirs),
    "their-commonest-of-five": lambda past: _commonest(past.theirs[-5:]),
    "winning-move": _winning_move,
}
CUES: dict[str, Cue] = {
    **MOVE_CUES,
    "nothing": lambda past: 0,
    # These return a position in a loop, or a part of a game of 20 rounds.
    **{f"loop-{length}": _loop(length) for length in range(1, 11)},
    "half": lambda past: min(len(past) // 10, 1),
    "third": lambda past: min(len(past) // 7, 2),
    # This returns LOST, TIED or WON.
    "result": lambda past: past.result(-1) if past else None,
    # These return no (0) or yes (1).
    "they-switched": lambda past: past.theirs[-1] != past.theirs[-2] if len(past) >= 2 else None,
    "they-ever-defected": lambda past: DEFECT in past.theirs,
    "fifth-round": lambda past: len(past) % 5 == 4,
    "last-five-rounds": lambda past: len(past) >= 15,
    "four-behind": lambda past: past.count(LOST) - past.count(WON) >= 4,
    "third-loss": _just_had_a_third_loss,
}
