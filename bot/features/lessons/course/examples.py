"""Games that lessons use as examples, played by the real opponents."""

from collections.abc import Iterable
from random import Random

from bot.core.autoplay import Leg, Plan, run
from bot.core.opponents import create
from bot.core.opponents.base import Opponent
from bot.core.rounds import Round, play_round, seal
from bot.core.rps import MOVE_LETTERS

SEED = 1


def play(opponent: Opponent, letters: Iterable[str]) -> tuple[Round, ...]:
    """Throw moves such as "RRPS" at `opponent`, with the same luck every time."""
    random = Random(SEED)
    moves = map(MOVE_LETTERS.index, letters)
    return tuple(play_round(opponent, seal(opponent, random), move) for move in moves)


def watch(player: str, opponent: str, rounds: int, **settings: float) -> Leg:
    """A scripted player against a blank opponent, with the same luck every time."""
    [leg] = run(Plan(player, opponent, rounds=rounds, seed=SEED, settings=settings))
    return leg


def opponent_after(leg: Leg) -> Opponent:
    opponent = create(leg.opponent, **leg.settings)
    for played in leg.rounds:
        opponent.observe(played.opponent_move, played.player_move)
    return opponent


def sample_game() -> tuple[Round, ...]:
    """For a reader who has not played yet: someone fond of rock meets the Learner."""
    return play(create("mwu"), "RPRRSRPRSRRPRSRRSPRR")
