"""A lesson's cards, in the order that a reader meets them."""

from collections.abc import Sequence

from bot.chat.cards import LOST, WON, Button, Card, Picture, Row, button, code, lines
from bot.chat.links import AUTOPLAY, AUTOPLAY_POKER, PLAY, PLAY_PRESET
from bot.features.lessons.cards.navigation import (
    MENU,
    PLAY_ITS_TABLE,
    SHARE,
    SOLVE_ITS_TABLE,
    Bookmark,
    View,
)
from bot.features.lessons.course.catalog import LESSONS, following
from bot.features.lessons.course.lesson import Lesson, Scene
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.questions import QUIZ_LENGTH, Question
from bot.features.lessons.pictures.formula import in_plain_text
from bot.i18n import _

_POKER_ROUNDS = 1000
_NUMBERS = {topic: number for number, topic in enumerate(LESSONS, 1)}


def opening_card(bookmark: Bookmark, scene: Scene, picture: Picture | None, source: str) -> Card:
    """`source` is a line that says which game the lesson uses as its example, if any."""
    rows: list[Row] = [
        [
            button(
                choice.label,
                bookmark.with_setting(choice.setting).id(View.OPENING, choice.state),
                "secondary" if scene.done or (index and len(scene.choices) == 2) else "primary",
                disabled=not choice.enabled,
            )
            for choice in row
        ]
        for index, row in enumerate(scene.choices)
    ]
    page = bookmark.id(View.PAGE)
    return Card(
        _title(bookmark, source),
        scene.task,
        picture,
        *rows,
        scene.outcome,
        [
            # Translators: Skip leaves a little game for its explanation.
            button(_("Why?"), page, "primary") if scene.done else button(_("Skip"), page),
            None if rows else button(_("Try again"), bookmark.id(View.OPENING)),
            button(_("Menu"), MENU()),
        ],
    )


def page_card(
    bookmark: Bookmark,
    caption: str,
    picture: Picture | None,
    source: str,
    shared_by: str | None = None,
) -> Card:
    """`shared_by` is the sharer's name, already escaped for Markdown."""
    knob = bookmark.lesson.knob
    if shared_by:
        first = button(_("Try it"), bookmark.id(View.OPENING), "primary")
    else:
        first = button(_("Quiz"), bookmark.id(View.QUIZ), "primary")
    return Card(
        _title(bookmark, source, shared_by and _("shared by {name}", name=shared_by)),
        _(bookmark.lesson.idea),
        picture,
        f"**{_(knob.name)}:** {knob.label(bookmark.setting)}",
        [
            button(
                knob.label(setting),
                bookmark.with_setting(setting).id(View.PAGE),
                disabled=setting == bookmark.setting and not shared_by,
            )
            for setting in knob.settings
        ],
        caption,
        [
            first,
            button(_("Formula"), bookmark.id(View.FORMULA)),
            # A fourth button would wrap on a phone.
            _play_button(bookmark) if shared_by else button(_("More"), bookmark.id(View.MORE)),
        ],
    )


def more_card(bookmark: Bookmark) -> Card:
    lesson = bookmark.lesson
    return Card(
        _title(bookmark),
        _(lesson.summary),
        [_next_button(bookmark)],
        [
            _play_button(bookmark),
            _watch_button(lesson),
            button(_("Solve it"), SOLVE_ITS_TABLE(lesson.topic, bookmark.setting))
            if lesson.table or lesson.tree
            else None,
        ],
        [
            button(_("Try again"), bookmark.id(View.OPENING)),
            button(_("Share"), SHARE(lesson.topic, bookmark.setting)),
        ],
        [_back_button(bookmark), button(_("Menu"), MENU())],
    )


