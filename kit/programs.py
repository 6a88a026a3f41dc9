"""Live matches against programs: competition bots, a best-replier and scripted habits."""

import random
from collections.abc import Callable, Sequence
from itertools import permutations
from statistics import fmean

from bot.core.opponents.base import Opponent
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mindreader.verdict import NO_HABIT
from bot.core.rps import MOVES, ROUNDS, counter, earnings, exploitability, payoff

Rounds = Sequence[tuple[int, int]]
"""The opponent's move, then the player's."""
Script = Callable[[Rounds], int]


def _shifting(after_tie: int, after_win: int, after_loss: int) -> Script:
    def script(rounds: Rounds) -> int:
        own, player = rounds[-1]
        return (player + (after_tie, after_win, after_loss)[payoff(player, own)]) % 3

    return script


def _looping(*moves: int) -> Script:
    return lambda rounds: moves[len(rounds) % len(moves)]


HABITS: dict[str, Script] = {
    "rock": _looping(0),
    "scissors": _looping(2),
    "cycle up": _looping(0, 1, 2),
    "cycle down": _looping(2, 1, 0),
    "pairs": _looping(0, 0, 1, 1, 2, 2),
    "copy": lambda rounds: rounds[-1][0],
    "beat the last throw": lambda rounds: counter(rounds[-1][0]),
    "win stay, lose shift": _shifting(1, 0, 2),
}


def play(
    opponent: Opponent, script: Script, length: int, rounds: list[tuple[int, int]], seed: int = 0
) -> list[float]:
    """Extends `rounds`, and returns the opponent's expected payoff in each new one."""
    dice = random.Random(seed)
    edges = []
    for _ in range(length):
        mix = opponent.mix()
        own, player = dice.choices(MOVES, mix)[0], script(rounds) if rounds else 0
        edges.append(-earnings(mix)[player])
        opponent.observe(own, player)
        rounds.append((own, player))
    return edges


def best_replier_gain(opponent: Opponent, length: int = 300) -> float:
    """What a player who sees every mix wins a round."""
    gains = []

    def best_reply(_: Rounds) -> int:
        mix = opponent.mix()
        gains.append(exploitability(mix))
        return max(MOVES, key=earnings(mix).__getitem__)

    play(opponent, best_reply, length, [(0, 0)])
    return fmean(gains)


def rounds_to_recover(edges: Sequence[float]) -> int | None:
    """The rounds that pass before every later run of ten averages at least +0.5, if that comes."""
    starts = range(len(edges) - 9)
    passed = max((start + 1 for start in starts if sum(edges[start : start + 10]) < 5), default=0)
    return passed if passed in starts else None


def recoveries(blank: Callable[[], Opponent]) -> dict[tuple[str, str], int | None]:
    """`rounds_to_recover` for each change of habit after 1,000 rounds, watched for 60 more."""
    pasts = {}
    for name, script in HABITS.items():
        opponent, rounds = blank(), []
        play(opponent, script, 1000, rounds)
        pasts[name] = (opponent.save(), rounds)
    waits = {}
    for old, new in permutations(HABITS, 2):
        opponent, (state, rounds) = blank(), pasts[old]
        opponent.load(state)
        waits[old, new] = rounds_to_recover(play(opponent, HABITS[new], 60, list(rounds)))
    return waits


def false_verdicts(games: int = 1000) -> float:
    """How often the mind reader names a habit of a random player, who is new every tenth game."""
    dice, named = random.Random(1), 0
    for game in range(games):
        if game % 10 == 0:
            opponent = MindReader()
        opponent.begin_game()
        play(opponent, lambda _: dice.randrange(3), ROUNDS, [(0, 0)], seed=game + 2)
        named += opponent.verdict() != NO_HABIT
    return named / games


def roshambo_returns(blank: Callable[[], Opponent], matches: int) -> dict[str, float]:
    """The mean expected return against each competition bot, over matches of 1,000 throws."""
    import pyspiel  # Here, so that the tests can use the rest without it.

    game = pyspiel.load_game("repeated_game(stage_game=matrix_rps(),num_repetitions=1000)")

    def match(name: str, seed: int) -> float:
        bot, state = pyspiel.make_roshambo_bot(0, name), game.new_initial_state()
        opponent, dice, total = blank(), random.Random(f"{name} {seed}"), 0.0
        while not state.is_terminal():
            mix = opponent.mix()
            own, player = dice.choices(MOVES, mix)[0], bot.step(state)
            state.apply_actions([player, own])
            opponent.observe(own, player)
            total -= earnings(mix)[player]
        return total

    return {
        name: fmean(match(name, seed) for seed in range(matches))
        for name in pyspiel.roshambo_bot_names()
    }
