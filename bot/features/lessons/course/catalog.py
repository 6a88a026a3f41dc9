"""Every lesson, in chapters and in reading order."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from bot.features.lessons.course.lesson import Lesson
from bot.i18n import N_


class Chapter(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]


def _chapter(title: str, files: str) -> Chapter:
    modules = (f"bot.features.lessons.course.topics.{name}" for name in files.split())
    return Chapter(title, tuple(import_module(module).LESSON for module in modules))


# One menu action takes both chapter keys and topics, so no key may also be a topic.
CHAPTERS = {
    "basics": _chapter(N_("This game"), "payoffs mixed_strategy nash exploitability"),
    "opponents": _chapter(
        N_("Its opponents"), "frequency pattern mwu exploration regret mindreader fairness"
    ),
    "solving": _chapter(
        N_("Solving games"), "expected_utility zero_sum minimax penalty_kicks fictitious_play"
    ),
    "rivals": _chapter(N_("Rivals and bluffs"), "dominance game_balance car_dealers liars_dice"),
    "together": _chapter(
        N_("Getting along"), "prisoners_dilemma repeated_games coordination correlated"
    ),
    "groups": _chapter(
        N_("Crowds and markets"), "reasoning_about_others public_goods oligopoly auctions evolution"
    ),
    "turns": _chapter(
        N_("Taking turns"),
        "decision_trees credible_threats bargaining bluffing signalling regret_to_poker",
    ),
}
LESSONS = {lesson.topic: lesson for chapter in CHAPTERS.values() for lesson in chapter.lessons}


def following(lesson: Lesson) -> Lesson | None:
    order = [*LESSONS.values(), None]
    return order[order.index(lesson) + 1]


def up_next(ticked: Sequence[str]) -> Lesson | None:
    """The first unticked lesson after the last one in `ticked`, wrapping round to the start."""
    order = list(LESSONS)
    start = order.index(ticked[-1]) if ticked else 0
    waiting = (topic for topic in order[start:] + order[:start] if topic not in ticked)
    return next((LESSONS[topic] for topic in waiting), None)
