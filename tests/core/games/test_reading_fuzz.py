"""Whatever the text, the reader gives a game or a message, within its budget of CPU time."""

import random
import time
from contextlib import suppress

import pytest

from bot.core.errors import UserError
from bot.core.games import parse
from tests.core.games.tables import WITH_NAMES, WITHOUT_NAMES, random_game

# Of this thread's own CPU, which a busy machine does not use up. A pattern that backtracks needs
# minutes at these lengths, and a sound one a tenth of a second.
BUDGET = 2
LENGTH = 99_000
PIECES = [*" \n\t,;|/\\()[]{}\"'-+.%:#=e`½*_a10>$&", "1 ", "1,", "(1,2)", "A 1 ", '""', "array(["]
FRAMES = [
    "@",
    "@ 1 2\nB 3 4",
    "@\n1 2\n3 4",
    "(1@ 1 1)",
    "A @ x,1,2\nB,3,4",
    "1 2\n3 @",
    "1 2\n3 4\n\n@",
    "@,L,R\n1,1,2\n2,3,4",
    "A = [[@]]",
    "\\begin{array}{cc}@\\end{array}",
    'NFG 1 R "" { "A" "B" } @',
]


def seconds(text):
    start = time.thread_time()
    with suppress(UserError):
        parse(text)
    return time.thread_time() - start


@pytest.mark.parametrize(
    "text",
    [
        "(1" + "|" * 3000 + " 1 1)",
        "A " + "1" * LENGTH + " x,1,2\nB,3,4",
        "/" * LENGTH + "1x 1 2\nB 3 4",
        "1,5 " + "1" * LENGTH,
        "a b " * (LENGTH // 4) + "\n1m 2m\n3m 4m",
        "x " + "# " * (LENGTH // 2) + "\n1m 2m\n3m 4m",
        "\\ab " * (LENGTH // 4) + "\n1m 2m\n3m 4m",
        "\n" * LENGTH + "\\begin{matrix}1\\end{matrix}",
        "-" * LENGTH + "[[1, 2], [3, 4]]",
        "\n".join(" ".join(f"1/{10**140 + 25 * i + j}" for j in range(25)) for i in range(25)),
    ],
    ids=lambda text: text[:8],
)
def test_runs_that_invite_backtracking(text):
    assert seconds(text) < BUDGET


@pytest.mark.parametrize("frame", FRAMES)
def test_long_runs_of_anything(frame):
    rng = random.Random(frame)
    for _ in range(3):
        before, unit, after = ("".join(rng.choices(PIECES, k=rng.randint(1, 2))) for _ in range(3))
        text = frame.replace("@", before + unit * (LENGTH // len(unit)) + after)
        assert seconds(text) < BUDGET, (before, unit, after)


def test_short_jumbles():
    rng = random.Random(0)
    for _ in range(800):
        text = rng.choice(FRAMES).replace("@", "".join(rng.choices(PIECES, k=rng.randrange(12))))
        assert seconds(text) < BUDGET, text


@pytest.mark.parametrize("form", WITH_NAMES | WITHOUT_NAMES)
def test_slips_in_every_format(form):
    rng = random.Random(form)
    for repeats in [1] * 20 + [9000]:
        text = (WITH_NAMES | WITHOUT_NAMES)[form](random_game(rng))
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(PIECES) * repeats + text[at + rng.randrange(3) :]
        assert seconds(text) < BUDGET, text[:200]
