"""The chapters, a chapter's lessons, and the answer to a subject that the course lacks."""

from collections.abc import Sequence

from bot.chat.cards import Button, Card, button, lines, menu, plain
from bot.chat.links import PLAY
from bot.features.lessons.cards.navigation import MENU, PICK, Bookmark, View
from bot.features.lessons.course.catalog import CHAPTERS, LESSONS, Chapter, up_next
from bot.features.lessons.course.lesson import Lesson
from bot.i18n import _

_MARKS = {True: "✅", False: "⬜"}


def menu_card(ticked: Sequence[str], unknown: str = "") -> Card:
    progress = _(
        "{done} of {count} ticked. Three right answers in a row tick a lesson.",
        done=len(ticked),
        count=len(LESSONS),
    )
    return Card(
        unknown
        and _("I have no lesson on “{topic}”. Here is what there is.", topic=plain(unknown)),
        lines("### " + _("A short course in game theory"), "-# " + progress),
        lines(
            *(
                lines(
                    f"**{number}. {_(chapter.title)}**",
                    " ".join(_MARKS[lesson.topic in ticked] for lesson in chapter.lessons),
                )
                for number, chapter in enumerate(CHAPTERS.values(), 1)
            )
        ),
        menu(
            _("Choose a chapter"),
            PICK(),
            [(key, _(chapter.title), _contents(chapter)) for key, chapter in CHAPTERS.items()],
        ),
        [_continue_button(ticked)],
    )


def chapter_card(chapter: Chapter, ticked: Sequence[str]) -> Card:
    lessons = chapter.lessons
    waiting = [lesson for lesson in lessons if lesson.topic not in ticked]
    return Card(
        f"### {_(chapter.title)}",
        lines(*(f"{_MARKS[lesson.topic in ticked]} {_(lesson.title)}" for lesson in lessons)),
        menu(
            _("Choose a lesson"),
            PICK(),
            [(lesson.topic, _(lesson.title), _(lesson.summary)) for lesson in lessons],
        ),
        [
            _open_button(_("Start: {lesson}", lesson=_(waiting[0].title)), waiting[0])
            if waiting
            else _continue_button(ticked),
            button(_("Menu"), MENU()),
        ],
    )


def nearest_card(asked: str, lesson: Lesson) -> Card:
    return Card(
        _(
            "The course does not cover “{topic}”. The nearest lesson is **{lesson}**.",
            topic=plain(asked, 60),
            lesson=_(lesson.title),
        ),
        "-# " + _(lesson.summary),
        [
            _open_button(_("Start: {lesson}", lesson=_(lesson.title)), lesson),
            button(_("Menu"), MENU()),
        ],
    )


def _contents(chapter: Chapter) -> str:
    return ", ".join(_(lesson.title) for lesson in chapter.lessons[:3])[:99] + "…"


def _continue_button(ticked: Sequence[str]) -> Button:
    if not (lesson := up_next(ticked)):
        return button(_("The end: go and play"), PLAY(""), "primary")
    if ticked:
        return _open_button(_("Continue: {lesson}", lesson=_(lesson.title)), lesson)
    return _open_button(_("Start: {lesson}", lesson=_(lesson.title)), lesson)


def _open_button(label: str, lesson: Lesson) -> Button:
    return button(label, Bookmark.start_of(lesson).id(View.OPENING), "primary")
