"""`/explain`: opening a lesson, and moving about in it."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share
from bot.chat.cards import Card, lines, plain
from bot.chat.feature import Feature
from bot.chat.heavy import compute, draw
from bot.chat.interaction import Interaction
from bot.chat.links import ABOUT_GAME, LESSON
from bot.core.engine import Round
from bot.core.errors import UserError
from bot.features.lessons import cards
from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.lesson import Example, Lesson, Question
from bot.features.lessons.course.search import search
from bot.features.lessons.pictures.formula import in_plain_text
from bot.features.lessons.service import chosen_game, last_rounds
from bot.i18n import N_, _

BUTTONS = Buttons()

_MOST_SUGGESTIONS = 25


@app_commands.command(description="Learn game theory")
@app_commands.describe(topic="What to learn about; leave it out for the list")
async def explain(interaction: Interaction, topic: str = "") -> None:
    if not topic.strip():
        card = cards.menu_card()
    elif found := search(topic):
        card = await _page_card(interaction, found[0])
    else:
        card = cards.menu_card(unknown=topic)
    await replies.send(interaction, card)


@explain.autocomplete("topic")
async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = search(typed)[:_MOST_SUGGESTIONS]
    return [app_commands.Choice(name=lesson.title, value=lesson.topic) for lesson in found]


@BUTTONS.on(LESSON)
async def _on_lesson(interaction: Interaction, topic: str) -> None:
    card = await _page_card(interaction, _lesson(topic)) if topic else cards.menu_card()
    await replies.send(interaction, card)


@BUTTONS.on(ABOUT_GAME)
async def _on_about_game(interaction: Interaction, match_id: int, action_id: str) -> None:
    interaction.extras["lesson_game"] = match_id
    handler, arguments = BUTTONS.parse(action_id)
    await handler(interaction, *arguments)


@BUTTONS.on(cards.MENU)
async def _on_menu(interaction: Interaction) -> None:
    await _show(interaction, cards.menu_card())


@BUTTONS.on(cards.PICK)
async def _on_pick(interaction: Interaction) -> None:
    await _show(interaction, await _page_card(interaction, _lesson(chosen(interaction)[0])))


@BUTTONS.on(cards.PAGE)
async def _on_page(interaction: Interaction, topic: str, setting: int) -> None:
    await _show(interaction, await _page_card(interaction, _lesson(topic), setting))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, topic: str, setting: int) -> None:
    lesson = _lesson(topic)
    await claim_share(interaction)
    card = await _page_card(interaction, lesson, setting, shared=True)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(cards.FORMULA)
async def _on_formula(interaction: Interaction, topic: str, step: int) -> None:
    lesson = _lesson(topic)
    formulas = await compute(interaction, pages.formulas, topic)
    _require(0 <= step < len(formulas))
    maths = formulas[step].lines
    picture = await draw(interaction, in_plain_text(maths), pages.formula_picture, maths)
    card = cards.formula_card(lesson, formulas, step, picture, _game_id(interaction))
    await _show(interaction, card)


@BUTTONS.on(cards.ASK)
async def _on_ask(interaction: Interaction, topic: str, seed: int) -> None:
    lesson = _lesson(topic)
    question = await _question(interaction, lesson, seed)
    await _show(interaction, cards.question_card(lesson, seed, question, _game_id(interaction)))


@BUTTONS.on(cards.GUESS)
async def _on_guess(interaction: Interaction, topic: str, seed: int, choice: int) -> None:
    lesson = _lesson(topic)
    question = await _question(interaction, lesson, seed)
    _require(0 <= choice < len(question.choices))
    figure = question.figure
    picture = await draw(interaction, figure.alt_text, figure.draw) if figure else None
    guess = question.choices[choice]
    card = cards.answer_card(lesson, seed, question, guess, picture, _game_id(interaction))
    await _show(interaction, card)


async def _page_card(
    interaction: Interaction, lesson: Lesson, setting: int | None = None, *, shared: bool = False
) -> Card:
    if setting is None:
        setting = lesson.knob.start
    _require(setting in lesson.knob.labels)
    # A shared page speaks to everyone, and the sharer's last game may have been private.
    personal, game_id = lesson.uses_last_game and not shared, _game_id(interaction)
    rounds, example = await _example(interaction) if personal else ((), Example.SAMPLE)
    missing = personal and game_id is not None and example in (Example.LAST, Example.SAMPLE)
    page = await compute(interaction, pages.page, lesson.topic, setting, rounds, example)
    alt_text = page.figure.alt_text
    notice = "-# " + _("The game that you came from is private or gone.")
    return cards.page_card(
        lesson,
        setting,
        lines(notice if missing else None, page.caption),
        await draw(interaction, alt_text, pages.picture, lesson.topic, setting, rounds, example),
        seed=interaction.client.ctx.random.choice(cards.SEEDS),
        game_id=game_id,
        shared_by=plain(interaction.user.display_name) if shared else None,
    )


def _game_id(interaction: Interaction) -> int | None:
    """The game that the lesson was opened from, if any."""
    return interaction.extras.get("lesson_game")


async def _example(interaction: Interaction) -> tuple[tuple[Round, ...], Example]:
    ctx, reader_id, game_id = interaction.client.ctx, interaction.user.id, _game_id(interaction)
    if game_id and (match := await chosen_game(ctx, reader_id, interaction.guild_id, game_id)):
        return match.rounds, Example.YOURS if match.player_id == reader_id else Example.THEIRS
    rounds = await last_rounds(ctx, reader_id)
    return rounds, Example.LAST if rounds else Example.SAMPLE


async def _question(interaction: Interaction, lesson: Lesson, seed: int) -> Question:
    _require(seed == 0 or (lesson.practice is not None and seed in cards.SEEDS))
    return await compute(interaction, pages.question, lesson.topic, seed)


async def _show(interaction: Interaction, card: Card) -> None:
    """Turn the page of a private lesson, but leave a shared one as it is for everyone else."""
    answer = replies.edit if replies.clicked_privately(interaction) else replies.send
    await answer(interaction, card)


def _lesson(topic: str) -> Lesson:
    _require(topic in LESSONS)
    return LESSONS[topic]


def _require(exists: bool) -> None:
    if not exists:
        raise UserError(
            N_("I can't find that part of the course. Run `/explain` for the list of lessons.")
        )


FEATURE = Feature(commands=(explain,), buttons=BUTTONS)
