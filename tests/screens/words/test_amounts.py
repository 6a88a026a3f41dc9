"""Any payoff that the reader accepts is written truly, and in one style, in every mode."""

import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given

from bot.core.errors import UserError
from bot.core.games import parse
from bot.i18n import number, using_locale
from bot.screens.words.amounts import amount, average
from tests.features.duels.playing import on_table, pick_both
from tests.features.live.helpers import play_round, started, table_in
from tests.features.play.tables import choose, give_up
from tests.screens.tables import close_tables

LONG = 12345678901234567891


def table_with(payoff, other=1):
    return (
        f"Us \\ Them | A | B / A | ({payoff}, {payoff}) | (0, 0) / B | (0, 0) | ({other}, {other})"
    )


def random_payoff(random):
    digits = random.randrange(10 ** random.randint(1, 30))
    written = [digits, f"{digits}e{random.randint(-99, 29)}", f"{digits}/{random.randint(1, 999)}"]
    return random.choice(("", "-")) + str(random.choice([*written, f"{digits % 10**7}e-4"]))


@pytest.mark.parametrize(
    ("largest", "value", "written"),
    [
        (3, 3, "3"),
        (3, Fraction(-191, 240), "−0.796"),
        (3, Fraction(191, 12), "15.92"),
        (3, Fraction("1.0625"), "1.0625"),
        (4_700_000, 37_500_000, "37,500,000"),
        (10**9, 4_700_000, "4.7E6"),
        (10**9, -12 * 10**8, "−1.2E9"),
        (10**27, 3, "3"),
        (LONG, LONG, "≈1.235E19"),
        ("1e-9", Fraction("2.5e-8"), "2.5E−8"),
    ],
)
def test_the_table_sets_the_style(largest, value, written):
    assert amount(value, parse(table_with(largest))) == written


def test_a_whole_number_keeps_every_digit():
    assert number(10**40 + 1) == f"{10**40 + 1:,}"


@pytest.mark.parametrize(("locale", "point", "group"), [("en-GB", ".", ","), ("de", ",", ".")])
def test_every_digit_that_is_written_is_true(locale, point, group):
    random, games = Random(24), []
    while len(games) < 300:
        with suppress(UserError):
            games.append(parse(table_with(random_payoff(random), random_payoff(random))))
    for game in games:
        (first, _), (_, second) = game.row_payoffs
        values = [first, second, 20 * first, 7 * first + 13 * second, (first - second) / 7]
        with using_locale(locale):
            texts = [amount(value, game) for value in values]
        assert not ("E" in "".join(texts) and any(group in text for text in texts))
        for value, text in zip(values, texts, strict=True):
            bare = text.lstrip("≈").replace(group, "").replace(point, ".").replace("−", "-")
            places, exponent = re.fullmatch(r"-?\d+\.?(\d*)(?:E(-?\d+))?", bare).groups()
            last_digit = Fraction(10) ** (int(exponent or 0) - len(places))
            assert abs(Fraction(bare) - value) <= last_digit / 2
            if "≈" not in text and (exponent or not places):
                assert Fraction(bare) == value
            assert len(text) <= 19


async def test_a_class_is_played_to_its_end_with_huge_payoffs(world):
    table = table_with(10**27 + 1, -(10**27))
    _card, own = await started(world, [world.ann, world.bob], table=table, rounds=2)
    assert "**A** ≈1E27 / 0" in own[0].text
    await play_round(world, {world.ann: "A", world.bob: "A"})
    card = await play_round(world, {world.ann: "B", world.bob: "B"})
    assert "would have earned ≈5E26 more" in card.text
    assert "Your total: 1\n" in own[0].text
    rows = table_in(await world.admin.click(card, "Data"))
    assert [rows[0]["payoff"], rows[-1]["total"]] == [str(10**27 + 1), "1"]


async def test_a_game_has_one_style_on_its_card(world):
    card = await world.ann.run("play", table="4700000 4700000 / 0 1", opponent="nash")
    card = await choose(world.ann, card, *["R1"] * 8)
    assert "You **4,700,000**" in card.text
    assert card.alt_texts[0].startswith("You 37,600,000")


async def test_regret_is_exact_where_a_float_would_lose_it(world):
    table = f"Us \\ Them | C | D / A | {LONG} | {LONG} / B | {LONG + 1} | {LONG + 1}"
    card = await world.ann.run("play", table=table)
    card = await give_up(world.ann, await choose(world.ann, card, "A", "A", "A"))
    assert "**Regret:** 3 for ann, 0 for Learner." in card.text
    card = await on_table(world.ann, world.bob, table=table)
    await pick_both(card, world.ann, "A", world.bob, "C", 20)
    assert f"ann earned **{20 * LONG:,}**" in card.text
    assert "**Regret:** 20 for ann, " in card.text


def test_close_payoffs_are_written_in_full():
    game = parse("10000001 10000002 / 10000004 10000003")
    assert [amount(payoff, game) for payoff in game.row_payoffs[0]] == ["10,000,001", "10,000,002"]


@given(close_tables())
def test_different_payoffs_are_written_as_different_numbers(game):
    texts = [amount(payoff, game) for payoff in game.distinct_payoffs]
    read = {Fraction(text.lstrip("≈").replace(",", "").replace("−", "-")) for text in texts}
    assert len(read) == len(game.distinct_payoffs)


@pytest.mark.parametrize(
    ("value", "written"),
    [("0.8736", "0.874"), ("-1.265625", "−1.27"), ("0.5", "0.5"), ("1e-9", "≈0"), ("0", "0")],
)
def test_an_average_has_few_places(value, written):
    assert average(Fraction(value), parse("3 -1 / 0 1")) == written
