"""Play and Solve it open the table that a lesson's page shows, at every setting."""

import re
from fractions import Fraction

import pytest

from bot.core.games import equilibria, parse
from bot.core.games.matrix_game import ROW
from bot.core.games.replies import expected_payoffs
from bot.features.lessons.cards.lesson import more_card
from bot.features.lessons.cards.navigation import Bookmark
from bot.features.lessons.course import openings, pages
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.notation import each_with, shares
from bot.i18n import percent, signed, using_locale
from bot.screens.words.presets import in_language, tree_in_language
from tests.features.lessons.reading import read

SETTINGS = [
    (topic, setting)
    for topic, lesson in LESSONS.items()
    for setting in lesson.knob.settings
    if lesson.table
]


def facts(topic, setting, game):
    """What the page must say, if it is about `game`."""
    mix, _other = mixes = equilibria(game)[-1]
    value = expected_payoffs(game, mixes)[ROW]
    match topic:
        case "penalty-kicks":
            return [*shares(mix), f"scores {percent(float(value), 1)}"]
        case "game-balance":
            return map(each_with, zip(game.row_names), zip(shares(mix)))
        case "fictitious-play":
            return ["equilibrium: {}, {} and {}.".format(*mix)]
        case "coordination":
            return [f"favourite {mix[0]} of the time, and averages only {value}."]
        case "minimax":
            p = Fraction(setting, 100)
            worst = min(p * a + (1 - p) * b for a, b in zip(*game.row_payoffs, strict=True))
            return [f"at least {signed(float(worst), 1)}."]
        case "zero-sum":
            total = game.constant_sum
            return ["**not** zero-sum" if total is None else f"adds up to {total}:"]
        case "reasoning-about-others":
            return [f"Level 1 {game.row_names[1]}"]
        case "public-goods":
            return [f"All give {game.row_payoffs[-1][-1]}", f"gives {game.row_payoffs[0][0]}"]
        case "auctions":
            # In a table of shares of the value, the equilibrium is the page's bid for 60.
            share = (Fraction(1, 2), 1, Fraction(3, 4))[setting]
            assert any(
                each[ROW][game.row_names.index(f"Bid {percent(share)}")] == 1
                for each in equilibria(game)
            )
            return [f"**{60 * share}**"] if setting < 2 else []
        case "evolution":
            hawks = max(row[0] for row, column in equilibria(game) if row == column)
            return [f"**{hawks}**" if hawks < 1 else "take over"]
        case "correlated":
            # Its knob changes the light, and not the table that the opening shows.
            return []
    return [openings.table_figure(game).alt_text]


@pytest.mark.parametrize(("topic", "setting"), SETTINGS)
def test_the_table_is_the_one_that_the_page_describes(topic, setting):
    page, game = pages.page(topic, setting, ()), pages.table(topic, setting).game
    said = f"{page.caption} {page.figure.alt_text}"
    assert [fact for fact in facts(topic, setting, game) if fact not in said] == []
    rows = [
        part for part in more_card(Bookmark(LESSONS[topic], setting)).parts if type(part) is list
    ]
    ids = {each.label: each.custom_id for row in rows for each in row if each}
    if not LESSONS[topic].preset(setting):
        assert ids["Play"] == f"explain-play:{topic}:{setting}"
    assert ids["Solve it"] == f"explain-solve:{topic}:{setting}"


@pytest.mark.parametrize(("topic", "setting"), SETTINGS)
def test_its_text_is_the_same_table_in_the_readers_language(topic, setting):
    with using_locale("de"):
        table = pages.table(topic, setting)
        assert parse(table.text) == in_language(table.game)
    assert parse(table.text).title != pages.table(topic, setting).game.title


async def more(person, topic, setting):
    return await person.click(await person.click(await read(person, topic), setting), "More")


async def test_solve_it_agrees_with_the_penalty_lesson_and_leaves_it_open(world):
    card = await more(world.ann, "penalty-kicks", "Good")
    answer = await world.ann.click(card, "Solve it")
    assert answer.id != card.id
    shots = re.findall(r"\(([\d.]+)%\)", answer.text.partition("**Keeper**")[0])
    assert [round(float(each)) for each in shots] == [31, 19, 50]
    assert "0.816" in answer.text
    assert "0.816" in (await world.ann.click(answer, "Share")).text


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pt_BR"])
def test_a_lessons_tree_reaches_the_solver_unchanged(language):
    with using_locale(language):
        for topic, lesson in LESSONS.items():
            for setting in lesson.knob.settings if lesson.tree else ():
                assert tree_in_language(pages.tree(topic, setting).tree) == lesson.tree(setting)
        assert pages.tree("bluffing", 1).preset == "stripped-down-poker"


async def test_solve_it_opens_the_tree_of_the_chosen_setting(world):
    answer = await world.ann.click(await more(world.ann, "bluffing", "4"), "Solve it")
    assert "Call (1/3)" in answer.text


@pytest.mark.parametrize(
    ("topic", "setting", "move"),
    [
        ("credible-threats", "2", "Move in"),
        ("bargaining", "60", "Offer 70"),
        ("bluffing", "4", "Bet"),
        ("signalling", "Partial", "Beer"),
        ("regret-to-poker", "1", "Bet"),
    ],
)
async def test_play_starts_a_lessons_tree(world, topic, setting, move):
    game = await world.ann.click(await more(world.ann, topic, setting), "Play")
    assert "2 of 20" in (await world.ann.click(game, move)).text


@pytest.mark.parametrize("topic", ["bluffing", "regret-to-poker"])
async def test_watch_it_shows_two_poker_learners(world, topic):
    shown = await world.ann.click(
        await more(world.ann, topic, LESSONS[topic].knob.label(LESSONS[topic].knob.settings[-1])),
        "Watch it",
    )
    assert LESSONS[topic].tree(1).title in shown.text
    assert shown.files


async def started(person, topic, setting):
    """The card of the game that a lesson's Play starts, in place of any open one."""
    knob = LESSONS[topic].knob
    card = await read(person, topic)
    if setting != knob.start:
        card = await person.click(card, knob.label(setting))
    card = await person.click(await person.click(card, "More"), "Play")
    return await person.click(card, "Switch") if "Switch" in card.buttons else card


async def test_play_starts_the_group_game_on_the_page(world):
    for topic, setting, words in (
        ("reasoning-about-others", 2, "2/3 of the average"),
        ("public-goods", 50, "multiplied by 5"),
        ("public-goods", 12, "multiplied by 1.2"),
        ("oligopoly", 0, "Cournot"),
        ("oligopoly", 2, "Stackelberg"),
        ("oligopoly", 3, "Bertrand"),
        ("auctions", 0, "First-price"),
        ("auctions", 1, "Second-price"),
        ("auctions", 2, "Common-value"),
    ):
        assert words in (await started(world.ann, topic, setting)).text


async def test_play_starts_the_table_of_the_chosen_setting(world):
    card = await more(world.ann, "dominance", "80%")
    game = await world.ann.click(card, "Play")
    assert "Run: (0.8; 0.2) (0.85; 0.15)" in game.alt_texts[0]
    # It is still played as a sport, with a roll for each round.
    assert "Odds 8" in (await world.ann.click(game, "Run")).text
