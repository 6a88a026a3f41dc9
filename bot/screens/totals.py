"""What the screens of tables and trees share: the score is each seat's total payoff."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Generic, TypeVar

from bot.core.engine import Hand, totals
from bot.core.stored_games import StoredGame
from bot.i18n import _
from bot.screens.pictures.board import Board
from bot.screens.words.amounts import amount

_Game = TypeVar("_Game", bound=StoredGame)


class TotalsScreen(Generic[_Game]):
    game: _Game

    def amount(self, value: Fraction | int, *, plus: bool = False) -> str:
        return amount(value, self.game, plus=plus)

    def scores(self, hands: Sequence[Hand]) -> list[str]:
        return list(map(self.amount, totals(self.game, hands)))

    def score(self, hands: Sequence[Hand]) -> str:
        return " : ".join(self.scores(hands))

    def par(self, rounds: int) -> str:
        """The game's value to the first seat over this many rounds."""
        assert self.game.value is not None, "Only a game with a winner has a par"
        return self.amount(rounds * self.game.value)

    def final_caption(self, rounds: int) -> str:
        if self.game.value is None:
            return _("Final score")
        # Translators: as in golf, the total to beat.
        return _("Par {par}", par=self.par(rounds))

    def _score_line(self, board: Board) -> str:
        mine, theirs = self.scores(board.hands)
        left, right = (seat.label for seat in board.seats)
        return _(
            "{left} {mine}, {right} {theirs}", left=left, right=right, mine=mine, theirs=theirs
        )
