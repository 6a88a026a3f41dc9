"""A teacher's private cards: the course, a draft, and an assignment's results."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import TypeVar

from discord import SelectOption, ui

from bot.chat.actions import Action
from bot.chat.cards import (
    LOST,
    Button,
    Card,
    Menu,
    Part,
    button,
    downloads,
    form,
    lines,
    menu,
    plain,
    timestamp,
)
from bot.features.homework.cards.parts import (
    LONGEST_TITLE,
    TITLES,
    heading,
    icon,
    late_note,
    score,
    task_line,
    title_of,
)
from bot.features.homework.rules.tasks import CLASS, GAME, LESSON, Sheet
from bot.features.homework.service.marks import Results
from bot.features.homework.tables import Assignment, Student
from bot.features.lessons.course.questions import Question
from bot.i18n import _
from bot.i18n.zones import tzinfo_of

COURSE = Action[int]("homework-course")
"""The page."""
NEW = Action[()]("homework-new")
OPEN = Action[()]("homework-open")
GRADEBOOK = Action[()]("homework-gradebook")
CLOSE = Action[int]("homework-close")
"""To confirm, the id of the latest assignment, so that an old card cannot close a later course."""

# The rest take the assignment's id first.
DRAFT = Action[int, int, int]("homework-draft")
"""The pages of the menus of lessons and of games."""
CHOOSE = Action[int, int, int, str]("homework-choose")
"""The same pages, and the kind of task in the menu."""
ATTEND = Action[int, int, int, bool]("homework-attend")
ASK_DUE = Action[int]("homework-ask-due")
SAVE = Action[int]("homework-save")
RESULTS = Action[int, int]("homework-results")
"""The page of students."""
MISSED = Action[int]("homework-missed")
POST = Action[int, int]("homework-post")
"""How often it had been posted."""
DELETE = Action[int, bool]("homework-delete")
"""Whether it is confirmed."""

_MENU_PAGE, _LIST_PAGE = 25, 12
_Item = TypeVar("_Item")


def offered(kind: str, page: int) -> Sequence[str]:
    return _page([task for task in TITLES if task.startswith(kind)], page, _MENU_PAGE)


def course_card(course: Sequence[Assignment], page: int = 0) -> Card:
    shown = _page([*enumerate(course, 1)][::-1], page, _LIST_PAGE)
    about = _("Set lessons and games with a due time. They mark themselves.")
    options = [(str(each.id), f"{number}. {each.title}", None) for number, each in shown]
    return Card(
        lines("### 📝 " + _("Homework"), about),
        lines(
            *(
                f"**{number}.** {plain(each.title)} · {timestamp(each.due_at, 'R')}"
                for number, each in shown
                if each.due_at
            )
        ),
        menu(_("See the marks"), OPEN(), options) if course else None,
        [_more_button(_("More"), COURSE(page + 1), page, len(course), _LIST_PAGE)],
        [button(_("Set homework"), NEW(), "primary")],
        [button(_("Gradebook"), GRADEBOOK()), button(_("Close course"), CLOSE(0))]
        if course
        else None,
    )


def draft_card(draft: Assignment, lessons: int = 0, games: int = 0) -> Card:
    """`lessons` and `games` are the pages of their menus."""

    def picker(kind: str, page: int, prompt: str, more: str, pages: tuple[int, int]) -> list[Part]:
        """A menu of one kind of task, and a button that turns to the next `pages`."""
        options = [
            SelectOption(value=task, label=title_of(task), default=task in draft.tasks)
            for task in offered(kind, page)
        ]
        tasks: Menu = ui.Select(
            custom_id=CHOOSE(draft.id, lessons, games, kind),
            placeholder=prompt,
            options=options,
            required=False,
            min_values=0,
            max_values=len(options),
        )
        count = sum(task.startswith(kind) for task in TITLES)
        return [tasks, [_more_button(more, DRAFT(draft.id, *pages), page, count, _MENU_PAGE)]]

    attends = CLASS in draft.tasks
    return Card(
        lines(
            "### 📝 " + _("New homework"),
            "-# " + _("A lesson is three questions, a point each. A finished game is one point."),
        ),
        *picker(LESSON, lessons, _("Choose lessons"), _("More lessons"), (lessons + 1, games)),
        *picker(GAME, games, _("Choose games"), _("More games"), (lessons, games + 1)),
        [
            button(
                _("Attend a live class"),
                ATTEND(draft.id, lessons, games, not attends),
                emoji="✅" if attends else "⬜",
            )
        ],
        lines(*map(task_line, draft.tasks)) or _("Choose at least one task first."),
        "-# "
        + _("Attendance is taken at a `/live class` that a teacher opens before the due time.")
        if attends
        else None,
        [
            button(_("Set due time"), ASK_DUE(draft.id), "primary", disabled=not draft.tasks),
            button(_("‹ Back"), COURSE(0)),
        ],
    )


def due_field(assignment: Assignment) -> str:
    """Its due time as the form shows it, or nothing in a draft."""
    due_at = assignment.due_at
    return f"{due_at.astimezone(tzinfo_of(assignment.zone)):%Y-%m-%d %H:%M}" if due_at else ""


def due_form(assignment: Assignment) -> ui.Modal:
    filled = {"title": assignment.title, "due": due_field(assignment), "zone": assignment.zone}
    filled |= assignment.typed
    fields = (
        ("due", _("Due time"), _("Such as Friday 6pm or 16 Jan 18:00. A day alone means its end.")),
        ("zone", _("Time zone"), _("A city or an offset, such as London or UTC+5:30")),
        ("title", _("Title"), _("Optional. It heads the post and the gradebook's column.")),
    )
    return form(
        _("Change homework") if assignment.postings else _("Post homework in this channel"),
        SAVE(assignment.id),
        *(
            ui.Label(
                text=text,
                description=hint,
                component=ui.TextInput(
                    custom_id=key,
                    default=filled[key],
                    required=key == "due",
                    max_length=LONGEST_TITLE,
                ),
            )
            for key, text, hint in fields
        ),
    )


def refused_card(assignment: Assignment, reason: str) -> Card:
    back = RESULTS(assignment.id, 0) if assignment.postings else DRAFT(assignment.id, 0, 0)
    again = button(_("Try again"), ASK_DUE(assignment.id), "primary")
    return Card(reason, [again, button(_("‹ Back"), back)], colour=LOST)


def results_card(results: Results, page: int, has_post: bool, news: str | None = None) -> Card:
    assignment, sheets = results.assignment, [sheet for _student, sheet in results.sheets]
    done = {task: sum(s.only(task).is_complete for s in sheets) for task in assignment.tasks}
    finished = sum(sheet.is_complete for sheet in sheets)
    return Card(
        news,
        heading(assignment),
        None if has_post else "⚠️ " + _("Its post was deleted or refused. Press **Post again**."),
        lines(
            _(
                "**Finished: {finished}** · Part way: {started}",
                finished=finished,
                started=len(sheets) - finished,
            ),
            *(f"-# {count} ✓ {task_line(task)}" for task, count in done.items()),
        ),
        lines(*(_student_lines(*each) for each in _page(results.sheets, page, _LIST_PAGE))),
        late_note() if any(sheet.late_points is not None for sheet in sheets) else None,
        [_more_button(_("More"), RESULTS(assignment.id, page + 1), page, len(sheets), _LIST_PAGE)],
        [
            button(_("Most missed"), MISSED(assignment.id), "primary"),
            button(_("Gradebook"), GRADEBOOK()),
        ]
        if sheets
        else None,
        [
            button(_("Due time"), ASK_DUE(assignment.id)),
            button(_("Post again"), POST(assignment.id, assignment.postings)),
        ],
        [button(_("Delete"), DELETE(assignment.id, False)), button(_("‹ Back"), COURSE(0))],
    )


def missed_card(
    assignment: Assignment, lessons: Sequence[Sheet], examples: Sequence[tuple[Question, str]]
) -> Card:
    """`lessons` holds the class's answers to each, worst first. The first few have `examples`."""
    parts = []
    for index, lesson in enumerate(lessons):
        count = len(lesson.marks)
        wrong = _("Wrong answers: {wrong} of {count}", wrong=count - lesson.points, count=count)
        parts.append(f"**{title_of(lesson.tasks[0])}**\n-# {wrong}")
        for question, guess in examples[index : index + 1]:
            verdict = _(
                "Answer: **{answer}**. Chosen instead: {guess}.",
                answer=question.answer,
                guess=guess,
            )
            parts.append(lines(question.prompt, verdict))
    return Card(
        "### " + _("Most missed"),
        *(parts or [_("No one has got a question wrong.")]),
        [button(_("‹ Back"), RESULTS(assignment.id, 0))],
    )


