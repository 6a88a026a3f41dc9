"""A round robin, in which every player meets every other (Axelrod, 1984)."""

from collections.abc import Callable, Mapping
from itertools import combinations_with_replacement
from random import Random

from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame
from bot.core.opponents.base import Player
from bot.core.rps import Mix

Players = Mapping[str, Callable[[], Player]]

# Odds such as 0.33 each are taken as rounded, and scaled to add up to 1.
_LEAST_TOTAL, _MOST_TOTAL = 0.98, 1.02


def round_robin(
    game: MatrixGame, players: Players, rounds: int, seed: int, slip: float = 0.0
) -> dict[str, dict[str, float]]:
    """Play every pairing, and return `scores[a][b]`: the mean payoff a round of `a` against `b`.

    `players` maps each name to a function that makes a blank player. `scores[a][a]` is against a
    twin. With chance `slip`, a move is swapped for another at random, and both sides see that one.
    Raises `ValueError` if the game is not symmetric, or a player's mix does not fit it.
    """
    if game.payoffs(ROW) != game.payoffs(COLUMN):
        raise ValueError("A round robin needs a symmetric game: the same table for both sides.")
    if rounds < 1 or not 0 <= slip <= 1:
        raise ValueError("`rounds` must be at least 1, and `slip` from 0 to 1.")
    payoffs = [[float(payoff) for payoff in row] for row in game.row_payoffs]
    scores = {name: dict.fromkeys(players, 0.0) for name in players}
    for a, b in combinations_with_replacement(players, 2):
        total_a = total_b = 0.0
        for move_a, move_b in pairing(game, players, a, b, rounds, seed, slip):
            total_a += payoffs[move_a][move_b]
            total_b += payoffs[move_b][move_a]
        if a == b:
            total_a = total_b = (total_a + total_b) / 2
        scores[a][b], scores[b][a] = total_a / rounds, total_b / rounds
    return scores


def pairing(
    game: MatrixGame, players: Players, a: str, b: str, rounds: int, seed: int, slip: float = 0.0
) -> list[tuple[int, int]]:
    """The moves of `a` and `b` in each round, exactly as `round_robin` plays them.

    The luck depends on the seed and the two names alone, so other entrants cannot change it.
    """
    if b < a:
        return [(own, other) for other, own in pairing(game, players, b, a, rounds, seed, slip)]
    random, options = Random(repr((seed, a, b))).random, game.shape[ROW]

    def draw(name: str, mix: Mix) -> int:
        total = sum(mix)
        if len(mix) != options or not _LEAST_TOTAL <= total <= _MOST_TOTAL or min(mix) < 0:
            raise ValueError(
                f"{name}: `mix()` must give {options} chances that add up to 1, not {mix}."
            )
        move, point = 0, random() * total - mix[0]
        while point >= 0 and move < options - 1:
            move += 1
            point -= mix[move]
        if slip and random() < slip:
            return (move + 1 + int(random() * (options - 1))) % options
        return move

    first, second, moves = players[a](), players[b](), []
    for _round in range(rounds):
        move_a, move_b = draw(a, first.mix()), draw(b, second.mix())
        first.observe(move_a, move_b)
        second.observe(move_b, move_a)
        moves.append((move_a, move_b))
    return moves
