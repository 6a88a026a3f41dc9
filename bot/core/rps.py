"""Moves, payoffs and mixes."""

from collections.abc import Sequence

ROCK, PAPER, SCISSORS = MOVES = (0, 1, 2)
MOVE_KEYS = ("rock", "paper", "scissors")
"""As exported and hashed. The words that players read are in `bot.screens.words.moves`."""
MOVE_LETTERS = "RPS"
ROUNDS = 20

Mix = tuple[float, ...]
"""The probability of each option: rock, paper and scissors, or those of a table."""

UNIFORM: Mix = (1 / 3, 1 / 3, 1 / 3)


def payoff(move: int, against: int) -> int:
    """+1 if `move` wins, 0 if it ties, -1 if it loses."""
    return (move - against + 1) % 3 - 1


def counter(move: int) -> int:
    """The move that beats `move`."""
    return (move + 1) % 3


def check_moves(*moves: int) -> None:
    for move in moves:
        if move not in MOVES:
            raise ValueError(f"A move is 0 (rock), 1 (paper) or 2 (scissors), not {move!r}.")


def earnings(against: Sequence[float]) -> tuple[float, float, float]:
    """What each move earns against a mix, or in total against counts of moves."""
    rock, paper, scissors = against
    return (scissors - paper, rock - scissors, paper - rock)


def exploitability(mix: Sequence[float]) -> float:
    """What the best reply to `mix` wins a round."""
    return max(earnings(mix))


def best_moves(values: Sequence[float]) -> tuple[int, ...]:
    """Every move that has the highest value."""
    highest = max(values)
    return tuple(move for move in MOVES if values[move] == highest)


def normalised(weights: Sequence[float]) -> Mix:
    """Weights or counts scaled to sum to 1; thirds when there are none."""
    rock, paper, scissors = weights
    total = rock + paper + scissors
    return (rock / total, paper / total, scissors / total) if total else UNIFORM


def move_counts(moves: Sequence[int]) -> list[int]:
    return [moves.count(move) for move in MOVES]


def even_mix(moves: Sequence[int]) -> Mix:
    """The relative frequency of each move in `moves`."""
    return normalised(move_counts(moves))
