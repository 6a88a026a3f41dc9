"""The suite that every opponent of tables must pass, and their known answers."""

import hashlib
import math
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from bot.core.games import equilibria, parse
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.view import View, most_mixed_equilibrium
from bot.core.opponents import create, create_for
from bot.core.opponents.catalog import (
    OPPONENTS,
    PARTNERS,
    SIDE_NAMES,
    TABLE_OPPONENTS,
    opponents_for,
    quick_settings,
)
from bot.core.regret import regret, regret_of_moves
from bot.screens.words import presets

LEARNERS = ("mwu", "frequency", "pattern")
PENALTY = PRESETS["penalty-kick"]
RPS = PRESETS["rock-paper-scissors"]
# Of the saved bytes and mixes that 1.0.0's rules give over the rounds below.
RELEASED = {
    "mwu": "58a53bf322de45a7",
    "frequency": "79f6aba06b732b2b",
    "pattern": "5b975c3b039aec49",
    "nash": "8845be5cc1473994",
}


def random_table(random):
    rows, columns = random.randint(1, 5), random.randint(1, 5)
    return from_payoffs(
        *(
            [[Fraction(random.randint(-3, 3), 10) for _ in range(columns)] for _ in range(rows)]
            for _ in SIDES
        )
    )


def dilemma_of(stakes, flips):
    """From each side's (sucker, punishment, reward, temptation), and where it cooperates."""
    mine, theirs = ([[reward, sucker], [tempt, punish]] for sucker, punish, reward, tempt in stakes)
    return from_payoffs(
        [[mine[row ^ flips[ROW]][column ^ flips[COLUMN]] for column in SIDES] for row in SIDES],
        [[theirs[column ^ flips[COLUMN]][row ^ flips[ROW]] for column in SIDES] for row in SIDES],
    )


def cases(name, count=30):
    random = Random(name)
    for _ in range(count):
        game, side = random_table(random), random.choice(SIDES)
        if name in PARTNERS:
            stakes = [sorted(random.sample(range(-9, 9), 4)) for _ in SIDES]
            game = dilemma_of(stakes, random.choices(SIDES, k=2))
        own, other = game.shape[side], game.shape[1 - side]
        yield game, side, [(random.randrange(own), random.randrange(other)) for _ in range(45)]


@pytest.mark.parametrize("name", TABLE_OPPONENTS)
def test_mixes_are_distributions_that_survive_saving_and_swapping_sides(name):
    for game, side, rounds in cases(name):
        turned = from_payoffs(game.payoffs(COLUMN), zip(*game.row_payoffs, strict=True))
        kept, reloaded = (create_for(game, name, SIDE_NAMES[side]) for _ in range(2))
        mirrored = create_for(turned, name, SIDE_NAMES[1 - side])
        for number, (own, player) in enumerate(rounds):
            state, reloaded = reloaded.save(), create_for(game, name, SIDE_NAMES[side])
            reloaded.load(state)
            mix = kept.mix()
            assert (len(mix), sum(mix)) == (game.shape[side], pytest.approx(1))
            assert min(mix) >= 0
            assert reloaded.mix() == mix
            assert name == "nash" or mirrored.mix() == mix
            for opponent in (kept, reloaded, mirrored):
                if number % 20 == 0:
                    opponent.begin_game()
                opponent.observe(own, player)
        assert reloaded.save() == kept.save()


@pytest.mark.parametrize("name", TABLE_OPPONENTS)
def test_refuses_an_option_that_the_table_lacks(name):
    for game, side, _ in cases(name, 5):
        opponent = create_for(game, name, SIDE_NAMES[side])
        blank = opponent.save()
        for moves in [(game.shape[side], 0), (0, game.shape[1 - side]), (-1, 0), (0, 0.5)]:
            with pytest.raises(ValueError, match="A move is a whole number from 0 to"):
                opponent.observe(*moves)
        assert opponent.save() == blank


