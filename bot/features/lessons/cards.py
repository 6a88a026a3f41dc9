"""The menu, and a lesson's three cards: its page, its formulas and its question."""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards import LOST, WON, Button, Card, Picture, button, code, lines, menu, plain
from bot.chat.links import ABOUT_GAME, AUTOPLAY, PLAY, SOLVE_PRESET
from bot.features.lessons.course.catalog import GROUPS, LESSONS, following
from bot.features.lessons.course.lesson import Formula, Lesson, Question
from bot.features.lessons.pictures.formula import in_plain_text
from bot.i18n import _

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


def menu_card(unknown: str = "") -> Card:
    first = next(iter(LESSONS.values()))
    return Card(
        unknown
        and _("I have no lesson on “{topic}”. Here is what there is.", topic=plain(unknown)),
        lines(
            "### " + _("A short course in game theory"), _("Read it in order, or dip in anywhere.")
        ),
        *(
            lines(f"**{group}**", "-# " + ", ".join(lesson.title for lesson in lessons))
            for group, lessons in GROUPS.items()
        ),
        menu(
            _("Choose a lesson"),
            PICK(),
            [
                (topic, f"{_NUMBERS[topic]}. {lesson.title}", lesson.summary)
                for topic, lesson in LESSONS.items()
            ],
        ),
        [_page_button(_("Start: {lesson}", lesson=first.title), first, None, primary=True)],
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
    place = _("Lesson {number} of {count}", number=_NUMBERS[topic], count=len(LESSONS))
    return Card(
        _heading(lesson.title, place, shared_by and _("shared by {name}", name=shared_by)),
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
            button(_("Formula"), _about(game_id, FORMULA(topic, 0))),
            button(_("Quiz"), _about(game_id, ASK(topic, 0))),
            None if shared_by else button(_("Share"), SHARE(topic, setting)),
        ],
        [
            button(_("Practise"), _about(game_id, ASK(topic, seed))) if lesson.practice else None,
            button(_("Play it"), PLAY(lesson.play)) if lesson.play else None,
            button(_("Watch it"), AUTOPLAY(*lesson.watch)) if lesson.watch else None,
            button(_("Solve it"), SOLVE_PRESET(lesson.solve)) if lesson.solve else None,
            button(_("Menu"), MENU()),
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
        onward = button(_("Next ›"), _about(game_id, FORMULA(topic, step + 1)), "primary")
    else:
        onward = button(_("Quiz"), _about(game_id, ASK(topic, 0)), "primary")
    place = _("{number} of {count}", number=step + 1, count=len(formulas))
    return Card(
        _heading(formula.heading, lesson.title, place if len(formulas) > 1 else None),
        picture or code(in_plain_text(formula.lines)),
        formula.words,
        [
            button(_("‹ Back"), _about(game_id, FORMULA(topic, step - 1))) if step else None,
            onward,
            _page_button(_("Lesson"), lesson, game_id),
        ],
    )


def question_card(lesson: Lesson, seed: int, question: Question, game_id: int | None) -> Card:
    return Card(
        _question_heading(_("Have a guess"), lesson, seed),
        question.prompt,
        [
            button(choice, _about(game_id, GUESS(lesson.topic, seed, index)), "primary")
            for index, choice in enumerate(question.choices)
        ],
        [_page_button(_("Lesson"), lesson, game_id)],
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
    verdict = _("**Answer: {answer}.**") if right else _("**Answer: {answer}.** You chose {guess}.")
    another = _about(game_id, ASK(lesson.topic, SEEDS[seed % len(SEEDS)]))
    return Card(
        _question_heading(_("Right!") if right else _("Not quite"), lesson, seed),
        question.prompt,
        verdict.format(answer=question.answer, guess=guess),
        question.working,
        picture,
        [button(_("Another problem"), another, "primary") if lesson.practice else None],
        [
            _next_button(lesson, game_id, primary=not lesson.practice),
            _page_button(_("Lesson"), lesson, game_id),
        ],
        colour=WON if right else LOST,
    )


def _about(game_id: int | None, action_id: str) -> str:
    """A lesson that was opened from a game keeps to that game."""
    return action_id if game_id is None else ABOUT_GAME(game_id, action_id)


def _heading(title: str, *notes: str | None) -> str:
    return f"### {title}\n-# {' · '.join(filter(None, notes))}"


def _question_heading(title: str, lesson: Lesson, seed: int) -> str:
    return _heading(title, lesson.title, _("problem {number}", number=seed) if seed else None)


def _page_button(label: str, lesson: Lesson, game_id: int | None, primary: bool = False) -> Button:
    page = _about(game_id, PAGE(lesson.topic, lesson.knob.start))
    return button(label, page, "primary" if primary else "secondary")


def _next_button(lesson: Lesson, game_id: int | None, primary: bool = True) -> Button:
    if after := following(lesson):
        return _page_button(_("Next: {lesson}", lesson=after.title), after, game_id, primary)
    return button(_("The end: go and play"), PLAY(""), "primary")
