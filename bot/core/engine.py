"""What a game is, and how one hand of any game is played.

A hand is one play of a game from start to finish, and a seat is one player's position in it. On a
payoff table, two seats act at once. The protocol also allows turns, hidden moves and more seats.
"""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from math import lcm
from typing import Protocol

CHANCE = -1
"""The seat that deals cards and rolls dice. Its options are all equally likely."""
PLAYER, OPPONENT = 0, 1
"""The two seats of a match."""

Hand = tuple[int, ...]
"""The moves made so far, in order. Moves that were made at once are in the order of their seats."""
Plan = tuple[int, ...]
"""What the opponent will do in one hand, whatever happens. On a table, it is one move."""
Payoffs = tuple[Fraction, ...]
"""One for each seat."""
Chooser = Callable[[int, Hashable, range], int | None]
"""Takes a seat, what it sees and its options. Gives its move, or None if it has yet to choose."""


class Game(Protocol):
    """The rules of a game. They know nothing of modes, storage or words."""

    @property
    def seats(self) -> int:
        """How many play. Seats count from 0."""

    def to_act(self, hand: Hand) -> Sequence[int]:
        """The seats that must act now, all at once. The hand is over when there are none."""

    def options(self, hand: Hand, seat: int) -> range:
        """The moves that are open to a seat that must act."""

    def sees(self, hand: Hand, seat: int) -> Hashable:
        """The seat's information set. It is equal for hands that the seat cannot tell apart."""

    def payoffs(self, hand: Hand) -> Payoffs:
        """What a finished hand pays."""


class MatchGame(Game, Hashable, Protocol):
    """A game that can be stored, and played as a match. The opponent has every later seat."""

    @property
    def value(self) -> Fraction | None:
        """What the first seat averages in equilibrium, or None if the game has no winner."""

    @property
    def key(self) -> str | None:
        """Identifies the game in opponents' memories. It is None for rock-paper-scissors."""

    def dumps(self) -> str | None:
        """The text that `stored_games.load_game` reads. It is None for rock-paper-scissors."""

    def planned_move(self, plan: Plan, seat: int, seen: Hashable) -> int:
        """The move that a plan makes for one of the opponent's seats, given what it sees."""

    def sealed_name(self, plan: Plan, luck: int) -> str:
        """The opponent's plan and any chance move, as written in a commitment's text."""


def play_hand(game: Game, choose: Chooser, luck: int = 0) -> Hand:
    """Play until the hand is over, or until a seat has yet to choose.

    Chance takes its moves from `luck`, a large random number. The same luck and the same choices
    give the same hand, so the bot can commit to its luck beforehand and replay the hand afterwards.
    """
    hand: Hand = ()
    while seats := game.to_act(hand):
        step = []
        for seat in seats:
            options = game.options(hand, seat)
            if seat == CHANCE:
                luck, index = divmod(luck, len(options))
                step.append(options[index])
            elif (move := choose(seat, game.sees(hand, seat), options)) is None:
                return hand
            elif move in options:
                step.append(move)
            else:
                raise ValueError(f"Seat {seat} has no move {move!r}")
        hand += tuple(step)
    return hand


def play_moves(game: Game, moves: Sequence[int], luck: int = 0) -> Hand:
    """Play a hand in which each seat acts once, with the move at its place in `moves`."""
    return play_hand(game, lambda seat, _seen, _options: moves[seat], luck)


def play_plan(game: MatchGame, moves: Sequence[int], plan: Plan, luck: int) -> Hand:
    """Play the first seat's `moves` against a plan, until the hand ends or they run out."""
    left = iter(moves)

    def choose(seat: int, seen: Hashable, _options: range) -> int | None:
        return next(left, None) if seat == PLAYER else game.planned_move(plan, seat, seen)

    return play_hand(game, choose, luck)


def totals(game: Game, hands: Sequence[Hand]) -> Payoffs:
    """What finished hands pay each seat in all."""
    paid = [game.payoffs(hand) for hand in hands]
    return tuple(_sum([payoffs[seat] for payoffs in paid]) for seat in range(game.seats))


def _sum(fractions: Sequence[Fraction]) -> Fraction:
    # Over one denominator, because `sum` would reduce to lowest terms after every addition.
    common = lcm(*(each.denominator for each in fractions))
    return Fraction(sum(each.numerator * common // each.denominator for each in fractions), common)


def outcome(game: MatchGame, hands: Sequence[Hand]) -> int:
    """+1, 0 or -1 as the first seat averaged more than, exactly or less than the game's value.

    Comparing the two totals would not do: a penalty taker, who mostly scores, would always win.
    """
    if game.value is None:
        return 0
    lead = totals(game, hands)[0] - len(hands) * game.value
    return (lead > 0) - (lead < 0)
