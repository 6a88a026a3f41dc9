"""What every opponent is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, TypedDict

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
    """What an opponent has learnt: nothing, unless a subclass holds it."""


# Verdicts are stored as JSON, so the keys of these types never change.
Cue = dict[str, int] | None
"""What mattered of a round: some of `move`, `throw`, `shift` and `result`. None is the start."""


class Tendency(TypedDict):
    """After these rounds, oldest first, `field` was `response` in `times` of `chances`."""

    after: list[Cue]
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


class Opponent(ABC):
    """Learns from finished rounds and offers probabilities; it never draws a throw itself.

    Only `mix` and `observe` are public API. The rest serves the bot and may change.
    """

    name: ClassVar[str]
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
    """It goes by how often each move was thrown, so a pattern in their order escapes it."""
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

    def begin_game(self) -> None:  # noqa: B027 (optional hook)
        """Called before the first round of each game."""

    @abstractmethod
    def save(self) -> bytes:
        """All that was learnt, exactly and in bounded size, without the settings."""

    @abstractmethod
    def load(self, state: bytes) -> None:
        """Take up what `save` returned at this `version`, under any settings."""

    def mind(self) -> Mind:
        """What it has learnt, and how that leads to the next mix."""
        return Mind()

    def verdict(self) -> Verdict | None:
        """What it makes of the rounds since `begin_game`, if anything."""
        return None


class TableOpponent(Opponent):
    """An opponent that is given its game. Its constructor takes a `View`, then its settings."""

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
