import io
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from bot.core.engine import play_hand
from bot.core.groups.catalog import GROUP_GAMES, loads
from bot.core.groups.results import moves_in
from bot.features.lessons.course.catalog import LESSONS
from bot.i18n import languages, using_locale
from bot.screens.groups.games import group_screen
from bot.screens.groups.moves import number_form, parse_number
from bot.screens.groups.pictures import Series
from bot.screens.groups.results import final_pictures, findings, progress_picture
from bot.screens.groups.screen import setting

GAMES = [replace(game, seats=min(game.seats, 4)) for game in GROUP_GAMES.values()]


def random_hands(game, count):
    random = Random(1)
    return [
        play_hand(game, lambda _seat, _seen, moves: random.choice(moves), random.getrandbits(99))
        for _hand in range(count)
    ]


@pytest.mark.parametrize(
    "typed",
    ["40", " 40 ", "$40", "40,0", "40.00", "40.", "40 €", "R$ 40", "+40", "040", "\uff14\uff10"],
)
def test_a_number_is_read_as_people_type_it(typed):
    assert parse_number(typed) == 40


@pytest.mark.parametrize("typed", ["1,000", "1.000", "1 000", "1\u202f000"])
def test_a_thousand_is_read_as_each_language_writes_it(typed):
    assert parse_number(typed) == 1000


@pytest.mark.parametrize(
    "typed", ["", "forty", "-40", "40.5", "4 0", "40,000", "4e1", "40-50", "4²"]
)
def test_anything_else_is_not_guessed_at(typed):
    assert parse_number(typed) is None


@pytest.mark.parametrize(
    ("stored", "hand", "seat", "account"),
    [
        (
            "guess 3",
            (10, 30, 60),
            0,
            "target was 22.22. You guessed 10, and the nearest guess was 30",
        ),
        (
            "public-goods",
            (5, 20, 0, 0),
            0,
            "kept 15. The pot of 25 grew to 40, and your share was 10",
        ),
        ("minimum-effort 2", (6, 2), 0, "60 + 20×2 − 10×6"),
        ("volunteer", (0, 1, 0), 0, "Someone else volunteered"),
        ("cournot 2 60 6", (20, 10), 1, "the price was 30. You sold 10, at a profit of 24 each"),
        ("bertrand", (9, 9), 1, "You sold at 9, and it cost 0. A tie split that 2 ways."),
        ("second-price", (80, 50, 10, 60, 40, 5), 0, "It was worth 80, and you paid 40"),
        (
            "first-price",
            (80, 50, 10, 60, 40, 5),
            1,
            "lost. It was worth 50 to you, and sold for 60",
        ),
        ("common-value 2", (50, 9, 0, 57, 45), 0, "It was worth 50, and you paid 57"),
        ("ultimatum", (30, 0), 0, "The offer of 30 was refused"),
        ("ultimatum 2 100 0", (30,), 1, "The responder got 30, and the proposer 70"),
        ("trust", (40, 50), 1, "kept 60 and sent 40, which grew to 120. The receiver returned 50"),
    ],
)
def test_a_payoff_is_accounted_for(stored, hand, seat, account):
    assert account in group_screen(loads(stored)).account(hand, seat)


@pytest.mark.parametrize("game", GAMES, ids=GROUP_GAMES)
def test_every_game_has_its_words_in_every_language(game):
    screen, hands = group_screen(game), random_hands(game, 8)
    assert screen.lesson in LESSONS
    for language in languages():
        with using_locale(language):
            texts = [
                screen.rules(),
                *(setting(name, getattr(game, name)) for name in game.settings),
            ]
            for hand in hands:
                texts += (screen.account(hand, seat) for seat in range(game.seats))
            assert not any("{" in text for text in texts)
            form = number_form(game, 1, game.sees(hands[0], 1), "id")
            assert max(len(form.title), len(form.children[0].text)) <= 45


@pytest.mark.parametrize("game", GAMES, ids=GROUP_GAMES)
def test_every_game_has_its_pictures(game):
    played = Series(game, [moves_in(game, hand) for hand in random_hands(game, 3)] + [[]], 5, "A")
    unplayed = Series(game, [], 5, "B")
    pictures = [*map(progress_picture, (played, unplayed)), *final_pictures([played, unplayed])]
    assert {Image.open(io.BytesIO(each.png)).size for each in pictures} == {(800, 600)}
    assert len({each.png for each in pictures}) == len(pictures)


def test_theory_is_given_the_values_that_people_had():
    game = loads("first-price")
    moves = moves_in(game, (90, 30, 0, 80, 30, 0), without=[2])
    text = findings([Series(game, [moves], 1)])
    assert "Average bid: **55**" in text
    assert "Theory: 40." in text
