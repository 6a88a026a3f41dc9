"""`/explain`: opening a lesson, and moving about in it."""

import re

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen, hand_over
from bot.chat.audience import claim_share
from bot.chat.cards import Card, Picture, plain
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute, draw, require_room
from bot.chat.links import LESSON, LESSON_ON_GAME, SOLVE_TABLE, SOLVE_TREE, START_TABLE, START_TREE
from bot.core.games.matrix_game import ROW
from bot.core.games.parsed_table import ParsedTable
from bot.features.lessons import service
from bot.features.lessons.cards import lesson as cards
from bot.features.lessons.cards import menus, navigation
from bot.features.lessons.cards.navigation import Bookmark, View
from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import CHAPTERS, LESSONS
from bot.features.lessons.course.lesson import Example, State, Visit, require
from bot.features.lessons.course.questions import QUIZ_LENGTH
from bot.features.lessons.course.search import search
from bot.features.lessons.pictures.formula import in_plain_text
from bot.i18n import N_, _
from bot.screens.figure import Figure

BUTTONS = Buttons()

_MOST_SUGGESTIONS = 25
_SEEDS = range(1, 10**6)
_STATE = re.compile(r"(-?[0-9]+(\.-?[0-9]+)*)?")


@app_commands.command(description=N_("Learn game theory"))
@app_commands.describe(topic=N_("What to learn about; leave it out for the list"))
async def explain(interaction: Interaction, topic: str = "") -> None:
    if not topic.strip() or not (found := search(topic)):
        card = menus.menu_card(await _ticked(interaction), unknown=topic.strip())
    elif found[0].covered:
        card = await _opening_card(interaction, Bookmark.start_of(found[0].lesson))
    else:
        card = menus.nearest_card(topic, found[0].lesson)
    await replies.send(interaction, card)


@explain.autocomplete("topic")
async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(
            name=_(lesson.title)
            if covered
            else _("Not covered. Nearest: {lesson}", lesson=_(lesson.title)),
            value=lesson.topic,
        )
        for lesson, covered in search(typed)[:_MOST_SUGGESTIONS]
    ]


@BUTTONS.on(LESSON)
async def _on_lesson(interaction: Interaction, topic: str) -> None:
    if topic:
        card = await _opening_card(interaction, _bookmark(topic))
    else:
        card = menus.menu_card(await _ticked(interaction))
    await replies.send(interaction, card)


@BUTTONS.on(LESSON_ON_GAME)
async def _on_lesson_on_game(interaction: Interaction, game_id: int, topic: str) -> None:
    card = await _opening_card(interaction, _bookmark(topic, game_id=game_id))
    await replies.send(interaction, card)


@BUTTONS.on(navigation.MENU)
async def _on_menu(interaction: Interaction) -> None:
    await replies.edit_if_private(interaction, menus.menu_card(await _ticked(interaction)))


@BUTTONS.on(navigation.PICK)
async def _on_pick(interaction: Interaction) -> None:
    [picked] = chosen(interaction)
    if picked in CHAPTERS:
        card = menus.chapter_card(CHAPTERS[picked], await _ticked(interaction))
    else:
        card = await _opening_card(interaction, _bookmark(picked))
    await replies.edit_if_private(interaction, card)


@BUTTONS.on(navigation.AT)
async def _on_at(
    interaction: Interaction, game_id: int, view: str, topic: str, setting: int, dots: str
) -> None:
    require(bool(_STATE.fullmatch(dots)))
    bookmark = _bookmark(topic, setting, game_id)
    state = tuple(map(int, dots.split("."))) if dots else ()
    match view:
        case View.OPENING:
            card = await _opening_card(interaction, bookmark, state)
        case View.PAGE:
            card = await _page_card(interaction, bookmark)
        case View.FORMULA:
            card = await _formula_card(interaction, bookmark, *state[:1])
        case View.QUIZ:
            card = await _quiz_card(interaction, bookmark, *state[:3])
        case _:
            require(view == View.MORE)
            card = cards.more_card(bookmark)
    await replies.edit_if_private(interaction, card)


@BUTTONS.on(navigation.SHARE)
async def _on_share(interaction: Interaction, topic: str, setting: int) -> None:
    bookmark = _bookmark(topic, setting)
    await claim_share(interaction)
    await replies.send(interaction, await _page_card(interaction, bookmark, True), private=False)


@BUTTONS.on(navigation.PLAY_ITS_TABLE)
async def _on_play(interaction: Interaction, topic: str, setting: int) -> None:
    bookmark = _bookmark(topic, setting)
    if bookmark.lesson.tree:
        tree = await compute(interaction, pages.tree, topic, setting)
        await hand_over(interaction, START_TREE(ROW, "", 0), tree)
    else:
        await hand_over(interaction, START_TABLE(ROW, "", 0), await _table(interaction, bookmark))


