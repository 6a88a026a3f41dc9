"""Quiz questions, and helpers for generating them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from bot.core.rps import earnings
from bot.features.lessons.course.notation import fraction
from bot.screens.figure import Figure
from bot.screens.words.moves import move_titles

QUIZ_LENGTH = 3
"""How many right answers in a row tick a lesson, and how many questions homework asks on one."""

_WRONG_CHOICES = 3


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: tuple[str, ...]
    answer: str
    working: str
    figure: Figure | None = None
    """Shown with the working."""

    @property
    def right_choice(self) -> int:
        return self.choices.index(self.answer)


def number_question(
    random: Random,
    prompt: str,
    answer: Fraction | int,
    mistakes: Iterable[Fraction | int],
    working: str,
    write: Callable[[Fraction], str] = fraction,
) -> Question:
    """A question whose choices are the answer and a few of `mistakes`, in order of size."""
    right = Fraction(answer)
    wrong = sorted({Fraction(slip) for slip in mistakes} - {right})
    below, above = (
        [each for each in wrong if each < right],
        [each for each in wrong if each > right],
    )
    # The answer's place is drawn first, so that it is not usually in the middle.
    count = min(_WRONG_CHOICES, len(wrong))
    place = random.randint(max(0, count - len(above)), min(count, len(below)))
    values = sorted([right, *random.sample(below, place), *random.sample(above, count - place)])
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
