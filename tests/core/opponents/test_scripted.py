import zlib
from hashlib import sha256
from itertools import product

import pytest

from bot.core.games import parse
from bot.core.games.matrix_game import COLUMN, ROW
from bot.core.games.presets import PRESETS
from bot.core.games.view import RPS, View
from bot.core.opponents import create_for, memory
from bot.core.opponents.catalog import PARTNERS
from bot.core.opponents.cues import CUES, LOST, TIED, WON, History
from bot.core.opponents.scripted import Scripted, Strategy

DILEMMA = PRESETS["prisoners-dilemma"]
PAPER, SCISSORS = (0, 1, 0), (0, 0, 1)


def test_a_case_that_is_not_in_the_table_gets_the_opening():
    player = Scripted(RPS, Strategy(("my-last", "their-last"), {(0, 1): PAPER}, SCISSORS))
    mixes = [player.mix()]
    for own, other in [(0, 1), (1, 0), (0, 1)]:
        player.observe(own, other)
        mixes.append(player.mix())
    player.begin_game()
    assert [*mixes, player.mix()] == [SCISSORS, PAPER, SCISSORS, PAPER, SCISSORS]


@pytest.mark.parametrize(
    ("side", "results"), [(ROW, [WON, TIED, LOST]), (COLUMN, [LOST, WON, TIED])]
)
def test_a_result_compares_the_two_payoffs_on_any_table(side, results):
    view = View(parse("(9, 8) (2, 2) / (5, 6) (0, 0)"), side)
    past = History(view, bytearray([0, 0, 1]), bytearray([0, 1, 0]))
    assert [past.result(index) for index in range(3)] == results


@pytest.mark.parametrize("cue", CUES.values(), ids=list(CUES))
def test_every_cue_gives_a_case_on_a_table_that_is_not_square(cue):
    past = History(View(parse("1 -1 0 / -2 2 0"), ROW))
    assert cue(past) in (None, 0)
    for own, other in product(range(2), range(3)):
        past.mine.append(own)
        past.theirs.append(other)
    assert cue(past) in range(10)


def test_partners_answer_every_short_history_as_released():
    mixes = []
    for name, moves in product(PARTNERS, product(range(2), repeat=6)):
        partner = create_for(DILEMMA, name)
        for own, other in zip(moves[::2], moves[1::2], strict=True):
            mixes.append(partner.mix())
            partner.observe(own, other)
        mixes.append(partner.mix())
    assert sha256(repr(mixes).encode()).hexdigest()[:16] == "3ee211818d980bd7"


@pytest.mark.parametrize("name", PARTNERS)
def test_a_partners_memory_from_1_1_0_is_not_taken_for_a_history(name):
    state = bytes([False])
    packed = zlib.crc32(state, zlib.crc32(f"{name}:1".encode())).to_bytes(4) + state
    assert not memory.unpack(create_for(DILEMMA, name), packed)