@BUTTONS.on(navigation.SOLVE_ITS_TABLE)
async def _on_solve(interaction: Interaction, topic: str, setting: int) -> None:
    bookmark = _bookmark(topic, setting)
    if bookmark.lesson.tree:
        tree = await compute(interaction, pages.tree, topic, setting)
        await hand_over(interaction, SOLVE_TREE(), tree)
    else:
        await hand_over(interaction, SOLVE_TABLE(), await _table(interaction, bookmark))


async def _table(interaction: Interaction, bookmark: Bookmark) -> ParsedTable:
    require(bookmark.lesson.table is not None)
    return await compute(interaction, pages.table, bookmark.lesson.topic, bookmark.setting)


async def _opening_card(interaction: Interaction, bookmark: Bookmark, state: State = ()) -> Card:
    visit, source = await _visit(interaction, bookmark)
    luck = interaction.client.ctx.random.getrandbits(64)
    scene = await compute(interaction, pages.scene, bookmark.lesson.topic, visit, state, luck)
    return cards.opening_card(bookmark, scene, await _picture(interaction, scene.figure), source)


async def _page_card(interaction: Interaction, bookmark: Bookmark, shared: bool = False) -> Card:
    visit, source = await _visit(interaction, bookmark, shared)
    wanted = bookmark.lesson.topic, bookmark.setting, visit.rounds, visit.example
    page = await compute(interaction, pages.page, *wanted)
    picture = await draw(interaction, page.figure.alt_text, pages.picture, *wanted)
    sharer = plain(interaction.user.display_name) if shared else None
    return cards.page_card(bookmark, page.caption, picture, source, sharer)


async def _formula_card(interaction: Interaction, bookmark: Bookmark, step: int = 0) -> Card:
    formulas = await compute(interaction, pages.formulas, bookmark.lesson.topic)
    require(0 <= step < len(formulas))
    maths = formulas[step].lines
    picture = await draw(interaction, in_plain_text(maths), pages.formula_picture, maths)
    return cards.formula_card(bookmark, formulas, step, picture)


async def _quiz_card(
    interaction: Interaction, bookmark: Bookmark, seed: int = 0, choice: int = 0, streak: int = 0
) -> Card:
    ctx, topic = interaction.client.ctx, bookmark.lesson.topic
    require(0 <= seed < 2 * _SEEDS.stop and 0 <= streak < QUIZ_LENGTH)
    if not seed:
        seed = ctx.random.choice(_SEEDS)
        if streak == QUIZ_LENGTH - 1:
            # Pressing the same button every time must never earn the tick.
            seed = await compute(interaction, pages.seed_avoiding, topic, seed, choice)
        question = await compute(interaction, pages.question, topic, seed)
        return cards.question_card(bookmark, seed, question, streak)
    question = await compute(interaction, pages.question, topic, seed)
    require(0 <= choice < len(question.choices))
    streak = streak + 1 if choice == question.right_choice else 0
    if streak == QUIZ_LENGTH:
        await service.tick(ctx, interaction.user.id, topic)
    picture = await _picture(interaction, question.figure)
    return cards.answer_card(bookmark, question, choice, streak, picture)


async def _visit(
    interaction: Interaction, bookmark: Bookmark, shared: bool = False
) -> tuple[Visit, str]:
    """The game that the lesson uses as its example, and a line that tells the reader which."""
    sample = Visit(bookmark.setting, (), Example.SAMPLE)
    if not bookmark.lesson.uses_last_game:
        return sample, ""
    # Everyone sees a shared page, and the sharer's last game may have been private.
    if shared:
        return sample, _(Example.SAMPLE.value)
    require_room(interaction)
    ctx, reader_id, game_id = interaction.client.ctx, interaction.user.id, bookmark.game_id
    if game_id and (
        match := await service.chosen_game(ctx, reader_id, interaction.guild_id, game_id)
    ):
        example = Example.YOURS if match.player_id == reader_id else Example.THEIRS
        return Visit(bookmark.setting, match.rounds, example), _(example.value)
    rounds = await service.last_rounds(ctx, reader_id)
    visit = Visit(bookmark.setting, rounds, Example.LAST) if rounds else sample
    notice = [_("The game that you came from is private or gone.")] if game_id else []
    return visit, " ".join([*notice, _(visit.example.value)])


async def _picture(interaction: Interaction, figure: Figure | None) -> Picture | None:
    return await draw(interaction, figure.alt_text, figure.draw) if figure else None


async def _ticked(interaction: Interaction) -> list[str]:
    return await service.ticked(interaction.client.ctx, interaction.user.id)


def _bookmark(topic: str, setting: int | None = None, game_id: int = 0) -> Bookmark:
    require(topic in LESSONS)
    bookmark = Bookmark.start_of(LESSONS[topic], game_id).with_setting(setting)
    require(bookmark.setting in bookmark.lesson.knob.settings)
    return bookmark


FEATURE = Feature(commands=(explain,), buttons=BUTTONS, store=service.STORE)
