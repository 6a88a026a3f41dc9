"""Every lesson, in reading order."""

from importlib import import_module

from bot.features.lessons.course.lesson import Lesson

_FILES = {
    "This game": ("payoffs", "mixed_strategy", "nash", "exploitability"),
    "Its opponents": (
        "frequency",
        "pattern",
        "mwu",
        "exploration",
        "regret",
        "mindreader",
        "fairness",
    ),
    "Solving games": (
        "expected_utility",
        "zero_sum",
        "minimax",
        "penalty_kicks",
        "fictitious_play",
    ),
    "Beyond": (
        "dominance",
        "game_balance",
        "prisoners_dilemma",
        "coordination",
        "car_dealers",
        "liars_dice",
        "decision_trees",
    ),
}

GROUPS: dict[str, list[Lesson]] = {
    group: [import_module(f"bot.features.lessons.course.topics.{name}").LESSON for name in names]
    for group, names in _FILES.items()
}
LESSONS = {lesson.topic: lesson for lessons in GROUPS.values() for lesson in lessons}


def following(lesson: Lesson) -> Lesson | None:
    order = [*LESSONS.values(), None]
    return order[order.index(lesson) + 1]
