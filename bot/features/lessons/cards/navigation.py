"""Where a reader is in the course, as button ids."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.chat.actions import Action
from bot.features.lessons.course.lesson import Lesson, State

AT = Action[int, str, str, int, str]("explain-at")
"""A `Bookmark`'s game, a view, the topic, the setting, and the view's state as dotted numbers."""
MENU = Action[()]("explain-menu")
PICK = Action[()]("explain-pick")
"""A choice from the menu of topics or of chapters."""
SHARE = Action[str, int]("lesson-share")
PLAY_ITS_TABLE = Action[str, int]("explain-play")
SOLVE_ITS_TABLE = Action[str, int]("explain-solve")
"""These two play or solve the table that a topic shows at a setting."""


class View(StrEnum):
    OPENING = "try"
    PAGE = "read"
    FORMULA = "math"
    """Its state is the step, counting from 0."""
    QUIZ = "quiz"
    """Its state is a seed, the choice, and the right answers in a row so far. Seed 0 asks anew."""
    MORE = "more"


@dataclass(frozen=True)
class Bookmark:
    """Where a reader is: the lesson, the setting of its knob, and the game used as its example."""

    lesson: Lesson
    setting: int
    game_id: int = 0
    """The game that the lesson was opened from, or 0 for none."""

    @classmethod
    def start_of(cls, lesson: Lesson, game_id: int = 0) -> "Bookmark":
        return cls(lesson, lesson.knob.start, game_id)

    def with_setting(self, setting: int | None) -> "Bookmark":
        return self if setting is None else replace(self, setting=setting)

    def id(self, view: View, state: State = ()) -> str:
        dots = ".".join(map(str, state))
        return AT(self.game_id, view, self.lesson.topic, self.setting, dots)
