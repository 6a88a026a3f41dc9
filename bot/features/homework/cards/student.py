"""The post in the channel, and a student's private cards."""

from discord import ui

from bot.chat import links
from bot.chat.actions import Action
from bot.chat.cards import (
    LOST,
    NEUTRAL,
    WON,
    Button,
    Card,
    Picture,
    button,
    form,
    lines,
    menu,
    plain,
)
from bot.features.homework.cards.parts import heading, icon, late_note, score, task_line, title_of
from bot.features.homework.rules.questions import label
from bot.features.homework.rules.tasks import CLASS, GAME, LESSON, key_of
from bot.features.homework.service.studying import Checklist
from bot.features.homework.tables import Assignment
from bot.features.lessons.course.questions import QUIZ_LENGTH, Question
from bot.i18n import _

# Each takes the assignment's id first.
START = links.HOMEWORK
AGREE = Action[int]("homework-agree")
ASK_NUMBER = Action[int]("homework-ask-number")
NUMBER = Action[int]("homework-number")
PICK = Action[int]("homework-pick")
TASK = Action[int, str]("homework-task")
ANSWER = Action[int, int, int, str]("homework-answer")
"""The question's number, the choice, and the task."""

LONGEST_NUMBER = 32


def post_card(assignment: Assignment) -> Card:
    return Card(
        heading(assignment),
        lines(*map(task_line, assignment.tasks)),
        [button(_("Start"), START(assignment.id), "primary")],
        "-# " + _("Press **Start** again to carry on where you left off."),
    )


def closed_card() -> Card:
    return Card("-# " + _("This homework has closed."))


def notice_card(assignment: Assignment) -> Card:
    return Card(
        heading(assignment),
        _(
            "**What teachers see**\n"
            "People who manage this server will see your name, even if you use `/privacy hide`, "
            "and your student number if you give one. They will see your answers, which games "
            "you finish for homework, and what was late. Your other play is not shown here."
        ),
        [
            button(_("Continue"), AGREE(assignment.id), "primary"),
            button(_("Add student number"), ASK_NUMBER(assignment.id)),
        ],
    )


def number_form(checklist: Checklist) -> ui.Modal:
    field = ui.TextInput[ui.Modal](
        custom_id="number",
        default=checklist.student.number if checklist.student else None,
        required=False,
        max_length=LONGEST_NUMBER,
    )
    hint = _("Optional. Only teachers see it.")
    title = _("Student number")
    asked = ui.Label[ui.Modal](text=title, description=hint, component=field)
    return form(title, NUMBER(checklist.assignment.id), asked)


def checklist_card(checklist: Checklist) -> Card:
    assignment, sheet = checklist.assignment, checklist.sheet
    left = _left(checklist)
    number = checklist.student and checklist.student.number
    return Card(
        heading(assignment),
        lines(*(_line(checklist, task) for task in assignment.tasks)),
        lines(
            _("**All done. Your mark: {score}**", score=score(sheet))
            if sheet.is_complete
            else _("Your mark so far: **{score}**", score=score(sheet)),
            None if sheet.late_points is None else late_note(),
            "-# " + _("Questions that you answered before deleting your data stay closed.")
            if any(checklist.spent.values())
            else None,
        ),
        [_task_button(assignment, left[0]) if left else None],
        menu(_("Choose a task"), PICK(assignment.id), [(t, task_line(t), None) for t in left])
        if left[1:]
        else None,
        [
            None if sheet.is_complete else button(_("Refresh"), START(assignment.id)),
            button(_("Student number"), ASK_NUMBER(assignment.id)),
        ],
        "-# "
        + _("Teachers see this, with your name and student number: {number}", number=plain(number))
        if number
        else "-# " + _("Teachers see this, with your name."),
        colour=WON if sheet.is_complete else NEUTRAL,
    )


def question_card(assignment: Assignment, task: str, number: int, question: Question) -> Card:
    return Card(
        lines(f"### {title_of(task)}", _count(number) + " · " + _("Your first answer counts")),
        question.prompt,
        [
            button(choice, ANSWER(assignment.id, number, index, task), "primary")
            for index, choice in enumerate(question.choices)
        ],
        [button(_("Read the lesson"), links.LESSON(key_of(task))), _back_button(assignment)],
    )


def answer_card(
    checklist: Checklist, task: str, number: int, question: Question, picture: Picture | None
) -> Card:
    [mark] = (mark for mark in checklist.sheet.only(task).marks if mark.number == number)
    assignment, guess = checklist.assignment, label(question, mark.choice)
    has_more = checklist.next_step(task) is not None
    return Card(
        lines("### " + (_("Right!") if mark.points else _("Not quite")), _count(number)),
        question.prompt,
        _("**Answer: {answer}.** You chose {guess}.", answer=question.answer, guess=guess),
        question.working,
        picture,
        [
            button(_("Next question"), TASK(assignment.id, task), "primary") if has_more else None,
            _back_button(assignment, primary=not has_more),
        ],
        colour=WON if mark.points else LOST,
    )


def _left(checklist: Checklist) -> list[str]:
    """The tasks that they can work on now."""
    tasks = checklist.assignment.tasks
    return [task for task in tasks if task != CLASS and checklist.next_step(task) is not None]


def _line(checklist: Checklist, task: str) -> str:
    own = checklist.sheet.only(task)
    if own.is_complete:
        note = score(own)
    elif task.startswith(GAME):
        note = _("Start it from here, play to the end, then press **Refresh**.")
    elif task == CLASS:
        note = _("A class counts once it ends, if its **Join** card mentions homework.")
    else:
        note = _("{number} of {count} answered", number=len(own.marks), count=QUIZ_LENGTH)
    return lines(f"{'✅' if own.is_complete else '⬜'} {title_of(task)}", f"-# {icon(task)} {note}")


def _task_button(assignment: Assignment, task: str) -> Button:
    if task.startswith(LESSON):
        words = _("Questions: {lesson}", lesson=title_of(task))
    else:
        words = _("Play: {game}", game=title_of(task))
    return button(words[:80], TASK(assignment.id, task), "primary")


def _count(number: int) -> str:
    return "-# " + _("Question {number} of {count}", number=number + 1, count=QUIZ_LENGTH)


def _back_button(assignment: Assignment, primary: bool = False) -> Button:
    return button(_("Checklist"), START(assignment.id), "primary" if primary else "secondary")
