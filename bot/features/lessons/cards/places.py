"""Where a reader is in the course, as button ids."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.chat.actions import Action
from bot.chat.links import ABOUT_GAME
from bot.features.lessons.course.lesson import Lesson, State

AT = Action[str, str, int, str]("explain-at")
"""A view of a topic at a setting of its knob, and that view's state as numbers between dots."""
MENU = Action[()]("explain-menu")
PICK = Action[()]("explain-pick")
"""A menu of topics or of chapters."""
SHARE = Action[str, int]("explain-share")
PLAY_ITS_TABLE = Action[str, int]("explain-play")
SOLVE_ITS_TABLE = Action[str, int]("explain-solve")
"""These two take the table that a topic shows at a setting."""


class View(StrEnum):
    OPENING = "try"
    PAGE = "read"
    FORMULA = "math"
    """Its state is the step, counting from 0."""
    QUIZ = "quiz"
    """Its state is nothing for a new question, or else a seed and then the choice made."""
    MORE = "more"


@dataclass(frozen=True)
class Place:
    """What every button of a lesson carries along."""

    lesson: Lesson
    setting: int
    game_id: int | None = None
    """The game that the lesson was opened from, which it keeps to."""

    @classmethod
    def start_of(cls, lesson: Lesson, game_id: int | None = None) -> "Place":
        return cls(lesson, lesson.knob.start, game_id)

    def turned(self, setting: int | None) -> "Place":
        return self if setting is None else replace(self, setting=setting)

    def id(self, view: View, state: State = ()) -> str:
        action_id = AT(view, self.lesson.topic, self.setting, ".".join(map(str, state)))
        return action_id if self.game_id is None else ABOUT_GAME(self.game_id, action_id)
