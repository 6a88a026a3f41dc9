"""The worker's jobs. What is the same for every reader is kept, by language; a game never is."""

from functools import lru_cache

from bot.core.engine import Round
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.examples import sample_game
from bot.features.lessons.course.lesson import Example, Formula, Page, Question, Visit
from bot.features.lessons.pictures.formula import typeset
from bot.i18n import language

# Room for every setting of every lesson in one language, in about 5 MB.
_KEPT = 128


def page(
    topic: str, setting: int, rounds: tuple[Round, ...], example: Example = Example.LAST
) -> Page:
    if rounds:
        return LESSONS[topic].page(Visit(setting, rounds, example))
    return _common_page(topic, setting, language())


def picture(
    topic: str, setting: int, rounds: tuple[Round, ...], example: Example = Example.LAST
) -> bytes:
    if rounds:
        return page(topic, setting, rounds, example).figure.draw()
    return _common_picture(topic, setting, language())


def formulas(topic: str) -> tuple[Formula, ...]:
    return LESSONS[topic].formulas()


@lru_cache(maxsize=_KEPT)
def formula_picture(lines: tuple[str, ...]) -> bytes:
    return typeset(lines)


def question(topic: str, seed: int) -> Question:
    """The lesson's own question for seed 0, and otherwise a practice problem if it sets them."""
    lesson = LESSONS[topic]
    return lesson.practice(seed) if seed and lesson.practice else lesson.question()


@lru_cache(maxsize=_KEPT)
def _common_page(topic: str, setting: int, _language: str) -> Page:
    return LESSONS[topic].page(Visit(setting, sample_game(), Example.SAMPLE))


@lru_cache(maxsize=_KEPT)
def _common_picture(topic: str, setting: int, language: str) -> bytes:
    return _common_page(topic, setting, language).figure.draw()