def formula_card(
    bookmark: Bookmark, formulas: Sequence[Formula], step: int, picture: Picture | None
) -> Card:
    formula = formulas[step]
    if step + 1 < len(formulas):
        onward = button(_("Next ›"), bookmark.id(View.FORMULA, (step + 1,)), "primary")
    else:
        onward = button(_("Quiz"), bookmark.id(View.QUIZ), "primary")
    count = _("{number} of {count}", number=step + 1, count=len(formulas))
    return Card(
        _heading(formula.heading, _(bookmark.lesson.title), count if len(formulas) > 1 else None),
        picture or code(in_plain_text(formula.lines)),
        formula.words,
        [
            button(_("‹ Back"), bookmark.id(View.FORMULA, (step - 1,))) if step else None,
            onward,
            _back_button(bookmark),
        ],
    )


def question_card(bookmark: Bookmark, seed: int, question: Question, streak: int) -> Card:
    return Card(
        _heading(_("Have a guess"), _(bookmark.lesson.title), _in_a_row(streak)),
        question.prompt,
        [
            button(choice, bookmark.id(View.QUIZ, (seed, index, streak)), "primary")
            for index, choice in enumerate(question.choices)
        ],
        [_back_button(bookmark)],
    )


def answer_card(
    bookmark: Bookmark, question: Question, choice: int, streak: int, picture: Picture | None
) -> Card:
    """`streak` counts the right answers in a row, this one included."""
    guess, right, ticked = question.choices[choice], streak > 0, streak == QUIZ_LENGTH
    if ticked:
        verdict = _("**Answer: {answer}.** ✅ This lesson is ticked.", answer=guess)
    elif right:
        verdict = _("**Answer: {answer}.** Three in a row tick this lesson.", answer=guess)
    else:
        verdict = _("**Answer: {answer}.** You chose {guess}.", answer=question.answer, guess=guess)
    heading = _("Right!") if right else _("Not quite")
    onward = bookmark.id(View.QUIZ, (0, choice, streak % QUIZ_LENGTH))
    # Translators: another question.
    another = button(_("Another"), onward, "secondary" if ticked else "primary")
    return Card(
        _heading(heading, _(bookmark.lesson.title), _in_a_row(streak)),
        question.prompt,
        verdict,
        question.working,
        picture,
        [_next_button(bookmark) if ticked else None],
        [another, _back_button(bookmark), button(_("Menu"), MENU())],
        colour=WON if right else LOST,
    )


def _in_a_row(streak: int) -> str:
    return "✅" * streak + "⬜" * (QUIZ_LENGTH - streak)


def _title(bookmark: Bookmark, source: str = "", note: str | None = None) -> str:
    number = _NUMBERS[bookmark.lesson.topic]
    count = _("Lesson {number} of {count}", number=number, count=len(LESSONS))
    return lines(_heading(_(bookmark.lesson.title), count, note), source and f"-# {source}")


def _heading(title: str, *notes: str | None) -> str:
    return f"### {title}\n-# {' · '.join(filter(None, notes))}"


def _play_button(bookmark: Bookmark) -> Button | None:
    if preset := bookmark.lesson.preset(bookmark.setting):
        return button(_("Play"), PLAY_PRESET(preset))
    if bookmark.lesson.table or bookmark.lesson.tree:
        return button(_("Play"), PLAY_ITS_TABLE(bookmark.lesson.topic, bookmark.setting))
    return button(_("Play"), PLAY(bookmark.lesson.opponent)) if bookmark.lesson.opponent else None


def _watch_button(lesson: Lesson) -> Button | None:
    if lesson.watch_poker:
        return button(_("Watch it"), AUTOPLAY_POKER(lesson.watch_poker, _POKER_ROUNDS, ""))
    return button(_("Watch it"), AUTOPLAY(*lesson.watch)) if lesson.watch else None


def _back_button(bookmark: Bookmark) -> Button:
    return button(_("Lesson"), bookmark.id(View.PAGE))


def _next_button(bookmark: Bookmark) -> Button:
    if after := following(bookmark.lesson):
        opening = Bookmark.start_of(after, bookmark.game_id).id(View.OPENING)
        return button(_("Next: {lesson}", lesson=_(after.title)), opening, "primary")
    return button(_("The end: go and play"), PLAY(""), "primary")
