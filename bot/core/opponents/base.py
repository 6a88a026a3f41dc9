"""What every opponent is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from bot.core.errors import UserError
from bot.core.rules import Mix, check_moves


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
            kind = "a whole number" if whole else "a number"
            raise UserError(
                f"`{self.name}` must be {kind} from {self.lowest:g} to {self.highest:g}, "
                f"not {value}."
            )
        return int(value) if whole else float(value)


@dataclass(frozen=True)
class Mind:
    """What an opponent has learnt, addressed to its player."""

    paragraphs: tuple[str, ...]
    table: tuple[tuple[str, ...], ...] = ()
    """Rows of short cells, the header first."""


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

    learns: ClassVar[bool] = True
    counts_only: ClassVar[bool] = False
    """It goes by how often each move was thrown, so a pattern in their order escapes it."""
    has_regret_bound: ClassVar[bool] = False
    is_strongest: ClassVar[bool] = False

    @abstractmethod
    def mix(self) -> Mix:
        """The probabilities of rock, paper and scissors in the next round."""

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

    @abstractmethod
    def mind(self) -> Mind:
        """What it has learnt, and how that leads to the next mix."""

    def verdict(self) -> str | None:
        """A sentence for the last card on the rounds since `begin_game`, if it has one."""
        return None
