"""Strict and weak dominance of one option by another."""

from dataclasses import dataclass

from bot.core.games.matrix_game import MatrixGame, integer_matrix


@dataclass(frozen=True)
class Dominated:
    option: int
    by: int
    strictly: bool
    """True if `option` is always worse. If false, it is never better and sometimes worse."""


def dominated_options(game: MatrixGame, side: int) -> list[Dominated]:
    """The options of `side` that another option dominates, preferring strict dominance."""
    payoffs = integer_matrix(game.payoffs(side))
    found = []
    for option, own in enumerate(payoffs):
        rivals = []
        for rival, other in enumerate(payoffs):
            gains = [theirs - mine for mine, theirs in zip(own, other, strict=True)]
            if min(gains) >= 0 and any(gains):
                rivals.append((min(gains) > 0, sum(gains), -rival))
        if rivals:
            strictly, _, rival = max(rivals)
            found.append(Dominated(option, -rival, strictly))
    return found
