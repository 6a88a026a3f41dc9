"""The menu, and a lesson's three cards: its page, its formulas and its question."""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards import LOST, WON, Button, Card, Picture, button, code, lines, menu
from bot.chat.links import ABOUT_GAME, AUTOPLAY, PLAY, SOLVE_PRESET
from bot.features.lessons.course.catalog import GROUPS, LESSONS, following
from bot.features.lessons.course.lesson import Formula, Lesson, Play, Question, Solve, Watch
from bot.features.lessons.pictures.formula import in_plain_text

PAGE = Action[str, int]("explain")
"""A topic at a setting of its knob."""
MENU = Action[()]("explain-menu")
PICK = Action[()]("explain-pick")
FORMULA = Action[str, int]("explain-formula")
"""A topic's formula, counting from 0."""
ASK = Action[str, int]("explain-ask")
"""A topic's question for seed 0, or the practice problem with another seed."""
GUESS = Action[str, int, int]("explain-guess")
"""The same, and the index of the choice."""
SHARE = Action[str, int]("explain-share")

SEEDS = range(1, 10**6)
_NUMBERS = {topic: number for number, topic in enumerate(LESSONS, 1)}


def menu_card(notice: str | None = None) -> Card:
    first = next(iter(LESSONS.values()))
    return Card(
        notice,
        lines("### A short course in game theory", "Read it in order, or dip in anywhere."),
        *(
            lines(f"**{group}**", "-# " + ", ".join(lesson.title for lesson in lessons))
            for group, lessons in GROUPS.items()
        ),
        menu(
            "Choose a lesson",
            PICK(),
            [
                (topic, f"{_NUMBERS[topic]}. {lesson.title}", lesson.summary)
                for topic, lesson in LESSONS.items()
            ],
        ),
        [_page_button(f"Start: {first.title}", first, None, primary=True)],
    )


def page_card(
    lesson: Lesson,
    setting: int,
    caption: str,
    picture: Picture | None,
    *,
    seed: int,
    game_id: int | None,
    shared_by: str | None = None,
) -> Card:
    """`seed` picks the first practice problem. `shared_by` is a name, as markdown."""
    topic, knob = lesson.topic, lesson.knob
    place = f"-# Lesson {_NUMBERS[topic]} of {len(LESSONS)}"
    return Card(
        lines(f"### {lesson.title}", f"{place} · shared by {shared_by}" if shared_by else place),
        picture,
        lesson.idea,
        f"**{knob.name}:** {knob.labels[setting]}",
        [
            button(
                label,
                _about(game_id, PAGE(topic, value)),
                disabled=value == setting and not shared_by,
            )
            for value, label in knob.labels.items()
        ],
        caption,
        [
            button("Formula", _about(game_id, FORMULA(topic, 0))),
            button("Quiz", _about(game_id, ASK(topic, 0))),
            None if shared_by else button("Share", SHARE(topic, setting)),
        ],
        [
            button("Practise", _about(game_id, ASK(topic, seed))) if lesson.practice else None,
            *map(_demonstration_button, lesson.demonstrations),
            button("Menu", MENU()),
        ],
        [_next_button(lesson, game_id)],
    )


def formula_card(
    lesson: Lesson,
    formulas: Sequence[Formula],
    step: int,
    picture: Picture | None,
    game_id: int | None,
) -> Card:
    formula, topic = formulas[step], lesson.topic
    if step + 1 < len(formulas):
        onward = button("Next ›", _about(game_id, FORMULA(topic, step + 1)), "primary")
    else:
        onward = button("Quiz", _about(game_id, ASK(topic, 0)), "primary")
    place = f" · {step + 1} of {len(formulas)}" * (len(formulas) > 1)
    return Card(
        lines(f"### {formula.heading}", f"-# {lesson.title}{place}"),
        picture or code(in_plain_text(formula.lines)),
        formula.words,
        [
            button("‹ Back", _about(game_id, FORMULA(topic, step - 1))) if step else None,
            onward,
            _page_button("Lesson", lesson, game_id),
        ],
    )


def question_card(lesson: Lesson, seed: int, question: Question, game_id: int | None) -> Card:
    return Card(
        lines("### Have a guess", _question_place(lesson, seed)),
        question.prompt,
        [
            button(choice, _about(game_id, GUESS(lesson.topic, seed, index)), "primary")
            for index, choice in enumerate(question.choices)
        ],
        [_page_button("Lesson", lesson, game_id)],
    )


def answer_card(
    lesson: Lesson,
    seed: int,
    question: Question,
    guess: str,
    picture: Picture | None,
    game_id: int | None,
) -> Card:
    right = guess == question.answer
    another = _about(game_id, ASK(lesson.topic, SEEDS[seed % len(SEEDS)]))
    return Card(
        lines("### Right!" if right else "### Not quite", _question_place(lesson, seed)),
        question.prompt,
        f"**Answer: {question.answer}.**" + ("" if right else f" You chose {guess}."),
        question.working,
        picture,
        [button("Another problem", another, "primary") if lesson.practice else None],
        [
            _next_button(lesson, game_id, primary=not lesson.practice),
            _page_button("Lesson", lesson, game_id),
        ],
        colour=WON if right else LOST,
    )


def _about(game_id: int | None, action_id: str) -> str:
    """A lesson that was opened from a game keeps to that game."""
    return action_id if game_id is None else ABOUT_GAME(game_id, action_id)


def _question_place(lesson: Lesson, seed: int) -> str:
    return f"-# {lesson.title}" + f" · problem {seed}" * bool(seed)


def _page_button(label: str, lesson: Lesson, game_id: int | None, primary: bool = False) -> Button:
    page = _about(game_id, PAGE(lesson.topic, lesson.knob.start))
    return button(label, page, "primary" if primary else "secondary")


def _next_button(lesson: Lesson, game_id: int | None, primary: bool = True) -> Button:
    if after := following(lesson):
        return _page_button(f"Next: {after.title}", after, game_id, primary)
    return button("The end: go and play", PLAY(""), "primary")


def _demonstration_button(demonstration: Play | Watch | Solve) -> Button:
    match demonstration:
        case Play(opponent):
            return button("Play it", PLAY(opponent))
        case Watch(player, opponent):
            return button("Watch it", AUTOPLAY(player, opponent))
        case Solve(preset):
            return button("Solve it", SOLVE_PRESET(preset))
