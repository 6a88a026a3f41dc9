"""The screen of any game tree."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.chat.cards import lines, plain
from bot.core.engine import OPPONENT, PLAYER, Hand, Plan, totals
from bot.core.games.trees.tree import Tree
from bot.core.invisible import without_invisible
from bot.core.rounds import Turn
from bot.core.tree_game import TreeGame
from bot.i18n import _, language
from bot.screens.pictures.board import Board
from bot.screens.pictures.tree_board import Line, draw_tree_board
from bot.screens.totals import TotalsScreen
from bot.screens.words.amounts import average
from bot.screens.words.presets import tree_in_language
from bot.screens.words.trees import history, situation

_LONGEST_LABEL, _LONGEST_LINE, _MOST_PLAN_LINES = 80, 20, 8


class TreeScreen(TotalsScreen[TreeGame]):
    """It shows the hand under way only through `turn`, which is the first seat's."""

    button_emoji = ()

    def __init__(self, game: TreeGame, turn: Turn | None = None) -> None:
        self.game, self.turn = game, turn
        self.tree = _translated(game, language())
        self._seen = turn.seen if turn and isinstance(turn.seen, int) else None

    @property
    def title(self) -> str:
        return self.tree.title or _("Your tree")

    @property
    def rules(self) -> str | None:
        """The rules in a sentence or two, for a game that has such a summary."""
        return None

    def role(self, seat: int) -> str:
        return self.tree.players[self.game.side_of(seat)]

    def option_names(self, seat: int) -> Sequence[str]:
        """The first seat's options now."""
        if self.turn and self.turn.ended is not None:
            return [_("Next hand")]
        if self._seen is None or not (self.turn and self.turn.options):
            return []
        return self.tree.nodes[self._seen].moves

    def button_labels(self, seat: int) -> list[str]:
        names = enumerate(self.option_names(seat), 1)
        return [without_invisible(name).strip()[:_LONGEST_LABEL] or str(n) for n, name in names]

    def option_symbols(self, seat: int) -> list[str]:
        return [plain(name, _LONGEST_LINE) for name in self.option_names(seat)]

    def sealed(self, plan: Plan) -> tuple[str, str | None]:
        tree, side = self.tree, self.game.side_of(OPPONENT)
        steps = [
            f"-# {plain(situation(tree, members))}: {plain(tree.nodes[members[0]].moves[move])}"
            for members, move in zip(
                tree.information_sets[side][:_MOST_PLAN_LINES], plan, strict=False
            )
        ]
        note = _("The text has its move for every situation, by number. Any luck was sealed too.")
        return _("its whole plan"), lines(note, *steps, "-# …" if plan[len(steps) :] else None)

    def call(self, hand: Hand) -> str:
        return " / ".join(self.amount(payoff, plus=True) for payoff in self.game.payoffs(hand))

    def recap(self, hand: Hand) -> str:
        return self.call(hand)

    def round_line(self, hand: Hand | None) -> str:
        """The last hand, and on a second line the one under way."""
        last = _("Last: {result}", result="–" if hand is None else f"**{self.recap(hand)}**")
        if not self.turn:
            return last
        return lines(last, f"{'👇' if self.turn.options else '⏳'} {self._prompt()}")

    def account(self, hands: Sequence[Hand], names: Sequence[str]) -> list[str]:
        return [lines(f"**{name}**", self.findings(hands, seat)) for seat, name in enumerate(names)]

    def findings(self, hands: Sequence[Hand], seat: int) -> str:
        """How one seat did, beside the equilibrium."""
        return _(
            "**{average} a hand.** If both play the equilibrium, this side gets {value}.",
            average=average(totals(self.game, hands)[seat] / len(hands), self.game),
            value=self.amount(self.game.equilibrium_payoffs[seat]),
        )

    def draw(self, board: Board) -> bytes:
        sets = (members for own in self.tree.information_sets for members in own)
        room = max(len(self.tree.nodes[members[0]].moves) for members in sets)
        heading, rows = self._table(board)
        last = self._path(board.hands[-1]) if board.hands else "–"
        return draw_tree_board(board, self.scores(board.hands), last, heading, rows[:room], room)

    def alt_text(self, board: Board) -> str:
        return lines(self._score_line(board), *self._facts(board))

    def in_words(self, board: Board) -> str:
        facts = (f"-# {plain(fact, 300)}" for fact in self._facts(board))
        return lines(f"**{self._score_line(board)}**", *facts)

    def _facts(self, board: Board) -> list[str]:
        """What the picture shows below the score."""
        heading, rows = self._table(board)
        last = _("Last: {result}", result=self._path(board.hands[-1]) if board.hands else "–")
        return [last, heading, *(f"{row.label}: {' / '.join(row.payoffs)}" for row in rows[:5])]

    def _prompt(self) -> str:
        return plain(self._now(), _LONGEST_LINE)

    def _now(self) -> str:
        if self.turn and self.turn.ended is not None:
            return _("It ended the hand")
        return _("Their turn") if self._seen is None else situation(self.tree, self._members())

    def _members(self) -> Sequence[int]:
        """The nodes at which the first seat may be."""
        assert self._seen is not None
        number = self.tree.nodes[self._seen].information_set
        return self.tree.information_sets[self.game.side][number]

    def _table(self, board: Board) -> tuple[str, list[Line]]:
        """What each option can lead to or, with no hand under way, the commonest endings."""
        if not self.turn:
            endings = Counter(map(self.game.node, board.hands)).most_common()
            return _("How hands ended"), [
                Line(f"{count}× {self._last_moves(at)}", self._range([at])) for at, count in endings
            ]
        if self.turn.ended is not None:
            at = self.game.node(self.turn.ended)
            return self._now(), [Line(self._last_moves(at), self._range([at]))]
        # A label is brief, so the picture spells out the moves that may have led here.
        heading = (
            _("After {moves}", moves=history(self.tree, self._members())) if self._seen else None
        )
        return heading or self._now(), [
            Line(name, self._range([self.tree.children[at][move] for at in self._members()]))
            for move, name in enumerate(self.option_names(PLAYER))
        ]

    def _range(self, roots: Sequence[int]) -> list[str]:
        """Each seat's least and greatest payoff below any of these nodes."""
        nodes = (self.tree.nodes[at] for root in roots for at in self.tree.subtree(root))
        by_seat = zip(*(self.game.by_seat(n.payoffs) for n in nodes if not n.moves), strict=True)
        return ["…".join(map(self.amount, sorted({min(own), max(own)}))) for own in by_seat]

    def _path(self, hand: Hand) -> str:
        return history(self.tree, [self.game.node(hand)])

    def _last_moves(self, at: int) -> str:
        return ", ".join(self.tree.history(at)[-3:])


@lru_cache(maxsize=256)
def _translated(game: TreeGame, _language: str) -> Tree:
    return tree_in_language(game.tree)
