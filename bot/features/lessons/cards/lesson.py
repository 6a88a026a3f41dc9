"""A lesson's cards, in the order that a reader meets them."""

from collections.abc import Sequence

from bot.chat.cards import LOST, WON, Button, Card, Picture, Row, button, code, lines
from bot.chat.links import AUTOPLAY, PLAY
from bot.features.lessons.cards.places import (
    MENU,
    PLAY_ITS_TABLE,
    SHARE,
    SOLVE_ITS_TABLE,
    Place,
    View,
)
from bot.features.lessons.course.catalog import LESSONS, following
from bot.features.lessons.course.lesson import Formula, Question, Scene
from bot.features.lessons.pictures.formula import in_plain_text
from bot.i18n import _

_NUMBERS = {topic: number for number, topic in enumerate(LESSONS, 1)}


def opening_card(place: Place, scene: Scene, picture: Picture | None, source: str) -> Card:
    """`source` says which game it uses, if any."""
    rows: list[Row] = [
        [
            button(
                choice.label,
                place.turned(choice.setting).id(View.OPENING, choice.state),
                "secondary" if scene.done or (index and len(scene.choices) == 2) else "primary",
                disabled=not choice.enabled,
            )
            for choice in row
        ]
        for index, row in enumerate(scene.choices)
    ]
    page = place.id(View.PAGE)
    return Card(
        _title(place, source),
        scene.task,
        picture,
        *rows,
        scene.outcome,
        [
            # Translators: Skip leaves a little game for its explanation.
            button(_("Why?"), page, "primary") if scene.done else button(_("Skip"), page),
            None if rows else button(_("Try again"), place.id(View.OPENING)),
            button(_("Menu"), MENU()),
        ],
    )


def page_card(
    place: Place, caption: str, picture: Picture | None, source: str, shared_by: str | None = None
) -> Card:
    """`shared_by` is a name, as markdown."""
    knob = place.lesson.knob
    if shared_by:
        first = button(_("Try it"), place.id(View.OPENING), "primary")
    else:
        first = button(_("Quiz"), place.id(View.QUIZ), "primary")
    return Card(
        _title(place, source, shared_by and _("shared by {name}", name=shared_by)),
        _(place.lesson.idea),
        picture,
        f"**{_(knob.name)}:** {knob.label(place.setting)}",
        [
            button(
                knob.label(setting),
                place.turned(setting).id(View.PAGE),
                disabled=setting == place.setting and not shared_by,
            )
            for setting in knob.settings
        ],
        caption,
        [
            first,
            button(_("Formula"), place.id(View.FORMULA)),
            # A fourth button would wrap on a phone.
            _play_button(place) if shared_by else button(_("More"), place.id(View.MORE)),
        ],
    )


def more_card(place: Place) -> Card:
    lesson = place.lesson
    return Card(
        _title(place),
        _(lesson.summary),
        [_next_button(place)],
        [
            _play_button(place),
            button(_("Watch it"), AUTOPLAY(*lesson.watch)) if lesson.watch else None,
            button(_("Solve it"), SOLVE_ITS_TABLE(lesson.topic, place.setting))
            if lesson.table
            else None,
        ],
        [
            button(_("Try again"), place.id(View.OPENING)),
            button(_("Share"), SHARE(lesson.topic, place.setting)),
        ],
        [_back_button(place), button(_("Menu"), MENU())],
    )


def formula_card(
    place: Place, formulas: Sequence[Formula], step: int, picture: Picture | None
) -> Card:
    formula = formulas[step]
    if step + 1 < len(formulas):
        onward = button(_("Next ›"), place.id(View.FORMULA, (step + 1,)), "primary")
    else:
        onward = button(_("Quiz"), place.id(View.QUIZ), "primary")
    count = _("{number} of {count}", number=step + 1, count=len(formulas))
    return Card(
        _heading(formula.heading, _(place.lesson.title), count if len(formulas) > 1 else None),
        picture or code(in_plain_text(formula.lines)),
        formula.words,
        [
            button(_("‹ Back"), place.id(View.FORMULA, (step - 1,))) if step else None,
            onward,
            _back_button(place),
        ],
    )


def question_card(place: Place, seed: int, question: Question) -> Card:
    return Card(
        _heading(_("Have a guess"), _(place.lesson.title)),
        question.prompt,
        [
            button(choice, place.id(View.QUIZ, (seed, index)), "primary")
            for index, choice in enumerate(question.choices)
        ],
        [_back_button(place)],
    )


def answer_card(place: Place, question: Question, guess: str, picture: Picture | None) -> Card:
    right = guess == question.answer
    if right:
        verdict = _("**Answer: {answer}.** ✅ This lesson is ticked.", answer=guess)
    else:
        verdict = _("**Answer: {answer}.** You chose {guess}.", answer=question.answer, guess=guess)
    # Translators: another question.
    another = button(_("Another"), place.id(View.QUIZ), "secondary" if right else "primary")
    return Card(
        _heading(_("Right!") if right else _("Not quite"), _(place.lesson.title)),
        question.prompt,
        verdict,
        question.working,
        picture,
        [_next_button(place) if right else None],
        [another, _back_button(place), button(_("Menu"), MENU())],
        colour=WON if right else LOST,
    )


def _title(place: Place, source: str = "", note: str | None = None) -> str:
    number = _NUMBERS[place.lesson.topic]
    count = _("Lesson {number} of {count}", number=number, count=len(LESSONS))
    return lines(_heading(_(place.lesson.title), count, note), source and f"-# {source}")


def _heading(title: str, *notes: str | None) -> str:
    return f"### {title}\n-# {' · '.join(filter(None, notes))}"


def _play_button(place: Place) -> Button | None:
    if place.lesson.table:
        return button(_("Play"), PLAY_ITS_TABLE(place.lesson.topic, place.setting))
    return button(_("Play"), PLAY(place.lesson.opponent)) if place.lesson.opponent else None


def _back_button(place: Place) -> Button:
    return button(_("Lesson"), place.id(View.PAGE))


def _next_button(place: Place) -> Button:
    if after := following(place.lesson):
        opening = Place.start_of(after, place.game_id).id(View.OPENING)
        return button(_("Next: {lesson}", lesson=_(after.title)), opening, "primary")
    return button(_("The end: go and play"), PLAY(""), "primary")