@pytest.mark.parametrize("name", RELEASED)
def test_rock_paper_scissors_is_as_released_to_the_bit(name):
    for opponent in (create(name), create_for(RPS, name), create_for(RPS, name, "row")):
        random, digest = Random(1), hashlib.sha256()
        for number in range(400):
            if number % 20 == 0:
                opponent.begin_game()
            opponent.observe(random.randrange(3), random.choice((0, 0, 1, 2)))
            digest.update(opponent.save() + repr(opponent.mix()).encode())
        assert digest.hexdigest()[:16] == RELEASED[name]


@pytest.mark.parametrize("name", ["frequency", "pattern"])
def test_counters_split_evenly_among_the_exact_best_replies(name):
    for game, side, rounds in cases(name):
        opponent = create_for(game, name, SIDE_NAMES[side])
        moves = [player for _, player in rounds]
        for own, player in rounds:
            opponent.observe(own, player)
        if name == "pattern":
            moves = [moves[at] for at in range(2, len(moves)) if moves[at - 2 : at] == moves[-2:]]
        totals = [sum(row[move] for move in moves) for row in game.payoffs(side)]
        best = [total == max(totals) for total in totals]
        assert opponent.mix() == tuple(each / sum(best) for each in best)


def test_the_counter_beats_the_commonest_move_only_in_rock_paper_scissors():
    def after(game, counts):
        opponent = create_for(game, "frequency")
        for move, count in enumerate(counts):
            for _ in range(count):
                opponent.observe(0, move)
        return opponent.mix()

    assert after(RPS, (40, 21, 39)) == (0, 1, 0)
    assert after(parse("0 1 -1 / -1 0 1 / 1 -1 0"), (40, 39, 21)) == (0, 0, 1)
    assert after(parse("0 -2 2 / 2 0 -2 / -2 2 0"), (40, 21, 39)) == (1, 0, 0)


def test_the_keeper():
    keeper = create_for(PENALTY, "mwu", learning_rate=0.5, exploration=0)
    keeper.observe(1, 0)
    assert keeper.mix()[0] == pytest.approx(0.622459, abs=1e-6)
    assert create_for(PENALTY, "nash").mix() == (5 / 12, 7 / 12)
    assert create_for(PENALTY, "nash", side="row").mix() == (23 / 60, 37 / 60)
    assert quick_settings(PENALTY, "mwu") == {"learning_rate": 0.53, "exploration": 0.1}


def test_the_learner_stays_even_where_all_payoffs_are_equal():
    opponent = create_for(parse("2 2 / 2 2"), "mwu")
    opponent.observe(0, 1)
    assert opponent.mix() == (0.5, 0.5)


def test_the_learners_regret_keeps_within_hedges_bound():
    for game, side, rounds in cases("mwu"):
        opponent = create_for(game, "mwu", SIDE_NAMES[side], learning_rate=0.5, exploration=0)
        seen, mixes = View(game, side), []
        for own, player in rounds:
            mixes.append(opponent.mix())
            opponent.observe(own, player)
        spread = max(map(max, seen.payoffs)) - min(map(min, seen.payoffs))
        bound = math.log(seen.options) / 0.5 + 0.5 * len(rounds) / 8
        assert regret(mixes, [move for _, move in rounds], seen).amount <= spread * bound + 1e-9


def test_regret_on_a_table():
    kicker = regret_of_moves([0, 0, 1], [0, 0, 1], View(PENALTY, ROW))
    assert (kicker.best_move, kicker.amount) == (1, pytest.approx(0.70))
    keeper = regret([(0.5, 0.5)] * 2, [0, 0], View(PENALTY, COLUMN))
    assert (keeper.best_move, keeper.best_total, keeper.earned) == pytest.approx((0, 0.84, 0.47))


def test_nash_plays_an_equilibrium_with_the_most_options_in_play():
    def in_play(mixes):
        return sum(share > 0 for mix in mixes for share in mix)

    for game, side, _ in cases("nash"):
        assert in_play(most_mixed_equilibrium(game)) == max(map(in_play, equilibria(game)))
        mix = create_for(game, "nash", SIDE_NAMES[side]).mix()
        other = create_for(game, "nash", SIDE_NAMES[1 - side]).mix()
        seen = View(game, side)
        assert seen.expected(mix, other) == pytest.approx(max(seen.earnings(other)))
    assert create_for(PRESETS["stag-hunt"], "nash").mix() == (0.75, 0.25)


