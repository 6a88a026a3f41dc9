"""Random tables whose payoffs differ only in their last digits."""

from fractions import Fraction

from hypothesis import strategies as st

from bot.core.games.matrix_game import from_payoffs


@st.composite
def close_tables(draw):
    """The row side's payoffs are all different. The column side's mirror them or repeat them."""
    rows, columns = draw(st.integers(2, 5)), draw(st.integers(2, 5))
    base = draw(st.integers(-999, 999)) * 10 ** draw(st.integers(0, 24))
    unit = Fraction(1, draw(st.sampled_from((1, 3, 7))) * 10 ** draw(st.integers(0, 24)))
    steps = iter(draw(st.permutations(range(rows * columns))))
    payoffs = [[(base + next(steps)) * unit for _ in range(columns)] for _ in range(rows)]
    return from_payoffs(payoffs, payoffs) if draw(st.booleans()) else from_payoffs(payoffs)
