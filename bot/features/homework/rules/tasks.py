"""The tasks of an assignment, and a student's marks for them.

A task is named `lesson:TOPIC`, `game:KEY` or `class:`. A right answer, a finished game and a class
attended each earn a point.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.features.lessons.course.questions import QUIZ_LENGTH

LESSON, GAME, CLASS = "lesson:", "game:", "class:"
MOST_TASKS = 10


def key_of(task: str) -> str:
    return task.partition(":")[2]


def worth(tasks: Iterable[str]) -> int:
    return sum(QUIZ_LENGTH if task.startswith(LESSON) else 1 for task in tasks)


class Mark(NamedTuple):
    """For one question, game or class."""

    task: str
    number: int
    points: int
    late: bool
    choice: int | None


@dataclass(frozen=True)
class Sheet:
    """One student's marks for an assignment."""

    tasks: Sequence[str]
    marks: Sequence[Mark]

    def only(self, task: str) -> "Sheet":
        return Sheet([task], [mark for mark in self.marks if mark.task == task])

    @property
    def points(self) -> int:
        return sum(mark.points for mark in self.marks)

    @property
    def late_points(self) -> int | None:
        """None if no work was late."""
        late = [mark.points for mark in self.marks if mark.late]
        return sum(late) if late else None

    @property
    def is_complete(self) -> bool:
        return len(self.marks) == worth(self.tasks)
