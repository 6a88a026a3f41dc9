"""The screen of a game on any payoff table."""

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.cards import lines, plain
from bot.core.engine import OPPONENT, Hand, Plan
from bot.core.games.matrix_game import MatrixGame
from bot.core.invisible import without_invisible
from bot.core.table_game import Names, Sport, TableGame
from bot.i18n import N_, _, language
from bot.screens import accounts
from bot.screens.pictures.board import Board
from bot.screens.pictures.scoreboard import draw_board
from bot.screens.pictures.table_board import table_parts
from bot.screens.totals import TotalsScreen
from bot.screens.words.amounts import share
from bot.screens.words.presets import in_language

_LONGEST_LABEL, _LONGEST_NAME = 80, 16
# The word for when the row side scores, then for when it is stopped.
_CALLS = {
    Sport.PENALTY: (N_("Goal!"), N_("Saved!")),
    Sport.FIRST_DOWN: (N_("First down!"), N_("Stopped!")),
}


class TableScreen(TotalsScreen[TableGame]):
    def __init__(self, game: TableGame) -> None:
        self.game = game
        self._translated = _translated(game, language())

    @property
    def title(self) -> str:
        return self._translated.title or _("Your table")

    def side_name(self, seat: int) -> str:
        return self._translated.sides[self.game.side_of(seat)]

    def option_names(self, seat: int) -> Names:
        return self._translated.options(self.game.side_of(seat))

    def role(self, seat: int) -> str | None:
        # "You" would be wrong for one of two readers, and sides with the same options need no name.
        if "You" in self.game.matrix.sides and self.option_names(0) == self.option_names(1):
            return None
        return self.side_name(seat)

    @property
    def button_emoji(self) -> Sequence[str]:
        return ()

    def button_labels(self, seat: int) -> list[str]:
        """If the picture cannot draw a name, its button starts with the picture's label for it."""
        names = zip(
            self.option_names(seat), self.game.names[seat], self.game.labels[seat], strict=True
        )
        labels = (name if drawn == typed else f"{drawn} {name}" for name, typed, drawn in names)
        return [
            without_invisible(label).strip()[:_LONGEST_LABEL] or str(number)
            for number, label in enumerate(labels, 1)
        ]

    def option_symbols(self, seat: int) -> list[str]:
        return [plain(name, _LONGEST_NAME) for name in self.option_names(seat)]

    def sealed(self, plan: Plan) -> tuple[str, str | None]:
        roll = _(
            "The roll in the text was sealed too: "
            "a roll below the table's chance, in percent, scores."
        )
        return self.option_names(OPPONENT)[plan[0]], roll if self.game.sport else None

    def call(self, hand: Hand) -> str:
        payoffs = self.game.payoffs(hand)
        if self.game.sport:
            row_side_scored = payoffs[self.game.side]
            return _(_CALLS[self.game.sport][not row_side_scored])
        shown = payoffs[:1] if self.game.is_zero_sum else payoffs
        return " / ".join(self.amount(payoff, plus=True) for payoff in shown)

    def round_line(self, hand: Hand | None) -> str:
        if not hand:
            return "👇 " + _("Take your pick.")
        own, other = self.game.payoffs(hand)
        if not self.game.sport:
            mine, theirs = self.amount(own), self.amount(other)
            return _("You **{mine}** · it **{theirs}**", mine=mine, theirs=theirs)
        chance = share(float(self.game.cells[hand[0]][hand[1]][0 if own else 1]))
        # Translators: {call} is "Goal!" or "Saved!", and {chance} how likely that was.
        return _("**{call}** Odds {chance}", call=self.call(hand), chance=chance)

    def recap(self, hand: Hand) -> str:
        return self.call(hand)

    def account(self, hands: Sequence[Hand], names: Sequence[str]) -> list[str]:
        return accounts.of_two_people(self.game, hands, names)

    def draw(self, board: Board) -> bytes:
        return draw_board(board, table_parts(self.game, board))

    def alt_text(self, board: Board) -> str:
        left, right = self._last_moves(board)
        return lines(
            self._score_line(board),
            _("Last round: {move} against {throw}", move=left, throw=right)
            if board.hands
            else None,
            _("Its odds: {odds}", odds=_last_odds(board)) if board.mixes else None,
            *_payoffs_in_words(self.game, language()),
        )

    def in_words(self, board: Board) -> str:
        # Each line that changes is short, so that none wraps on a phone.
        last_moves = zip(board.seats, self._last_moves(board), strict=True)
        return lines(
            f"**{self._score_line(board)}**",
            *(f"-# {plain(line, 200)}" for line in _payoffs_in_words(self.game, language())),
            *(f"{seat.label}: {plain(name, _LONGEST_NAME)}" for seat, name in last_moves),
            None if board.mixes is None else _("Its odds:") + f"\n-# {_last_odds(board)}",
        )

    def _last_moves(self, board: Board) -> list[str]:
        if not board.hands:
            return ["–", "–"]
        return [self.option_names(seat)[board.hands[-1][seat]] for seat in (0, 1)]


def _last_odds(board: Board) -> str:
    return " · ".join(map(share, board.mixes[-1])) if board.mixes else "–"


# These two are cached, since they are the same at every click of a game.
@lru_cache(maxsize=256)
def _translated(game: TableGame, _language: str) -> MatrixGame:
    return in_language(game.matrix)


@lru_cache(maxsize=256)
def _payoffs_in_words(game: TableGame, _language: str) -> tuple[str, ...]:
    screen = TableScreen(game)
    rows = (
        f"{name[:_LONGEST_NAME]}: "
        + " ".join(f"({screen.amount(own)}; {screen.amount(other)})" for own, other in row)
        for name, row in zip(screen.option_names(0), game.cells, strict=True)
    )
    names = " | ".join(name[:_LONGEST_NAME] for name in screen.option_names(1))
    return (_("Payoffs against {options}:", options=names), *rows)
