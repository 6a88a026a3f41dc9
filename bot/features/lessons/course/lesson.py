"""What a lesson is made of.

Its fixed words are plain fields. Whatever is computed sits behind a function, which only the
worker calls, so importing a lesson costs nothing.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.core.engine import Round


@dataclass(frozen=True)
class Figure:
    alt_text: str
    draw: Callable[[], bytes]
    """A `partial` of a chart, since it crosses between processes."""


class Example(StrEnum):
    """Which game a page is about, as its caption names it."""

    SAMPLE = "a sample game"
    LAST = "your last game"
    YOURS = "your game"
    THEIRS = "their game"


@dataclass(frozen=True)
class Visit:
    """What a page may depend on."""

    setting: int
    rounds: tuple[Round, ...]
    """A finished game, for a lesson that `uses_last_game`."""
    example: Example

    @property
    def own_game(self) -> bool:
        return self.example in (Example.LAST, Example.YOURS)

    @property
    def label(self) -> str:
        """Marks the game's player on a chart."""
        return {Example.SAMPLE: "Sample", Example.THEIRS: "Player"}.get(self.example, "You")


@dataclass(frozen=True)
class Page:
    figure: Figure
    caption: str
    """What the picture shows at this setting. It must also make sense without the picture."""


@dataclass(frozen=True)
class Knob:
    """A row of buttons that changes the picture."""

    name: str
    labels: Mapping[int, str]
    """By setting. Settings appear in button ids, so one never changes its meaning."""
    start: int


@dataclass(frozen=True)
class Formula:
    heading: str
    lines: tuple[str, ...]
    """In matplotlib's mathtext, without the dollar signs."""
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
    """Appears in commands and button ids, so it never changes."""
    title: str
    summary: str
    aliases: tuple[str, ...]
    idea: str
    knob: Knob
    page: Callable[[Visit], Page]
    formulas: Callable[[], tuple[Formula, ...]]
    question: Callable[[], Question]
    practice: Callable[[int], Question] | None = None
    """Makes the same problem whenever it is given the same seed."""
    play: str | None = None
    """The opponent, the autoplay pairing and the preset that demonstrate it."""
    watch: tuple[str, str] | None = None
    solve: str | None = None
    uses_last_game: bool = False
