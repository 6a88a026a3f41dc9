"""The screen of any group game that one person plays against learners."""

from collections.abc import Sequence
from statistics import mean

from bot.chat.cards import lines
from bot.core.engine import PLAYER, Hand, Plan, totals
from bot.core.groups.learner import BANDS, STEPS
from bot.core.groups.results import moves_in
from bot.core.groups.seated import SeatedGame
from bot.core.rounds import Turn
from bot.i18n import _
from bot.screens.groups import results
from bot.screens.groups.board import Line, draw_group_board
from bot.screens.groups.games import group_screen
from bot.screens.groups.pictures import Series
from bot.screens.pictures.board import Board
from bot.screens.totals import TotalsScreen


class SeatedScreen(TotalsScreen[SeatedGame]):
    """It shows the hand under way only through `turn`. The right-hand score is an average."""

    button_emoji = ()

    def __init__(self, game: SeatedGame, turn: Turn | None = None) -> None:
        self.game, self.turn, self.words = game, turn, group_screen(game.rules)
        self.seen = turn.seen if turn and isinstance(turn.seen, int) else None

    @property
    def title(self) -> str:
        return _(self.words.title)

    def role(self, seat: int) -> None:
        """The rules and the prompt say it in whole sentences."""

    def option_names(self, seat: int) -> Sequence[str]:
        """There are none if the move is typed."""
        if self.turn and self.turn.ended is not None:
            return [_("Next round")]
        return self.words.labels(self.game.side_of(seat))

    button_labels = option_symbols = option_names

    def sealed(self, plan: Plan) -> tuple[str, str | None]:
        if len(plan) < self.game.seats:
            return ", ".join(map(str, plan)), None
        return _("its whole plan"), _(
            "Each learner sealed {count} moves, for 0 and for each tenth of what it could see. "
            "They run from 0, its lowest option, to {steps}, its highest. Any luck was sealed too.",
            count=BANDS + 1,
            steps=STEPS,
        )

    def scores(self, hands: Sequence[Hand]) -> list[str]:
        own, *theirs = totals(self.game, hands)
        return [self.amount(round(each, 1)) for each in (own, mean(theirs))]

    def call(self, hand: Hand) -> str:
        return self._earned(hand, PLAYER)

    recap = call

    def round_line(self, hand: Hand | None) -> str:
        """What the first seat knows and is asked. The last hand is left to `last_round`."""
        side = self.game.side
        seen, ask = self.seen, _(self.words.prompts[side])
        if self.turn and self.turn.ended is not None:
            seen, ask = self.game.rules.sees(self.turn.ended, side), _("Over before your turn")
        return lines(None if seen is None else self.words.known(seen), f"👇 {ask}")

    def last_round(self, hand: Hand) -> str:
        result = _("Last: {result}", result=f"**{self.call(hand)}**")
        return lines(result, f"-# {self.words.account(hand, self.game.side)}")

    def series(self, hands: Sequence[Hand]) -> Series:
        """The first seat's moves."""
        others = [*map(self.game.side_of, range(1, self.game.seats))]
        rounds = [moves_in(self.game.rules, hand, others) for hand in hands]
        return Series(self.game.rules, rounds, len(rounds), alone=True)

    def account(self, hands: Sequence[Hand], names: Sequence[str]) -> list[str]:
        return [results.findings([self.series(hands)])]

    def draw(self, board: Board) -> bytes:
        return draw_group_board(board, self.scores(board.hands), self._lines(board))

    def alt_text(self, board: Board) -> str:
        return lines(self._score_line(board), self._moves(board))

    def in_words(self, board: Board) -> str:
        return lines(f"**{self._score_line(board)}**", f"-# {self._moves(board)}")

    def _moves(self, board: Board) -> str:
        own, *others = (line.move for line in self._lines(board))
        return _("Your move: {own}. Theirs: {others}.", own=own, others=", ".join(others))

    def _lines(self, board: Board) -> list[Line]:
        seats = range(self.game.seats)
        return [self._line(board.hands[-1], seat) if board.hands else Line() for seat in seats]

    def _line(self, hand: Hand, seat: int) -> Line:
        side, moves = self.game.side_of(seat), self.game.rules.moves(hand)
        if side >= len(moves):
            return Line("–", 0, self._earned(hand, seat))
        move, highest = moves[side], self.game.options(hand, seat)[-1]
        return Line(self.words.move(side, move), move / highest, self._earned(hand, seat))

    def _earned(self, hand: Hand, seat: int) -> str:
        return self.amount(round(self.game.payoffs(hand)[seat], 1), plus=True)
