from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings

from bot.charts.sprites import ink
from bot.charts.theme import TEXT
from bot.core.games import parse
from bot.core.games.matrix_game import from_payoffs
from bot.core.table_game import TableGame
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.grid import Cell, Grid, Heading
from bot.screens.pictures.payoff_table import bare_table, payoff_table
from bot.screens.table import TableScreen
from tests.screens.tables import close_tables


def empty_board(matrix):
    labels = matrix.row_names, matrix.column_names
    first_options = tuple((1,) + (0,) * (count - 1) for count in matrix.shape)
    game = TableGame(matrix, 0, labels, first_options, ())
    return TableScreen(game).draw(Board((Seat("", "you"),) * 2, [], "", "", 0))


def drawn_cells(picture, game):
    """The pixels of each cell of the table in a picture."""
    with patch.object(Grid, "draw", autospec=True, side_effect=Grid.draw) as draw:
        picture(game)
    grid, cells = draw.call_args.args[:2]
    image = grid.draw(cells)
    boxes = (grid.box(*place) for place in np.ndindex(game.shape))
    return [image[top:bottom, left:right].tobytes() for left, top, right, bottom in boxes]


@pytest.mark.parametrize("picture", [bare_table, empty_board])
@settings(max_examples=25, deadline=None)
@given(close_tables())
def test_different_payoffs_look_different(picture, game):
    cells = drawn_cells(picture, game)
    assert len(set(cells)) == len(cells)


def test_shading_covers_no_part_of_a_figure():
    grid = Grid(Heading("", ["a", "b"]), Heading("", list("abcdefghij")), cell_height=44)
    plain, shaded = (
        grid.draw([[Cell("−18", best_replies=(best, best))]]) == ink(TEXT) for best in (False, True)
    )
    assert plain.any()
    assert (plain == shaded).all()


def test_the_largest_table_has_its_best_replies_but_no_figures():
    game = from_payoffs([[-(row == column) for column in range(25)] for row in range(25)])
    assert len(set(drawn_cells(bare_table, game))) == 1
    assert len(set(drawn_cells(payoff_table, game))) == 2


def test_equal_payoffs_look_the_same():
    assert len(set(drawn_cells(bare_table, parse("1 2 / 2 1")))) == 2
