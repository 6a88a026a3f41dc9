"""What a lesson is made of.

Its fixed words are fields, marked with `N_`. Whatever is computed sits behind a function, which
only the worker calls, so importing a lesson costs nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import NamedTuple

from bot.core.errors import UserError
from bot.core.games.matrix_game import MatrixGame
from bot.core.rounds import Round
from bot.i18n import N_, _

State = tuple[int, ...]
"""How far a reader has got. A button's id holds it, so it is never a secret."""


def require(exists: bool) -> None:
    if not exists:
        raise UserError(
            N_("I can't find that part of the course. Run `/explain` for the list of lessons.")
        )


@dataclass(frozen=True)
class Figure:
    alt_text: str
    draw: Callable[[], bytes]
    """A `partial` of a chart, since it crosses between processes."""


class Example(Enum):
    """Which game a lesson is about."""

    SAMPLE = N_("This uses a sample game.")
    LAST = N_("This uses your last game.")
    YOURS = N_("This uses your game.")
    THEIRS = N_("This uses their game.")


@dataclass(frozen=True)
class Visit:
    """What a page may depend on."""

    setting: int
    rounds: tuple[Round, ...]
    """A finished game, for a lesson that `uses_last_game`."""
    example: Example

    @property
    def label(self) -> str:
        """Marks the game's player on a chart."""
        return _("You") if self.example in (Example.LAST, Example.YOURS) else _("Player")


@dataclass(frozen=True)
class Turn(Visit):
    """A click in a lesson's opening."""

    state: State
    """Empty at the start."""
    random: Random
    """New with each click, so no id can give away a throw or a roll that is still to be shown."""

    def padded(self, *start: int) -> State:
        """The state, with `start` for whatever it leaves out."""
        return self.state + start[len(self.state) :]


class Choice(NamedTuple):
    label: str
    state: State
    setting: int | None = None
    """Turns the lesson's knob too."""
    enabled: bool = True


@dataclass(frozen=True)
class Scene:
    """`task` stays much the same from click to click, so that the buttons below it keep still."""

    task: str
    figure: Figure | None
    choices: Sequence[Sequence[Choice]]
    """In rows."""
    outcome: str = ""
    done: bool = False
    """The point has been made, though there may be more to try."""


@dataclass(frozen=True)
class Page:
    figure: Figure
    caption: str
    """What the picture shows at this setting. It must also make sense without the picture."""


@dataclass(frozen=True)
class Knob:
    """A row of buttons that changes the picture."""

    name: str
    settings: tuple[int, ...]
    start: int
    label: Callable[[int], str] = str

    @classmethod
    def of_words(cls, name: str, *labels: str) -> "Knob":
        return cls(name, tuple(range(len(labels))), 0, lambda setting: _(labels[setting]))

    def choices(self) -> list[Choice]:
        """For an opening in which the reader picks a setting. Its state is then `(1,)`."""
        return [Choice(self.label(setting), (1,), setting) for setting in self.settings]


@dataclass(frozen=True)
class Formula:
    heading: str
    lines: tuple[str, ...]
    """In matplotlib's mathtext, without the dollar signs. Symbols only, for every language."""
    words: str


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: tuple[str, ...]
    answer: str
    working: str
    figure: Figure | None = None
    """Shown with the working."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    topic: str
    """Ticks are stored under it, and `/explain` takes it, so it never changes."""
    title: str
    summary: str
    aliases: str
    """Other names for it, between commas. A translation may have more or fewer."""
    nearest_to: str = ""
    """Likewise, subjects that the course does not cover, and to which this comes nearest."""
    opening: Callable[[Turn], Scene]
    states: tuple[range, ...]
    """What each number in the opening's state can be."""
    idea: str
    knob: Knob
    page: Callable[[Visit], Page]
    formulas: Callable[[], tuple[Formula, ...]]
    question: Callable[[Random], Question]
    """Buttons hold only the seed, so the same seed must give the same question."""
    opponent: str | None = None
    """Whom Play starts rock-paper-scissors against, in a lesson with no `table`."""
    table: Callable[[int], MatrixGame] | None = None
    """The table that the page shows at a setting, which is the one to play or solve.

    A preset's words stay in English here, since that is how a sport is recognised.
    """
    watch: tuple[str, str] | None = None
    """An autoplay pairing."""
    uses_last_game: bool = False
