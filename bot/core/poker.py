"""How often a poker player bluffs and calls, and what that gives away."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.core.engine import Hand
from bot.core.games.trees.counterfactual import Evaluator, as_odds, shares
from bot.core.games.trees.presets import BET, CALL, JACK, QUEEN
from bot.core.tree_game import TreeGame


class Habit(Enum):
    BLUFF = auto()
    """A bet with the lowest card."""
    CALL = auto()
    """A call that can beat only a bluff."""


class Spot(NamedTuple):
    """The one situation in which a seat has a habit."""

    habit: Habit
    card: str
    information_set: int
    move: int
    place: int
    """Where that move is in the seat's mix, which lists every situation's odds."""
    equilibrium: float


@lru_cache(maxsize=16)
def spots(game: TreeGame, seat: int) -> list[Spot]:
    side, is_kuhn = game.side_of(seat), game.preset == "kuhn-poker"
    wanted = {
        (JACK if is_kuhn else QUEEN, BET): Habit.BLUFF,
        (QUEEN if is_kuhn else "", CALL): Habit.CALL,
    }
    found, place = [], 0
    for number, (at, *_others) in enumerate(game.tree.information_sets[side]):
        card = game.cards_and_bets[at][0][side]
        for move, name in enumerate(game.tree.nodes[at].moves):
            if habit := wanted.get((card, name)):
                odds = float(game.equilibrium[side][number][move])
                found.append(Spot(habit, card, number, move, place, odds))
            place += 1
    return found


def move_counts(game: TreeGame, hands: Sequence[Hand], seat: int) -> list[list[int]]:
    """How often a seat made each move at each of its information sets."""
    tree, side = game.tree, game.side_of(seat)
    counts = [[0] * len(mix) for mix in game.equilibrium[side]]
    for hand in hands:
        for at, move in tree.paths[game.node(hand)]:
            if tree.nodes[at].player == side:
                counts[tree.nodes[at].information_set][move] += 1
    return counts


def given_away(game: TreeGame, hands: Sequence[Hand], seat: int) -> float:
    """What a seat's frequencies lose a hand to a best reply, beyond the game's value.

    A situation that never came up is taken to be played as in the equilibrium.
    """
    side = game.side_of(seat)
    pairs = zip(move_counts(game, hands, seat), as_odds(game.equilibrium[side]), strict=True)
    odds = [shares(counts) if any(counts) else mix for counts, mix in pairs]
    best = Evaluator(game.tree, 1 - side).best_reply(odds)
    return best - float(game.equilibrium_payoffs[1 - seat])
