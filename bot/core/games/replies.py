"""Expected payoffs, best replies and pure equilibria."""

from fractions import Fraction

from bot.core.games.matrix_game import COLUMN, ROW, Equilibrium, MatrixGame, Strategy


def earnings(game: MatrixGame, side: int, against: Strategy) -> tuple[Fraction, ...]:
    """What each of `side`'s options earns on average against the other side's mix."""
    return tuple(_average(payoffs, against) for payoffs in game.payoffs(side))


def expected_payoffs(game: MatrixGame, mixes: Equilibrium) -> tuple[Fraction, Fraction]:
    """What the row side and the column side earn on average when they play `mixes`."""
    row_mix, column_mix = mixes
    return (
        _average(earnings(game, ROW, column_mix), row_mix),
        _average(earnings(game, COLUMN, row_mix), column_mix),
    )


def best_replies(game: MatrixGame, side: int) -> set[tuple[int, int]]:
    """The cells, as (row, column), in which `side` could not do better by changing alone."""
    payoffs = game.payoffs(side)
    best = [max(column) for column in zip(*payoffs, strict=True)]
    return {
        (own, other) if side == ROW else (other, own)
        for own, row in enumerate(payoffs)
        for other, payoff in enumerate(row)
        if payoff == best[other]
    }


def pure_equilibria(game: MatrixGame) -> list[tuple[int, int]]:
    """The cells, as (row, column), that are best replies for both sides."""
    return sorted(best_replies(game, ROW) & best_replies(game, COLUMN))


def _average(payoffs: tuple[Fraction, ...], mix: Strategy) -> Fraction:
    terms = zip(payoffs, mix, strict=True)
    return sum((payoff * share for payoff, share in terms), Fraction(0))
