"""Opponents for game trees. A mix lists the odds at each of their information sets in turn."""

import math
import struct
from functools import lru_cache
from itertools import chain, islice
from random import Random

from bot.core.engine import OPPONENT, PLAYER, Hand, Plan
from bot.core.errors import N_
from bot.core.games.trees.counterfactual import Evaluator, Odds, as_odds, hedge_mix, shares
from bot.core.opponents.base import Planner
from bot.core.opponents.mwu import MultiplicativeWeights
from bot.core.opponents.nash import Nash
from bot.core.rps import Mix
from bot.core.tree_game import TreeGame

_LEARNING_RATE = 1.5
_PRIOR_HANDS = 2
"""At first, it believes that it has seen the equilibrium played this often in each situation."""
_TREMBLE = 0.001
"""Added to every count, so that it has a belief even after a move that it has never seen."""
_MOST_CARRIED = 6
"""A new game scales each situation's counts down to this, so that a change of style shows."""
_LOWEST_BEST_LOG_WEIGHT = math.log(1 / 20)
"""The best move is lifted to this, or one that it had ruled out could never return."""


class TreeNash(Planner):
    name, title, description = Nash.name, Nash.title, Nash.table_description
    learns = remembers = False

    def __init__(self, game: TreeGame) -> None:
        self._game = game

    def mix(self) -> Mix:
        return tuple(chain(*self._odds()))

    def plan(self, random: Random) -> Plan:
        return tuple(random.choices(range(len(mix)), mix)[0] for mix in self._odds())

    def observe_hand(self, hand: Hand) -> None:
        pass

    def save(self) -> bytes:
        return b""

    def load(self, state: bytes) -> None:
        pass

    def _odds(self) -> Odds:
        return _equilibrium(self._game, OPPONENT)


class TreeLearner(TreeNash):
    """Hedge at each information set, as in counterfactual regret (Zinkevich and others, 2007).

    It starts at the equilibrium, and counts what the person does in each of their situations.
    After a hand, each of its moves gains weight by what it would earn against those counts.
    """

    name, title = MultiplicativeWeights.name, MultiplicativeWeights.title
    description = N_("Counts what you do in each situation, and adapts")
    learns = remembers = True

    def __init__(self, game: TreeGame) -> None:
        super().__init__(game)
        own, theirs = _equilibrium(game, OPPONENT), _equilibrium(game, PLAYER)
        self._logs = [[math.log(odds) if odds else -math.inf for odds in mix] for mix in own]
        self._prior = [[_PRIOR_HANDS * odds + _TREMBLE for odds in mix] for mix in theirs]
        self._counts = [counts.copy() for counts in self._prior]

    def observe_hand(self, hand: Hand) -> None:
        game, evaluator = self._game, _evaluator(self._game)
        for at, move in game.tree.paths[game.node(hand)]:
            if game.tree.nodes[at].player == game.side:
                self._counts[game.tree.nodes[at].information_set][move] += 1
        worth = evaluator.move_values(self._odds(), list(map(shares, self._counts)))
        sets = game.tree.information_sets[game.side_of(OPPONENT)]
        for logs, members, (reach, values) in zip(self._logs, sets, worth, strict=True):
            # Elsewhere its belief is only the prior, which the luck of the deal would skew.
            if reach and any(map(self._has_seen_the_way_to, members)):
                best, step = max(values), _LEARNING_RATE / evaluator.spread
                for move, value in enumerate(values):
                    logs[move] -= step * (best - value) / reach
                move = values.index(best)
                logs[move] = max(logs[move], max(logs) + _LOWEST_BEST_LOG_WEIGHT)

    def begin_game(self) -> None:
        for counts in self._counts:
            kept = min(1, _MOST_CARRIED / sum(counts))
            counts[:] = [max(kept * count, _TREMBLE) for count in counts]

    def save(self) -> bytes:
        numbers = [*chain(*self._logs, *self._counts)]
        return struct.pack(f"<{len(numbers)}d", *numbers)

    def load(self, state: bytes) -> None:
        numbers = iter(struct.unpack(f"<{len(state) // 8}d", state))
        for row in (*self._logs, *self._counts):
            row[:] = islice(numbers, len(row))

    def _has_seen_the_way_to(self, node: int) -> bool:
        """Whether the person has lately made each of their moves on the path to this node."""
        tree = self._game.tree
        turns = ((tree.nodes[at], move) for at, move in tree.paths[node])
        return all(
            self._counts[turn.information_set][move] > self._prior[turn.information_set][move]
            for turn, move in turns
            if turn.player == self._game.side
        )

    def _odds(self) -> Odds:
        return list(map(hedge_mix, self._logs))


TREE_OPPONENTS: dict[str, type[TreeNash]] = {each.name: each for each in (TreeLearner, TreeNash)}


# These two are cached, since an opponent is made anew at every click.
@lru_cache(maxsize=256)
def _equilibrium(game: TreeGame, seat: int) -> Odds:
    return as_odds(game.equilibrium[game.side_of(seat)])


@lru_cache(maxsize=256)
def _evaluator(game: TreeGame) -> Evaluator:
    return Evaluator(game.tree, game.side_of(OPPONENT))
