"""Each student's own questions on a lesson. Run these in the worker."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.questions import QUIZ_LENGTH, Question
from bot.i18n import ENGLISH, using_locale

_MOST_DRAWS = 100


def question(topic: str, salt: str, player_id: int, number: int) -> Question:
    """The same in every language and process, and unlike the student's other two."""
    generate, seeds = LESSONS[topic].question, dict[str, str]()
    with using_locale(ENGLISH):
        for draw in range(_MOST_DRAWS):
            seed = f"{salt} {player_id} {topic} {draw}"
            seeds.setdefault(generate(Random(seed)).prompt, seed)
            if len(seeds) == QUIZ_LENGTH:
                break
    random = Random([*seeds.values()][number])
    made = generate(random)
    # In order of size, some positions would be right more often than others.
    return replace(made, choices=tuple(random.sample(made.choices, len(made.choices))))


def most_missed(
    topic: str, salt: str, misses: Iterable[tuple[int, int, int | None]]
) -> tuple[Question, str]:
    """The question that was missed most often, and its commonest wrong answer.

    A miss is a student's id, the question's number, and their choice.
    """
    asked = [(question(topic, salt, who, number), choice) for who, number, choice in misses]
    [(prompt, _times)] = Counter(each.prompt for each, _choice in asked).most_common(1)
    same = [(each, choice) for each, choice in asked if each.prompt == prompt]
    [(guess, _times)] = Counter(label(each, choice) for each, choice in same).most_common(1)
    return same[0][0], guess


def label(asked: Question, choice: int | None) -> str:
    """An upgrade may have changed the question since it was answered."""
    return dict[int | None, str](enumerate(asked.choices)).get(choice, "?")
