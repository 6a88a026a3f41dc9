"""A student's buttons. Each reads what is stored, so an old card can change no mark."""

from bot.chat import replies
from bot.chat.actions import Buttons, chosen, press, submitted
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw
from bot.chat.links import PLAY_HOMEWORK
from bot.core.invisible import single_spaced
from bot.features.homework.cards import student as cards
from bot.features.homework.cards.parts import TITLES
from bot.features.homework.rules import questions
from bot.features.homework.rules.tasks import GAME, LESSON, key_of
from bot.features.homework.service import studying
from bot.features.homework.service.studying import Checklist
from bot.features.lessons.course.lesson import require
from bot.features.lessons.course.questions import QUIZ_LENGTH, Question
from bot.screens import playable

BUTTONS = Buttons()


@BUTTONS.on(cards.START)
async def _on_start(interaction: Interaction, assignment_id: int) -> None:
    checklist = await _checklist(interaction, assignment_id)
    if checklist.student and checklist.student.name != interaction.user.display_name:
        checklist = await _enrol(interaction, assignment_id)
    await _show(interaction, checklist)


@BUTTONS.on(cards.AGREE)
async def _on_agree(interaction: Interaction, assignment_id: int) -> None:
    await _show(interaction, await _enrol(interaction, assignment_id))


@BUTTONS.on(cards.ASK_NUMBER)
async def _on_ask_number(interaction: Interaction, assignment_id: int) -> None:
    await replies.ask(interaction, cards.number_form(await _checklist(interaction, assignment_id)))


@BUTTONS.on(cards.NUMBER)
async def _on_number(interaction: Interaction, assignment_id: int) -> None:
    number = single_spaced(submitted(interaction).get("number", ""))
    await _show(interaction, await _enrol(interaction, assignment_id, number))


@BUTTONS.on(cards.PICK)
async def _on_pick(interaction: Interaction, assignment_id: int) -> None:
    await _on_task(interaction, assignment_id, chosen(interaction)[0])


@BUTTONS.on(cards.TASK)
async def _on_task(interaction: Interaction, assignment_id: int, task: str) -> None:
    checklist = await _checklist(interaction, assignment_id, task)
    assignment, number = checklist.assignment, checklist.next_step(task)
    if number is None or not checklist.student:
        await _show(interaction, checklist)
    elif task.startswith(GAME):
        game = await compute(interaction, playable.game_for, key_of(task))
        ctx, player_id = interaction.client.ctx, interaction.user.id
        await studying.record(ctx, assignment, player_id, task, number, game_key=game.key)
        await press(interaction, PLAY_HOMEWORK(key_of(task), 0, False))
    else:
        question = await _question(interaction, checklist, task, number)
        await replies.edit(interaction, cards.question_card(assignment, task, number, question))


@BUTTONS.on(cards.ANSWER)
async def _on_answer(
    interaction: Interaction, assignment_id: int, number: int, choice: int, task: str
) -> None:
    checklist = await _checklist(interaction, assignment_id, task)
    question = await _question(interaction, checklist, task, number)
    require(0 <= choice < len(question.choices))
    ctx, player_id = interaction.client.ctx, interaction.user.id
    answer = {"choice": choice, "points": int(choice == question.right_choice)}
    checklist = await studying.record(ctx, checklist.assignment, player_id, task, number, **answer)
    if all(mark.number != number for mark in checklist.sheet.only(task).marks):
        await _show(interaction, checklist)
        return
    figure = question.figure
    picture = await draw(interaction, figure.alt_text, figure.draw) if figure else None
    await replies.edit(interaction, cards.answer_card(checklist, task, number, question, picture))


async def _question(
    interaction: Interaction, checklist: Checklist, task: str, number: int
) -> Question:
    require(task.startswith(LESSON) and 0 <= number < QUIZ_LENGTH)
    salt, player_id = checklist.assignment.salt, interaction.user.id
    return await compute(interaction, questions.question, key_of(task), salt, player_id, number)


async def _checklist(interaction: Interaction, assignment_id: int, task: str = "") -> Checklist:
    ctx, guild_id = interaction.client.ctx, interaction.guild_id or 0
    checklist = await studying.checklist(ctx, guild_id, assignment_id, interaction.user.id)
    require(not task or (task in checklist.assignment.tasks and task in TITLES))
    return checklist


async def _enrol(
    interaction: Interaction, assignment_id: int, number: str | None = None
) -> Checklist:
    ctx, guild_id, user = interaction.client.ctx, interaction.guild_id or 0, interaction.user
    return await studying.enrol(ctx, guild_id, assignment_id, user.id, user.display_name, number)


async def _show(interaction: Interaction, checklist: Checklist) -> None:
    if checklist.student:
        await replies.edit_if_private(interaction, cards.checklist_card(checklist))
    else:
        await replies.edit_if_private(interaction, cards.notice_card(checklist.assignment))