def test_a_loaded_nash_solves_nothing(monkeypatch):
    state = create_for(PENALTY, "nash").save()
    monkeypatch.delattr("bot.core.games.view.equilibria")
    keeper = create_for(replace(PENALTY, title="Never solved"), "nash")
    keeper.load(state)
    assert keeper.mix() == (5 / 12, 7 / 12)


@pytest.mark.parametrize("name", LEARNERS)
def test_learning_shows_within_a_game_of_every_preset(name):
    for game in PRESETS.values():
        for side in SIDES:
            seen, settings = View(game, side), quick_settings(game, name, SIDE_NAMES[side])
            for habit in range(seen.others):
                opponent = create_for(game, name, SIDE_NAMES[side], **settings)
                for _ in range(19):
                    opponent.observe(0, habit)
                best = seen.best_replies([move == habit for move in range(seen.others)])
                assert sum(opponent.mix()[option] for option in best) > 0.7, game.title


def test_the_pattern_spotter_keeps_little_for_a_wide_table():
    opponent, random = create_for(PRESETS["lizard-spock"], "pattern"), Random(0)
    for _ in range(100):
        opponent.observe(0, random.randrange(5))
    assert len(opponent.save()) < len(create("pattern").save())


@pytest.mark.parametrize(
    ("name", "against", "totals"),
    [
        ("tit-for-tat", "always-defect", [19, 24]),
        ("tit-for-tat", "alternator", [48, 53]),
        ("grim", "alternator", [57, 17]),
        ("win-stay", "always-defect", [10, 60]),
    ],
)
@pytest.mark.parametrize("flips", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_partners_totals_wherever_cooperation_stands(name, against, totals, flips):
    game = dilemma_of([(0, 1, 3, 5)] * 2, flips)
    partner, defector = create_for(game, name, "row"), create_for(game, "always-defect")
    for _game in range(2):
        partner.begin_game()
        cells = []
        for number in range(20):
            alternating = number % 2 ^ flips[COLUMN]
            other = alternating if against == "alternator" else defector.mix().index(1)
            cells.append((partner.mix().index(1), other))
            partner.observe(*cells[-1])
        tables = (game.row_payoffs, game.column_payoffs)
        assert [sum(table[row][column] for row, column in cells) for table in tables] == totals


def test_partners_are_offered_only_for_dilemmas():
    assert opponents_for(PRESETS["chicken"]) == (*LEARNERS, "nash", "regret-matching")
    assert opponents_for(PRESETS["prisoners-dilemma"]) == (*opponents_for(RPS), *PARTNERS)
    assert not PARTNERS.keys() & OPPONENTS.keys()
    assert all(len(each.table_description) <= 70 for each in TABLE_OPPONENTS.values())


@pytest.mark.parametrize(
    ("name", "more", "cause"),
    [
        ("grim", {}, "only a prisoner's dilemma"),
        ("mindreader", {}, "only rock-paper-scissors"),
        ("chess", {}, "no opponent 'chess'"),
        ("mwu", {"side": "left"}, "not 'left'"),
        ("grim", {"memory": 1}, "no `memory` setting"),
        ("mwu", {"learning_rate": 9}, "from 0.01 to 5"),
    ],
)
def test_create_for_names_what_does_not_fit(name, more, cause):
    with pytest.raises(ValueError, match=cause):
        create_for(PENALTY, name, **more)


def test_presets_are_translated_and_typed_tables_are_not(monkeypatch):
    monkeypatch.setattr(presets, "_", str.upper)
    game = presets.preset("penalty-kick")
    assert (game.sides, game.column_names) == (("KICKER", "KEEPER"), ("DIVE LEFT", "DIVE RIGHT"))
    typed = replace(PENALTY, row_names=("Rock", "Paper"))
    assert presets.in_language(typed) == typed
