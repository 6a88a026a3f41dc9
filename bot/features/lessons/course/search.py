"""Finds lessons from what people type."""

import re
import unicodedata
from difflib import SequenceMatcher

from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.lesson import Lesson

_LONGEST_QUERY = 100
_LEAST_LIKENESS = 0.8


def search(query: str) -> list[Lesson]:
    """The lessons that fit, best first; all of them, in reading order, for a blank query."""
    if not query.strip():
        return list(LESSONS.values())
    words = _words(query[:_LONGEST_QUERY])
    fits = {
        topic: max(_fit(words, _words(name)) for name in (topic, lesson.title, *lesson.aliases))
        for topic, lesson in LESSONS.items()
    }
    ranked = sorted(fits, key=fits.__getitem__, reverse=True)
    return [LESSONS[topic] for topic in ranked if words and fits[topic][0]]


def _words(text: str) -> list[str]:
    """Without case, accents, apostrophes or other punctuation."""
    letters = re.sub(r"['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W_]+", letters)


def _fit(query: list[str], name: list[str]) -> tuple[int, float]:
    """How a query fits a name, as a rank (0 for not at all) and then a tie-break."""
    typed, whole = "".join(query), "".join(name)
    if typed == whole:
        return 5, 0
    if whole.startswith(typed):
        return 4, 0
    if f" {' '.join(name)} " in f" {' '.join(query)} ":
        return 3, len(whole)
    if all(any(word.startswith(start) for word in name) for start in query):
        return 2, 0
    likeness = SequenceMatcher(None, typed, whole).ratio()
    return int(likeness >= _LEAST_LIKENESS), likeness
