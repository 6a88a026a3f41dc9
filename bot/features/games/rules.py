"""What a finished game on a table shows."""

from collections.abc import Sequence
from fractions import Fraction

from bot.core.opponents.catalog import PARTNERS
from bot.core.opponents.memory import blank
from bot.core.rounds import Round
from bot.core.table_game import TableGame


def partners_that_fit(table: TableGame, rounds: Sequence[Round]) -> list[str]:
    """Every partner that would have played just these rounds. No player could tell them apart."""

    def fits(name: str) -> bool:
        partner = blank(name, {}, table)
        for played in rounds:
            if not partner.mix()[played.throw]:
                return False
            partner.observe(played.throw, played.move)
        return True

    return list(filter(fits, PARTNERS))


def best_together(table: TableGame) -> tuple[int, int, Fraction]:
    """The first cell that pays the two most in all, the player's option first, and that sum."""
    cells = (
        (move, throw, sum(pair, Fraction(0)))
        for move, row in enumerate(table.cells)
        for throw, pair in enumerate(row)
    )
    return max(cells, key=lambda cell: cell[2])
