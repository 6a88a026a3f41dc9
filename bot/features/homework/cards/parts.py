"""What the cards of teachers and students share."""

from bot.chat.cards import lines, plain, timestamp
from bot.features.homework.rules.tasks import CLASS, GAME, LESSON, Sheet, key_of, worth
from bot.features.homework.tables import Assignment
from bot.features.lessons.course.catalog import LESSONS
from bot.i18n import N_, _
from bot.screens import playable

LONGEST_TITLE = 60

TITLES = {
    CLASS: N_("Attend a live class"),
    **{LESSON + topic: lesson.title for topic, lesson in LESSONS.items()},
    **{GAME + key: title for key, title in playable.TITLES.items()},
}
"""Every task that can be set, with its English title."""

_ICONS = {LESSON: "📖", GAME: "🎮", CLASS: "🎓"}


def title_of(task: str) -> str:
    # A later release may drop a game that an old assignment holds.
    return _(TITLES[task]) if task in TITLES else key_of(task)


def icon(task: str) -> str:
    return _ICONS[task.removesuffix(key_of(task))]


def task_line(task: str) -> str:
    return f"{icon(task)} {title_of(task)}"


def heading(assignment: Assignment) -> str:
    assert assignment.due_at
    at, relative = timestamp(assignment.due_at, "F"), timestamp(assignment.due_at, "R")
    due = _("Due {time} ({relative})", time=at, relative=relative)
    return lines(f"### 📝 {plain(assignment.title, LONGEST_TITLE)}", due)


def score(sheet: Sheet) -> str:
    """'2/3', with a clock if any of it was late."""
    return f"{sheet.points}/{worth(sheet.tasks)}" + " ⏰" * (sheet.late_points is not None)


def late_note() -> str:
    return "-# ⏰ " + _("Done after the due time")
