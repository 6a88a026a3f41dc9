"""Parts that the lessons' generated questions share."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from random import Random

from bot.core.rps import earnings
from bot.features.lessons.course.lesson import Question
from bot.features.lessons.course.notation import fraction
from bot.screens.words.moves import move_titles

_WRONG_CHOICES = 3


def number_question(
    random: Random,
    prompt: str,
    answer: Fraction | int,
    slips: Iterable[Fraction | int],
    working: str,
    write: Callable[[Fraction], str] = fraction,
) -> Question:
    """The answer among some of `slips`, in order of size."""
    right = Fraction(answer)
    wrong = sorted({Fraction(slip) for slip in slips} - {right})
    values = sorted([right, *random.sample(wrong, min(_WRONG_CHOICES, len(wrong)))])
    return Question(prompt, tuple(dict.fromkeys(map(write, values))), write(right), working)


def best_question(
    prompt: str, names: Sequence[str], values: Sequence[float | Fraction], working: str
) -> Question:
    """The answer is the name with the highest value."""
    return Question(prompt, tuple(names), names[values.index(max(values))], working)


def move_question(prompt: str, values: Sequence[float | Fraction], working: str) -> Question:
    return best_question(prompt, move_titles(), values, working)


def one_best(values: Sequence[float | Fraction]) -> bool:
    return values.count(max(values)) == 1


def lopsided_counts(random: Random, total: int) -> tuple[int, int, int]:
    """Counts of the three moves, with one commonest and one best reply."""
    while True:
        low, high = sorted(random.sample(range(1, total), 2))
        counts = low, high - low, total - high
        if one_best(counts) and one_best(earnings(counts)):
            return counts
