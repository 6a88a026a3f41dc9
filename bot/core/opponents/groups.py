"""The opponent in a group game: one regret matcher, which fills every seat but the first."""

from random import Random

from bot.core.engine import OPPONENT, Hand, Plan
from bot.core.groups.learner import Learner, practised
from bot.core.groups.seated import SeatedGame
from bot.core.opponents.base import Planner
from bot.core.opponents.regret_matching import RegretMatching
from bot.core.rps import Mix


class GroupLearner(Planner):
    name, title = RegretMatching.name, RegretMatching.title
    description = RegretMatching.description
    remembers = False

    def __init__(self, game: SeatedGame) -> None:
        self._game, self._learner = game, Learner(game.rules)

    def begin_game(self) -> None:
        """It starts blank, as a class does, unless it has a move to learn for every value."""
        if self._game.rules.draws:
            self._learner = practised(self._game.rules)

    def mix(self) -> Mix:
        """It has too many odds to show or store."""
        return ()

    def plan(self, random: Random) -> Plan:
        learner, seats = self._learner, map(self._game.side_of, range(1, self._game.seats))
        return tuple(part for seat in seats for part in learner.plan(seat, random))

    def observe_hand(self, hand: Hand) -> None:
        # Its seats share what they learn. Learning in all of them would make a click too slow.
        self._learner.observe(hand, self._game.side_of(OPPONENT))

    def save(self) -> bytes:
        return self._learner.save()

    def load(self, state: bytes) -> None:
        self._learner.load(state)
