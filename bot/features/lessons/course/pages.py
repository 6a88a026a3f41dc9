"""The lessons' worker jobs. Pages are cached by language, unless they show a reader's game."""

from functools import lru_cache
from itertools import count
from operator import contains
from random import Random

from bot.core.games.parsed_table import ParsedTable
from bot.core.games.presets import PRESETS
from bot.core.games.trees import outline
from bot.core.games.trees.parsed_tree import ParsedTree, parsed_tree
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.writing import as_text
from bot.core.rounds import Round
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.examples import sample_game
from bot.features.lessons.course.lesson import Example, Page, Scene, State, Turn, Visit, require
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.questions import Question
from bot.features.lessons.pictures.formula import typeset
from bot.i18n import language
from bot.screens.words.presets import in_language, tree_in_language

# Cached pages spare each reader a wait for matplotlib. This is room for every setting of every
# lesson in one language, in about 5 MB.
_CACHE_SIZE = 128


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


def scene(topic: str, visit: Visit, state: State, luck: int) -> Scene:
    lesson = LESSONS[topic]
    require(len(state) <= len(lesson.states) and all(map(contains, lesson.states, state)))
    rounds = visit.rounds or sample_game()
    return lesson.opening(Turn(visit.setting, rounds, visit.example, state, Random(luck)))


def table(topic: str, setting: int) -> ParsedTable:
    """The table on a lesson's page, to play or solve. Its text is in the reader's language."""
    make = LESSONS[topic].table
    assert make is not None
    game = make(setting)
    key = next((key for key, known in PRESETS.items() if known == game), "")
    return ParsedTable(game, as_text(in_language(game)), key)


def tree(topic: str, setting: int) -> ParsedTree:
    """The tree on a lesson's page. A preset stays in English, which is how poker is recognised."""
    make = LESSONS[topic].tree
    assert make is not None
    game = make(setting)
    known = (preset for preset in TREE_PRESETS.values() if tree_in_language(preset) == game)
    return parsed_tree(outline.write(next(known, game)))


def formulas(topic: str) -> tuple[Formula, ...]:
    return LESSONS[topic].formulas()


def formula_picture(lines: tuple[str, ...]) -> bytes:
    return _typeset(lines, language())


def question(topic: str, seed: int) -> Question:
    return LESSONS[topic].question(Random(seed))


def seed_avoiding(topic: str, seed: int, choice: int) -> int:
    """The first seed from `seed` on whose right answer is not at the position `choice`."""
    return next(each for each in count(seed) if question(topic, each).right_choice != choice)


@lru_cache(maxsize=_CACHE_SIZE)
def _typeset(lines: tuple[str, ...], _language: str) -> bytes:
    return typeset(lines)


@lru_cache(maxsize=_CACHE_SIZE)
def _common_page(topic: str, setting: int, _language: str) -> Page:
    return LESSONS[topic].page(Visit(setting, sample_game(), Example.SAMPLE))


@lru_cache(maxsize=_CACHE_SIZE)
def _common_picture(topic: str, setting: int, language: str) -> bytes:
    return _common_page(topic, setting, language).figure.draw()
