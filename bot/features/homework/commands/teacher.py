"""`/homework` and a teacher's buttons. Each checks for Manage Server, since roles can change."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen, submitted
from bot.chat.audience import note_language
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.chat.permissions import check_admitted, managed_server, why_cannot_post
from bot.core.errors import UserError
from bot.core.invisible import single_spaced
from bot.features.homework.cards import teacher as cards
from bot.features.homework.cards.parts import LONGEST_TITLE, title_of
from bot.features.homework.rules import questions
from bot.features.homework.rules.due import parse_due
from bot.features.homework.rules.tasks import CLASS, GAME, LESSON, Sheet, key_of
from bot.features.homework.service import marks, teaching
from bot.features.homework.tables import Assignment
from bot.features.lessons.course.search import search
from bot.i18n import N_, _, refusal
from bot.screens import playable, preset_options
from bot.services import outbox
from bot.services.csv_files import csv_files

BUTTONS = Buttons()

_MOST_SUGGESTIONS = 25
_EXAMPLES = 3
# Generating a question again takes up to 5 ms.
_MOST_MISSES_READ = 100


@app_commands.command(description=N_("Set homework that marks itself, and see the marks"))
@app_commands.default_permissions(manage_guild=True)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.describe(
    lesson=N_("A lesson to set; you can add more from a menu"),
    game=N_("A game to set; you can add more from a menu"),
)
async def homework(interaction: Interaction, lesson: str = "", game: str = "") -> None:
    managed_server(interaction)
    tasks = [LESSON + _topic(lesson)] if lesson else []
    tasks += [GAME + preset_options.chosen_key(game, playable.TITLES)] if game else []
    if tasks:
        await replies.send(interaction, cards.draft_card(await _new_draft(interaction, tasks)))
    else:
        await replies.send(interaction, cards.course_card(await _course(interaction)))


@homework.autocomplete("lesson")
async def _suggest_lessons(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = (each.lesson for each in search(typed)[:_MOST_SUGGESTIONS])
    return [app_commands.Choice(name=_(lesson.title), value=lesson.topic) for lesson in found]


@homework.autocomplete("game")
async def _suggest_games(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return preset_options.suggestions(typed, playable.TITLES)


@BUTTONS.on(cards.COURSE)
async def _on_course(interaction: Interaction, page: int) -> None:
    await replies.edit(interaction, cards.course_card(await _course(interaction), page))


@BUTTONS.on(cards.NEW)
async def _on_new(interaction: Interaction) -> None:
    await replies.edit(interaction, cards.draft_card(await _new_draft(interaction, [])))


@BUTTONS.on(cards.DRAFT)
async def _on_draft(interaction: Interaction, draft_id: int, lessons: int, games: int) -> None:
    await _show_draft(interaction, await _assignment(interaction, draft_id), lessons, games)


@BUTTONS.on(cards.CHOOSE)
async def _on_choose(
    interaction: Interaction, draft_id: int, lessons: int, games: int, kind: str
) -> None:
    ctx, guild_id = interaction.client.ctx, managed_server(interaction)
    offered = cards.offered(kind, lessons if kind == LESSON else games)
    draft = await teaching.choose(ctx, guild_id, draft_id, offered, chosen(interaction))
    await _show_draft(interaction, draft, lessons, games)


@BUTTONS.on(cards.ATTEND)
async def _on_attend(
    interaction: Interaction, draft_id: int, lessons: int, games: int, wanted: bool
) -> None:
    ctx, guild_id = interaction.client.ctx, managed_server(interaction)
    draft = await teaching.choose(ctx, guild_id, draft_id, [CLASS], [CLASS] if wanted else [])
    await _show_draft(interaction, draft, lessons, games)


@BUTTONS.on(cards.ASK_DUE)
async def _on_ask_due(interaction: Interaction, assignment_id: int) -> None:
    await replies.ask(interaction, cards.due_form(await _assignment(interaction, assignment_id)))


@BUTTONS.on(cards.SAVE)
async def _on_save(interaction: Interaction, assignment_id: int) -> None:
    ctx, typed = interaction.client.ctx, submitted(interaction)
    assignment = await _assignment(interaction, assignment_id)
    title = single_spaced(typed.get("title", ""))
    title = (title or ", ".join(map(title_of, assignment.tasks)))[:LONGEST_TITLE]
    try:
        due_at, zone = assignment.due_at, typed.get("zone", "")
        # A due time that is left alone is kept, even if it has passed.
        if not due_at or (typed["due"], zone) != (cards.due_field(assignment), assignment.zone):
            due_at, zone = parse_due(typed["due"], zone, ctx.now())
        if not assignment.postings:
            await _check_channel(interaction)
        await teaching.save(ctx, assignment, interaction.channel_id or 0, title, due_at, zone)
    except UserError as error:
        await teaching.keep_typed(ctx, assignment, typed)
        await replies.edit(interaction, cards.refused_card(assignment, refusal(error)))
    else:
        news = _("Changed. Every mark is kept.") if assignment.postings else _("Posted here.")
        await _show_results(interaction, assignment_id, news=news)


@BUTTONS.on(cards.OPEN)
async def _on_open(interaction: Interaction) -> None:
    await _show_results(interaction, int(chosen(interaction)[0]))


@BUTTONS.on(cards.RESULTS)
async def _on_results(interaction: Interaction, assignment_id: int, page: int) -> None:
    await _show_results(interaction, assignment_id, page)


@BUTTONS.on(cards.MISSED)
async def _on_missed(interaction: Interaction, assignment_id: int) -> None:
    results = await marks.results(
        interaction.client.ctx, managed_server(interaction), assignment_id
    )
    assignment = results.assignment
    answers = [(who.player_id, mark) for who, sheet in results.sheets for mark in sheet.marks]
    everyone = Sheet(assignment.tasks, [mark for _who, mark in answers])
    lessons = [own for own in map(everyone.only, assignment.tasks) if own.points < len(own.marks)]
    lessons.sort(key=lambda own: own.points / len(own.marks))
    examples = []
    for [task] in (lesson.tasks for lesson in lessons[:_EXAMPLES]):
        misses = [
            (who, m.number, m.choice) for who, m in answers if m.task == task and not m.points
        ]
        wanted = key_of(task), assignment.salt, misses[:_MOST_MISSES_READ]
        examples.append(await compute(interaction, questions.most_missed, *wanted))
    await replies.edit(interaction, cards.missed_card(assignment, lessons, examples))


@BUTTONS.on(cards.POST)
async def _on_post(interaction: Interaction, assignment_id: int, postings: int) -> None:
    ctx, guild_id = interaction.client.ctx, managed_server(interaction)
    await _check_channel(interaction)
    await teaching.post_again(ctx, guild_id, assignment_id, interaction.channel_id or 0, postings)
    await _show_results(interaction, assignment_id, news=_("Posted here."))


@BUTTONS.on(cards.GRADEBOOK)
async def _on_gradebook(interaction: Interaction) -> None:
    header, rows = await marks.gradebook(interaction.client.ctx, managed_server(interaction))
    files = await compute(interaction, csv_files, "gradebook.csv", header, rows)
    await replies.send(interaction, cards.gradebook_card(files))


@BUTTONS.on(cards.DELETE)
async def _on_delete(interaction: Interaction, assignment_id: int, confirmed: bool) -> None:
    if confirmed:
        await teaching.remove(interaction.client.ctx, managed_server(interaction), assignment_id)
        await _on_course(interaction, 0)
    else:
        card = cards.delete_card(await _assignment(interaction, assignment_id))
        await replies.edit(interaction, card)


@BUTTONS.on(cards.CLOSE)
async def _on_close(interaction: Interaction, latest_id: int) -> None:
    course = await _course(interaction)
    if course and course[-1].id != latest_id:
        await replies.edit(interaction, cards.close_card(course[-1]))
    else:
        await teaching.close_course(interaction.client.ctx, managed_server(interaction))
        await _on_course(interaction, 0)


def _topic(typed: str) -> str:
    found = search(typed) if typed.strip() else []
    if not found or not found[0].covered:
        raise UserError(_("I have no such lesson. Pick one from the list as you type."))
    return found[0].lesson.topic


async def _new_draft(interaction: Interaction, tasks: list[str]) -> Assignment:
    guild_id = managed_server(interaction)
    await _check_channel(interaction)
    return await teaching.draft(interaction.client.ctx, guild_id, tasks)


async def _check_channel(interaction: Interaction) -> None:
    await check_admitted(interaction)
    if reason := await why_cannot_post(interaction, interaction.channel_id or 0):
        raise UserError(_("I can't post homework in this channel. {reason}", reason=reason))
    await note_language(interaction)


async def _course(interaction: Interaction) -> list[Assignment]:
    return await teaching.course(interaction.client.ctx, managed_server(interaction))


async def _assignment(interaction: Interaction, assignment_id: int) -> Assignment:
    return await teaching.get(interaction.client.ctx, managed_server(interaction), assignment_id)


async def _show_draft(
    interaction: Interaction, draft: Assignment, lessons: int, games: int
) -> None:
    if draft.postings:
        await _show_results(interaction, draft.id)
    else:
        await replies.edit(interaction, cards.draft_card(draft, lessons, games))


async def _show_results(
    interaction: Interaction, assignment_id: int, page: int = 0, news: str | None = None
) -> None:
    ctx = interaction.client.ctx
    results = await marks.results(ctx, managed_server(interaction), assignment_id)
    posts = await outbox.known_messages(ctx, outbox.Subject(teaching.FEATURE, assignment_id))
    await replies.edit(interaction, cards.results_card(results, page, bool(posts), news))
