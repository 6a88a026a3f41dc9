"""Every extreme equilibrium of a game, degenerate or not, by vertex enumeration.

Each side's mixes, scaled, form a polytope. The extreme equilibria are the pairs of vertices at
which every option is either unplayed or a best reply (Avis, Rosenberg, Savani and von Stengel,
2010). Lexicographic pivots reach every vertex within 660 bases a side in an 8×8 game.
"""

from collections.abc import Iterator

from bot.core.games.matrix_game import (
    COLUMN,
    ROW,
    Equilibrium,
    Matrix,
    MatrixGame,
    Strategy,
    normalise,
)
from bot.core.games.tableau import Tableau


def extreme_equilibria(game: MatrixGame) -> list[Equilibrium]:
    """Equilibria are sorted by how many options they use, and then by the earliest options."""
    row_vertices = _vertices(game.payoffs(COLUMN))
    column_vertices = _vertices(game.payoffs(ROW))
    found = [
        (row_mix, column_mix)
        for (rows_played, worse_columns), row_mix in row_vertices.items()
        for (columns_played, worse_rows), column_mix in column_vertices.items()
        if not (rows_played & worse_rows or columns_played & worse_columns)
    ]
    found.sort(reverse=True)
    return sorted(found, key=lambda mixes: sum(map(bool, mixes[ROW] + mixes[COLUMN])))


def _vertices(replies: Matrix) -> dict[tuple[int, int], Strategy]:
    """One side's extreme mixes, given the other side's payoffs.

    Each is keyed by two bit sets: the options that it plays, and the replies that are not best.
    """
    width = len(replies[0])
    vertices = {}
    for tableau in _bases(Tableau.for_game(replies)):
        values = tableau.values()
        weights, slacks = values[:width], values[width:]
        key = (_positive_bits(weights), _positive_bits(slacks))
        if any(weights) and key not in vertices:
            vertices[key] = normalise(weights)
    return vertices


def _bases(start: Tableau) -> Iterator[Tableau]:
    """Every tableau that lexicographic pivots reach from `start`, by depth-first search."""
    seen = {frozenset(start.basic)}
    stack = [start]
    while stack:
        tableau = stack.pop()
        yield tableau
        for column, entering in enumerate(tableau.nonbasic):
            row = tableau.leaving_row(column)
            basis = frozenset(tableau.basic) ^ {tableau.basic[row], entering}
            if basis not in seen:
                seen.add(basis)
                stack.append(tableau.pivoted(row, column))


def _positive_bits(values: list[int]) -> int:
    return sum(1 << index for index, value in enumerate(values) if value)
