"""Finds lessons from what people type, in their language or in English."""

import re
import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.lesson import Lesson
from bot.i18n import N_, _

_LONGEST_QUERY = 100
_LEAST_LIKENESS = 0.8
_WITHIN_QUERY = 3
# Translators: words that a search ignores, between commas. List your language's own.
_FILLER = N_(
    "a, an, the, of, in, on, and, to, is, are, do, does, what, whats, how, why, work, works, mean, "
    "explain, tell, me, about, please, lesson, example, game, games, theory, strategy, theorem"
)


class Found(NamedTuple):
    lesson: Lesson
    covered: bool
    """False when the lesson is only the nearest to what was asked for."""


class _Index(NamedTuple):
    names: list[tuple[list[str], Found]]
    neutral_words: set[str]
    """Words that add no new subject: filler and title words, as in "mixed Nash equilibrium"."""


def search(query: str) -> list[Found]:
    """The lessons that fit, best first; all of them, in reading order, for a blank query."""
    if not query.strip():
        return [Found(lesson, True) for lesson in LESSONS.values()]
    words = _words(query[:_LONGEST_QUERY])
    if not words:
        return []
    index = _index()
    fits = [(_fit(words, name), name, found) for name, found in index.names]
    # "Bayesian Nash equilibrium" contains a lesson's name, but that lesson does not cover it.
    held = [name for fit, name, found in fits if fit[0] == _WITHIN_QUERY and found.covered]
    understood = set(words) <= index.neutral_words.union(*held)
    best: dict[str, Found] = {}
    for (rank, _tie), _name, found in sorted(fits, key=lambda fit: fit[0], reverse=True):
        if rank:
            covered = found.covered and (understood or rank != _WITHIN_QUERY)
            best.setdefault(found.lesson.topic, Found(found.lesson, covered))
    return list(best.values())


def _index() -> _Index:
    own, near, neutral_words = [], [], set[str]().union(*_names(_FILLER))
    for lesson in LESSONS.values():
        titles = [_words(lesson.title), _words(_(lesson.title))]
        names = [_words(lesson.topic), *titles, *_names(lesson.aliases)]
        own += [(name, Found(lesson, True)) for name in names]
        near += [(name, Found(lesson, False)) for name in _names(lesson.nearest_to)]
        neutral_words.update(*titles)
    return _Index(own + near, neutral_words)


def _names(marked: str) -> list[list[str]]:
    names = dict.fromkeys(f"{marked},{_(marked)}".split(",")) if marked else {}
    return [words for words in map(_words, names) if words]


def _words(text: str) -> list[str]:
    """The words of `text`, with case, accents and punctuation removed."""
    letters = re.sub(r"['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W_]+", letters)


def _fit(query: list[str], name: list[str]) -> tuple[int, float]:
    """How well a query matches a name: a rank (0 for no match), and then a tie-break."""
    typed, whole = "".join(query), "".join(name)
    if typed == whole:
        return 5, 0
    if whole.startswith(typed):
        return 4, 0
    if f" {' '.join(name)} " in f" {' '.join(query)} ":
        return _WITHIN_QUERY, len(whole)
    if all(any(word.startswith(start) for word in name) for start in query):
        return 2, 0
    # Comparing letters alone rules out most names, and is much cheaper than a full match.
    shared = min(len(whole), sum(letter in whole for letter in typed))
    if 2 * shared < _LEAST_LIKENESS * len(typed + whole):
        return 0, 0
    likeness = SequenceMatcher(None, typed, whole).ratio()
    return int(likeness >= _LEAST_LIKENESS), likeness
