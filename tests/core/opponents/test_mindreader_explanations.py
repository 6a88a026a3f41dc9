import random
import re
from itertools import chain, product

import pytest

from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.verdict import CALL_SIZE, NO_HABIT, costliest_habit
from bot.core.rps import MOVES, counter, payoff
from bot.features.play.cards.mind import paragraphs
from bot.screens.words.verdicts import verdict_in_words
from kit.programs import HABITS, false_verdicts, play


def test_before_any_round_it_claims_only_what_it_assumes_and_acts_on_it():
    opponent = MindReader()
    hunch = opponent.mind().hunch
    assert opponent.mix()[counter(hunch)] > opponent.mix()[counter(counter(hunch))]
    assert not opponent.mind().clues
    assert dict(opponent.trust())["People in general"] == pytest.approx(1)


def test_trust_moves_from_people_in_general_to_the_player():
    opponent = MindReader()
    play(opponent, HABITS["cycle down"], 200, [])
    assert dict(opponent.trust())["People in general"] < 0.1
    assert opponent.mind().clues[0].expected == HABITS["cycle down"]([None] * 200)


def test_the_mind_fits_a_phone_and_its_counts_are_true():
    dice, opponent, rounds, checked = random.Random(3), MindReader(), [], 0

    def repeats_after_a_win(rounds):
        own, player = rounds[-1]
        return player if payoff(player, own) == 1 else dice.randrange(3)

    for seed in range(200):
        play(opponent, repeats_after_a_win, 1, rounds, seed)
        *prose, table = paragraphs(opponent.mind())
        text = "\n".join(prose)
        assert len(text) < 900
        assert max(map(len, table.splitlines())) < 30
        assert sum(share for _, share in opponent.trust()) == pytest.approx(1, abs=1e-4)
        claims = re.findall(r"after a win, you repeated your move (\d+) of (the last )?(\d+)", text)
        for times, is_recent, chances in claims:
            wins = sum(payoff(player, own) == 1 for own, player in rounds[:-1])
            assert times == chances
            assert int(chances) < wins if is_recent else int(chances) == wins
            checked += 1
    assert checked > 5


def test_it_can_explain_itself_after_every_opening():
    pairs = list(product(MOVES, repeat=2))
    for opening in chain.from_iterable(product(pairs, repeat=length) for length in (1, 2, 3)):
        opponent = MindReader()
        for own, player in opening:
            opponent.observe(own, player)
        *_, table = paragraphs(opponent.mind())
        assert table.splitlines()[2:-1]


def test_the_verdict_names_this_games_habit_with_its_count():
    opponent, rounds = MindReader(), []
    play(opponent, HABITS["cycle up"], 20, rounds)
    assert "you switched to what beats your last move 19 of 19 times" in verdict_in_words(
        opponent.verdict()
    )
    opponent.begin_game()
    assert opponent.verdict() == NO_HABIT
    play(opponent, HABITS["scissors"], 20, rounds)
    assert re.search(
        "you (threw scissors 20|repeated your move 19) of 20", verdict_in_words(opponent.verdict())
    )


@pytest.mark.parametrize(
    ("own", "called", "is_named"), [(1, b"\xff", True), (1, b"\0", False), (2, b"\xff", False)]
)
def test_a_habit_is_blamed_only_if_it_was_read_and_lost_rounds(own, called, is_named):
    history = b""
    for _ in range(20):
        history = past.extended(history, own, 0)
    assert (costliest_habit(history, called * CALL_SIZE * 20) != NO_HABIT) == is_named


def test_a_random_player_is_seldom_told_of_a_habit():
    assert false_verdicts(100) <= 0.1
