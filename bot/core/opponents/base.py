"""The interfaces that players and opponents implement."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Protocol, TypedDict

from bot.core.engine import OPPONENT, PLAYER, Hand, Plan
from bot.core.errors import N_, UserError
from bot.core.games.view import RPS, View
from bot.core.rps import Mix, check_moves


@dataclass(frozen=True)
class Setting:
    """A number that tunes an opponent. An `int` default means whole numbers only."""

    name: str
    default: float
    lowest: float
    highest: float

    def checked(self, value: float) -> float:
        whole = isinstance(self.default, int)
        if not self.lowest <= value <= self.highest or (whole and value != int(value)):
            raise UserError(
                N_("`{name}` must be a whole number from {lowest:g} to {highest:g}, not {value}.")
                if whole
                else N_("`{name}` must be a number from {lowest:g} to {highest:g}, not {value}."),
                value=value,
                **vars(self),
            )
        return int(value) if whole else float(value)


class Mind:
    """What an opponent has learnt, for display. Each learner has a subclass with its fields."""


# Verdicts are stored as JSON, so the keys of these types never change.
Condition = dict[str, int] | None
"""A condition on a round: any of `move`, `throw`, `shift` and `result`. None is before round 1."""


class Tendency(TypedDict):
    """A habit of the player's.

    Rounds that match `after`, oldest first, came up `chances` times. In `times` of them, the next
    round's `field` had the value `response`.
    """

    after: list[Condition]
    field: str
    response: int
    times: int
    chances: int


class Verdict(TypedDict, total=False):
    """A stage and its rule, or the costliest habit and its cost. Empty if none stood out."""

    stage: str
    rule: list[int]
    habit: Tendency
    cost: int


class Player(Protocol):
    """Anything that can play a repeated game."""

    def mix(self) -> Mix:
        """The probability of each of its options in the next round."""

    def observe(self, own: int, player: int) -> None:
        """Take note of a finished round: its own move, then the other side's."""


class Opponent(ABC):
    """A player that the bot can describe and store. The caller draws the move from its mix.

    Only `mix` and `observe` are public API. The rest serves the bot and may change.
    """

    name: str
    title: ClassVar[str]
    description: ClassVar[str]
    """One line of at most 70 characters."""
    settings: ClassVar[tuple[Setting, ...]] = ()
    """Passed to the constructor by name, already checked."""
    version: ClassVar[int] = 1
    """Raise it when `save` or the learning changes: memories are then rebuilt from the rounds."""
    rebuilt_from: ClassVar[int | None] = None
    """A rebuild needs only this many of the latest rounds. None is all of them."""

    learns: ClassVar[bool] = True
    remembers: ClassVar[bool] = True
    """What it learns in one game matters in the next."""
    counts_only: ClassVar[bool] = False
    """It counts how often each move was thrown, and cannot see patterns in their order."""
    minimises_regret: ClassVar[bool] = False
    has_regret_bound: ClassVar[bool] = False
    is_strongest: ClassVar[bool] = False

    @abstractmethod
    def mix(self) -> Mix:
        """The probability of each of its options in the next round."""

    def observe(self, own: int, player: int) -> None:
        """Learn from a finished round. Moves are 0 (rock), 1 (paper) and 2 (scissors)."""
        check_moves(own, player)
        self._learn(int(own), int(player))

    @abstractmethod
    def _learn(self, own: int, player: int) -> None: ...

    def observe_hand(self, hand: Hand) -> None:
        """Learn from a finished hand, in which it had the second seat."""
        self.observe(hand[OPPONENT], hand[PLAYER])

    def begin_game(self) -> None:  # noqa: B027 (optional hook)
        """Called before the first round of each game."""

    @abstractmethod
    def save(self) -> bytes:
        """Serialise what it has learnt, without its settings. The size must stay bounded."""

    @abstractmethod
    def load(self, state: bytes) -> None:
        """Restore a state that `save` returned at this `version`. Settings may differ."""

    def mind(self) -> Mind:
        """What it has learnt, and how that leads to the next mix."""
        return Mind()

    def verdict(self) -> Verdict | None:
        """What it has to say about the rounds since `begin_game`, if anything."""
        return None


class Planner(Opponent):
    """An opponent whose play in a hand is more than one move. It learns from whole hands."""

    @abstractmethod
    def plan(self, random: Random) -> Plan:
        """Draw all that it may do in the next hand, in the form that its game reads."""

    @abstractmethod
    def observe_hand(self, hand: Hand) -> None: ...

    def _learn(self, own: int, player: int) -> None:
        raise TypeError("Two moves do not describe its hands: call `observe_hand`")


class TableOpponent(Opponent):
    """An opponent for any payoff table. Its constructor takes a `View`, then its settings."""

    table_description: ClassVar[str]
    """Like `description`, but true of any game that it plays."""

    def __init__(self, view: View) -> None:
        self._view = view

    @classmethod
    def quick_settings(cls, view: View) -> dict[str, float]:
        """The settings to change so that its learning shows within one game."""
        return {}

    def observe(self, own: int, player: int) -> None:
        """Learn from a finished round. Each side's options count from 0, in the table's order."""
        options, others = self._view.options, self._view.others
        if own not in range(options) or player not in range(others):
            if self._view is RPS:
                check_moves(own, player)
            raise ValueError(
                f"A move is a whole number from 0 to {options - 1} for `own` and to {others - 1} "
                f"for `player`, not {own!r} and {player!r}."
            )
        self._learn(int(own), int(player))
