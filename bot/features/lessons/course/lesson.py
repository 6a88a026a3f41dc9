"""What a lesson is made of.

A lesson has an opening exercise, a page that explains the idea, formulas and a quiz. Its fixed text
is in fields, marked with `N_`. The rest is computed by functions that only the worker calls, so
importing a lesson is quick.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import NamedTuple

from bot.core.errors import UserError
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.trees.tree import Tree
from bot.core.rounds import Round
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.questions import Question
from bot.i18n import N_, _
from bot.screens.figure import Figure

State = tuple[int, ...]
"""A reader's progress in an opening. It is in the buttons' ids, so it must hold no secret."""


def require(exists: bool) -> None:
    if not exists:
        raise UserError(
            N_("I can't find that part of the course. Run `/explain` for the list of lessons.")
        )


class Example(Enum):
    """Which game a lesson is about."""

    SAMPLE = N_("This uses a sample game.")
    LAST = N_("This uses your last game.")
    YOURS = N_("This uses your game.")
    THEIRS = N_("This uses their game.")


@dataclass(frozen=True)
class Visit:
    """The inputs of a lesson's page."""

    setting: int
    rounds: tuple[Round, ...]
    """A finished game, for a lesson that `uses_last_game`."""
    example: Example

    @property
    def label(self) -> str:
        """The label for the example game's player on a chart."""
        return _("You") if self.example in (Example.LAST, Example.YOURS) else _("Player")


@dataclass(frozen=True)
class Turn(Visit):
    """A click in a lesson's opening."""

    state: State
    """Empty at the start."""
    random: Random
    """Seeded afresh at each click, so no id can reveal a future throw or roll."""

    def padded(self, *start: int) -> State:
        """The state, with its missing numbers taken from `start`."""
        return self.state + start[len(self.state) :]


class Choice(NamedTuple):
    label: str
    state: State
    setting: int | None = None
    """If given, choosing this also changes the lesson's setting."""
    enabled: bool = True


@dataclass(frozen=True)
class Scene:
    """One step of an opening. `task` keeps its length, so that the buttons below do not move."""

    task: str
    figure: Figure | None
    choices: Sequence[Sequence[Choice]]
    """The buttons, row by row."""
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
    """A lesson's one setting, shown as a row of buttons that changes the picture."""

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


@dataclass(frozen=True, kw_only=True)
class Lesson:
    topic: str
    """Ticks are stored under it, and `/explain` takes it, so it never changes."""
    title: str
    summary: str
    aliases: str
    """Other names for it, separated by commas. A translation may have more or fewer."""
    nearest_to: str = ""
    """Subjects that the course does not cover, for which this lesson is offered instead."""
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
    """The rock-paper-scissors opponent that Play starts, in a lesson with no `table`."""
    table: Callable[[int], MatrixGame] | None = None
    """The table that the page shows at a setting, which is the one to play or solve.

    A preset's words stay in English here, since that is how a sport is recognised.
    """
    tree: Callable[[int], Tree] | None = None
    """The tree that the page shows at a setting, in the reader's language, to play or solve."""
    preset: Callable[[int], str | None] = lambda _setting: None
    """What Play gives `PLAY_PRESET` at a setting, in place of the table or the tree."""
    watch: tuple[str, str] | None = None
    """The player and the opponent that Watch it shows in autoplay."""
    watch_poker: str = ""
    """The poker preset on which Watch it shows two learners."""
    uses_last_game: bool = False
