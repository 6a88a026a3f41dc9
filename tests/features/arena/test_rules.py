"""Designs, their text form, and how a league and a dare are scored."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bot.core.errors import UserError
from bot.core.gauntlet import HABITS
from bot.core.opponents.catalog import PARTNERS
from bot.core.rounds import play_round, seal
from bot.features.arena.cards import words
from bot.features.arena.rules import dares, league, text
from bot.features.arena.rules.designs import DILEMMA, SPORTS, THROWS
from bot.features.arena.rules.house import FACES, HOUSE, TEMPLATES
from bot.screens.pictures import faces
from kit.designs import random_design

FORGIVER = """game: prisoners-dilemma
name: The Forgiver: II
face: grim
watch: their-last
open: cooperate
if cooperate: cooperate
if defect: cooperate 30%, defect 70%
slip: 10%"""


def named(sport, name):
    return next(each for each in TEMPLATES[sport.key] if each.name == name)


def test_the_text_gives_the_mixes_that_it_says():
    design = text.read(FORGIVER)
    assert (text.write(design), design.name) == (FORGIVER, "The Forgiver: II")
    player = design.player()
    assert player.mix() == pytest.approx((0.9, 0.1))
    player.observe(0, 1)
    assert player.mix() == pytest.approx((0.34, 0.66))


@pytest.mark.parametrize("sport", SPORTS.values(), ids=SPORTS)
def test_any_design_survives_its_text_and_has_a_sentence(sport):
    random = Random(1)
    for design in (*TEMPLATES[sport.key], *(random_design(sport, random) for _ in range(200))):
        assert text.read(text.write(design)) == design
        assert "{" not in words.rule(design)
    assert set(FACES) <= set(faces.FACES)


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + FORGIVER.replace("\n", " \r\n\r\n"),
        f"```text\n{FORGIVER}\n```",
        FORGIVER.replace("if defect: c", "If  Defect :C").replace("0%", "0\u00a0%"),
        "\n".join(reversed(FORGIVER.splitlines())),
        f"```{FORGIVER}```",
        f"`{FORGIVER}`\n",
        "```\n" + FORGIVER.replace("name: The Forgiver: II\n", "") + "\nname: The Forgiver: II```",
        "> " + FORGIVER.replace("\n", "\n>\n> "),
        FORGIVER.replace("-", "\N{EN DASH}"),
        FORGIVER.replace("prisoners-d", "Prisoner’s D").replace("their-last", "their last"),
        FORGIVER.replace("cooperate\n", "cooperate. \n").replace("%\n", "%.\n"),
    ],
)
def test_text_as_people_paste_it_reads_the_same(typed):
    assert text.read(typed) == text.read(FORGIVER)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("prisoners-dilemma", "chess", 1, "rock-paper-scissors"),
        ("The Forgiver: II", "x" * 25, 2, "1 to 24"),
        ("face: grim", "face grim", 3, "colon"),
        ("watch: their-last", "learner: mindreader", 4, "regret-matching"),
        ("watch: their-last", "watch: their-last\nlearner: mwu", 4, "learning_rate"),
        ("open: cooperate", "open: rock", 5, "random"),
        ("open: cooperate", "open: !cooperate", 5, "random"),
        ("if cooperate", "if rock", 6, "if cooperate"),
        ("if cooperate", "open", 6, "Line 5"),
        ("70%", "60%", 7, "add up to 100"),
        ("defect 70%", "cooperate 70%", 7, "each move once"),
        ("10%", "51%", 8, "0 to 50"),
        ("10%", "0.1", 8, "whole number"),
        ("10%", "nan", 8, "needs a number"),
    ],
)
def test_a_mistake_names_its_line(old, new, line, words):
    with pytest.raises(text.LineError, match=words) as caught:
        text.read(FORGIVER.replace(old, new))
    assert caught.value.line == line


def test_the_manual_has_a_working_example_and_every_cue():
    manual = (Path(__file__).parents[3] / "docs" / "arena.md").read_text(encoding="utf-8")
    assert text.read(manual.split("```")[1].removeprefix("text")).name == "The Forgiver"
    assert all(f"`{cue}`" in manual for sport in SPORTS.values() for cue in sport.cues)


def test_a_name_keeps_its_punctuation():
    design = replace(text.read(FORGIVER), name="> `Mr. O’Neil-Jones`.")
    assert text.read(text.write(design)) == design


def test_a_missing_case_is_named():
    with pytest.raises(UserError, match="`open:` is missing"):
        text.read(FORGIVER.replace("open: cooperate\n", ""))


def test_templates_play_as_the_characters_that_they_are_named_after():
    random = Random(1)
    pairs = [
        (each, PARTNERS[each.face](DILEMMA.view))
        for each in TEMPLATES[DILEMMA.key]
        if each.face in PARTNERS
    ]
    pairs.append((named(THROWS, "The Waltzer"), HABITS["stage-waltzer"].opponent((0, 1, 2))))
    assert len(pairs) == 5
    for design, original in pairs:
        player = design.player()
        for _ in range(20):
            assert player.mix() == pytest.approx(original.mix())
            hand = random.choices(range(len(design.sport.moves)), k=2)
            player.observe(*hand)
            original.observe(*hand)


@pytest.mark.parametrize("sport", SPORTS.values(), ids=SPORTS)
def test_twins_share_a_place_and_random_play_does_not_win(sport):
    chance = named(sport, "Random")
    results = league.play([chance, chance, *HOUSE[sport.key]], 1, 20)
    assert results.places == [1, 1] + [0] * len(HOUSE[sport.key])
    assert not results.has_winner


def test_a_league_is_repeatable_and_the_same_in_pieces():
    designs, meetings = [*TEMPLATES[DILEMMA.key][:2], *HOUSE[DILEMMA.key]], {}
    for piece in league.pieces(len(designs), 30):
        league.meet(designs, 7, 30, meetings, piece)
    assert league.rank(meetings, len(designs), 30, 2) == league.play(designs, 7, 30)
    assert league.play(designs, 7, 2) != league.play(designs, 8, 2)


def test_places_and_the_upset():
    scores = [[0, 1, -0.5], [-1, 0, 1], [0.5, -1, 0]]
    meetings = {(a, b): (scores[a][b], 0) for a in range(3) for b in range(3)}
    results = league.rank(meetings, 3, 2, 3)
    assert (results.means, results.places, results.upset) == ([0.25, 0, -0.25], [1, 2, 3], [2, 0])


def test_a_loss_is_explained_by_a_lost_round_and_not_by_a_commoner_tie():
    assert league.telling_round(THROWS, [(0, 0), (0, 0), (0, 1), (1, 0)], -1) == ((0, 1), 0.25)


def test_the_dilemma_has_no_fixed_length_and_moves_slip():
    kind = named(DILEMMA, "Pushover")
    games = [league.moves(kind, kind, (0, 1), 0, game) for game in range(60)]
    assert len(set(map(len, games))) > 10
    slips = [move for game in games for hand in game for move in hand]
    assert sum(slips) / len(slips) == pytest.approx(0.02, abs=0.006)


def test_defectors_take_over_from_pushovers():
    pushovers, defectors = league.evolve([[3, 0], [5, 1]])
    assert defectors[1] == pytest.approx(4 / 6.5)
    assert pushovers[-1] < 0.001


def test_random_throws_seldom_crack_a_dare():
    random, cracks = Random(1), 0
    for _ in range(300):
        bot = named(THROWS, "The Shadow").player()
        rounds = [play_round(bot, seal(bot, random), random.randrange(3)) for _ in range(20)]
        cracks += dares.cracked(rounds)
    assert 0 < cracks < 15


def test_only_a_random_bot_has_no_habit():
    bots = [*TEMPLATES[THROWS.key], replace(named(THROWS, "Copycat"), slip=50)]
    assert [each.name for each in bots if not dares.has_habit(each)] == ["Random"]