def gradebook_card(files: Mapping[str, bytes]) -> Card:
    about = _(
        "A row for each student. Beside each mark, `late` says how many of its points came late."
    )
    return Card(lines("### " + _("Gradebook"), about), *downloads(files))


def delete_card(assignment: Assignment) -> Card:
    warning = _("Delete this homework and all its marks? This cannot be undone.")
    confirm = button(_("Delete"), DELETE(assignment.id, True), "danger")
    keep = button(_("Cancel"), RESULTS(assignment.id, 0))
    return Card(heading(assignment), warning, [confirm, keep], colour=LOST)


def close_card(latest: Assignment) -> Card:
    warning = _(
        "Close the course? This deletes all homework in this server, with every mark and "
        "student number. Download the gradebook first: this cannot be undone."
    )
    return Card(
        warning,
        [button(_("Gradebook"), GRADEBOOK(), "primary"), button(_("Cancel"), COURSE(0))],
        [button(_("Delete everything"), CLOSE(latest.id), "danger")],
        colour=LOST,
    )


def _student_lines(student: Student, sheet: Sheet) -> str:
    each = {task: sheet.only(task) for task in sheet.tasks}
    scores = (f"{icon(task)} {score(own) if own.marks else '–'}" for task, own in each.items())
    return lines(
        f"{'✅' if sheet.is_complete else '⬜'} {plain(student.name, 24)} **{score(sheet)}**",
        "-# " + " ".join(scores) if sheet.tasks[1:] else None,
    )


def _page(items: Sequence[_Item], page: int, size: int) -> Sequence[_Item]:
    """After the last page comes the first again."""
    start = page % (ceil(len(items) / size) or 1) * size
    return items[start : start + size]


def _more_button(label: str, action_id: str, page: int, count: int, size: int) -> Button | None:
    pages = ceil(count / size)
    return button(f"{label} ({page % pages + 1}/{pages})", action_id) if pages > 1 else None
