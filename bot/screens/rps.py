"""The screen of rock-paper-scissors."""

from collections.abc import Sequence

from bot.charts.sprites import text
from bot.charts.theme import BACKGROUND, TEXT
from bot.chat.cards import lines
from bot.core.engine import Hand, Plan
from bot.core.rounds import Tally
from bot.core.rps import MOVE_LETTERS, MOVES, ROUNDS, UNIFORM, Mix, payoff
from bot.i18n import N_, _, percent
from bot.screens import accounts
from bot.screens.pictures.board import Board
from bot.screens.pictures.icons import move_icon
from bot.screens.pictures.scoreboard import GameParts, draw_board
from bot.screens.words.moves import MOVE_EMOJI, move_name, move_title

_ROUND_LINES = {
    1: N_("{move} vs {throw}: **you won**"),
    0: N_("{move} vs {throw}: **a tie**"),
    -1: N_("{move} vs {throw}: **you lost**"),
}
_CALLS = {1: N_("Round won"), 0: N_("Tie"), -1: N_("Round lost")}
_RESULT_MARKS = {1: "+", 0: "=", -1: "-"}


class RpsScreen:
    button_emoji = MOVE_EMOJI

    @property
    def title(self) -> str:
        return _("Rock, paper, scissors")

    def option_names(self, seat: int) -> list[str]:
        return [move_name(move) for move in MOVES]

    def role(self, seat: int) -> None:
        return None

    def button_labels(self, seat: int) -> list[str]:
        return [move_title(move) for move in MOVES]

    def option_symbols(self, seat: int) -> Sequence[str]:
        return MOVE_EMOJI

    def sealed(self, plan: Plan) -> tuple[str, None]:
        return move_name(plan[0]), None

    def call(self, hand: Hand) -> str:
        return _(_CALLS[payoff(*hand)])

    def round_line(self, hand: Hand | None) -> str:
        if not hand:
            return "👇 " + _("Pick your first throw.")
        return _(_ROUND_LINES[payoff(*hand)], move=MOVE_EMOJI[hand[0]], throw=MOVE_EMOJI[hand[1]])

    def recap(self, hand: Hand) -> str:
        return _("{left} vs {right}", left=MOVE_EMOJI[hand[0]], right=MOVE_EMOJI[hand[1]])

    def account(self, hands: Sequence[Hand], names: Sequence[str]) -> list[str]:
        return [lines(*map(accounts.gave_away, names, zip(*hands, strict=True)))]

    def score(self, hands: Sequence[Hand]) -> str:
        tally = _tally(hands)
        return f"{tally.wins}–{tally.losses}"

    def final_caption(self, rounds: int) -> str:
        return _("Final score")

    def draw(self, board: Board) -> bytes:
        results = [payoff(*hand) for hand in board.hands]
        # The last throws are shown large, unless they would contradict the game's result.
        last = board.hands[-1] if results[-1:] == [board.outcome] else ()
        size = 132 if board.mixes is None else 80
        throws = [move_icon(move, size) for move in last]
        score = text(f"{results.count(1)}–{results.count(-1)}", 88, TEXT, BACKGROUND, 220)
        return draw_board(board, GameParts(move_icon, UNIFORM, results, throws, centre=score))

    def alt_text(self, board: Board) -> str:
        tally, (left, right) = _tally(board.hands), board.seats
        sentences = [
            _(
                "Score: {left} {wins}, {right} {losses}, tied {ties}.",
                left=left.label,
                right=right.label,
                wins=tally.wins,
                losses=tally.losses,
                ties=tally.ties,
            )
        ]
        if board.mixes is not None:
            sentences.append("{} {}.".format(*latest_odds(board.mixes)))
        for index, seat in enumerate(board.seats):
            if names := ", ".join(map(move_name, board.moves(index)[-ROUNDS:])):
                sentences.append(_("{seat}, in order: {moves}.", seat=seat.label, moves=names))
        return " ".join(sentences)

    def in_words(self, board: Board) -> str:
        tally, (left, right), shown = _tally(board.hands), board.seats, board.hands[-ROUNDS:]
        rows = (
            [MOVE_LETTERS[hand[0]] for hand in shown],
            [_RESULT_MARKS[payoff(*hand)] for hand in shown],
            [MOVE_LETTERS[hand[1]] for hand in shown],
        )
        words = [
            _("**Score {wins}–{losses}**", wins=tally.wins, losses=tally.losses),
            # Each name has a line of its own, since a phone has no room for it beside 20 rounds.
            f"-# {left.label}",
            *(f"`{''.join(row):·<{ROUNDS}}`" for row in rows),
            f"-# {right.label}",
        ]
        if board.mixes is not None:
            label, odds = latest_odds(board.mixes)
            words += [label, f"-# {odds}"]
        return lines(*words)


def odds_in_words(mix: Mix) -> str:
    return ", ".join(f"{move_name(move)} {percent(mix[move])}" for move in MOVES)


def latest_odds(mixes: Sequence[Mix]) -> tuple[str, str]:
    """A label, and the odds of the last played round."""
    if mixes:
        return _("Its odds in round {number}:", number=len(mixes)), odds_in_words(mixes[-1])
    # As long as the odds will be, so that it wraps where they do.
    return _("Its odds of each throw:"), _("shown here once a round is played")


def _tally(hands: Sequence[Hand]) -> Tally:
    return Tally.of([payoff(*hand) for hand in hands])
