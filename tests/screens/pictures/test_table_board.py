import io
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from bot.charts import theme
from bot.core.engine import play_moves, totals
from bot.core.games import parse
from bot.core.games.matrix_game import COLUMN, ROW, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.stored_games import load_game
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.table_board import prepared
from bot.screens.table import TableScreen

SEATS = Seat("You", "you"), Seat("Learner", "mwu")


def drawn(table, cells, odds):
    others = len(table.names[1])
    mixes = [(1 / others,) * others] * len(cells) if odds else None
    png = TableScreen(table).draw(
        Board(SEATS, [play_moves(table, cell) for cell in cells], "", "", 0, mixes)
    )
    return Image.open(io.BytesIO(png))


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 5), (3, 4), (5, 2), (5, 5)])
@pytest.mark.parametrize("odds", [False, True])
def test_it_keeps_its_size_and_is_not_too_wide(rows, columns, odds):
    table = prepared(
        from_payoffs([[10**20 * r - c for c in range(columns)] for r in range(rows)]), ROW
    )
    [(width, height)] = {drawn(table, [(rows - 1, columns - 1)] * n, odds).size for n in (0, 1, 20)}
    assert width / height <= 11 / 7


def test_a_name_that_the_font_lacks_is_drawn_as_a_stock_name():
    typed, stock = (prepared(parse(text), ROW) for text in ("甲 1 2\n乙 3 0", "1 2\n3 0"))
    assert typed.matrix.row_names == ("甲", "乙")
    assert drawn(typed, [], odds=False) == drawn(stock, [], odds=False)


def test_the_last_cell_is_lit():
    table, yellow = prepared(parse("1 2 3 / 3 1 0"), ROW), ImageColor.getrgb(theme.HIGHLIGHT)
    corners = []
    for cell in product(range(2), range(3)):
        image = drawn(table, [(0, 0), cell], odds=False).crop((0, 230, 800, 436))
        palette = image.getpalette()
        lit = [255 * (tuple(palette[at * 3 : at * 3 + 3]) == yellow) for at in range(256)]
        left, top, *_ = Image.frombytes("L", image.size, image.tobytes()).point(lit).getbbox()
        corners.append((top, left))
    assert corners == sorted(set(corners))


@given(
    st.lists(
        st.lists(st.fractions(-9, 9, max_denominator=7), min_size=4, max_size=4),
        min_size=2,
        max_size=3,
    ),
    st.sampled_from((ROW, COLUMN)),
)
def test_a_table_is_stored_exactly_and_either_side_is_paid_its_own(rows, side):
    game = from_payoffs([row[:2] for row in rows], [row[2:] for row in rows])
    table = prepared(game, side)
    back = load_game(table.dumps())
    assert (back.matrix, back.key, back.equilibrium_payoffs) == (
        game,
        table.key,
        table.equilibrium_payoffs,
    )
    assert back.equilibrium == table.equilibrium
    hands = [cell if side == ROW else cell[::-1] for cell in product(range(len(rows)), range(2))]
    sums = [sum(sum(row[:2]) for row in rows), sum(sum(row[2:]) for row in rows)]
    assert totals(back, hands) == (sums[side], sums[1 - side])


@pytest.mark.parametrize("side", [ROW, COLUMN])
def test_a_penalty_scores_with_exactly_the_tables_chance(side):
    table = prepared(PRESETS["penalty-kick"], side)
    for move, throw in product(range(2), repeat=2):
        hands = [play_moves(table, (move, throw), luck) for luck in range(100, 200)]
        assert [hand[-1] for hand in hands] == list(range(100))
        mine, theirs = totals(table, hands)
        assert (mine / 100, theirs / 100) == table.cells[move][throw]
    assert table.equilibrium_payoffs[0][side] == Fraction(191, 240)
