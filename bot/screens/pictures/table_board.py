"""What a game on a payoff table adds to the board: totals, the table, and a goal for penalties."""

from functools import lru_cache

from bot.charts.sprites import Sprite
from bot.charts.theme import SIDE_COLOURS
from bot.core.engine import totals
from bot.core.games.matrix_game import MatrixGame
from bot.core.table_game import Sport, TableGame, solved
from bot.i18n import _, language
from bot.screens.pictures.board import Board
from bot.screens.pictures.grid import Cell, Grid, Heading
from bot.screens.pictures.labels import legible
from bot.screens.pictures.option_icons import goal, option_icon
from bot.screens.pictures.scoreboard import GameParts, total_sprite
from bot.screens.words.amounts import amount, share
from bot.screens.words.presets import in_language

_CELL_HEIGHTS = {2: 56, 3: 48, 4: 42, 5: 39}


def prepared(matrix: MatrixGame, side: int) -> TableGame:
    """The game in which the first seat plays `side`. It is slow, so run it in the worker."""
    drawn = legible(matrix)
    return solved(matrix, side, (drawn.options(side), drawn.options(1 - side)))


def table_parts(game: TableGame, board: Board) -> GameParts:
    grid, table = _table(game, board.mixes is not None, language())
    # The last round could contradict the final score, so it is shown only during play.
    in_play = not board.is_final
    scores = [amount(total, game.matrix) for total in totals(game, board.hands)]
    return GameParts(
        option_icon,
        tuple(map(float, game.equilibrium[1])),
        [(1 if game.payoffs(hand)[0] else -1) if game.sport else None for hand in board.hands],
        list(map(total_sprite, scores)),
        centre=_last_penalty(game, board) if in_play and game.sport is Sport.PENALTY else None,
        middle=table,
        highlight=grid.box(*board.hands[-1][:2]) if in_play and board.hands else None,
    )


def _last_penalty(game: TableGame, board: Board) -> Sprite:
    kicker, keeper = game.side, 1 - game.side
    face = board.seats[keeper].face
    if not board.hands:
        return goal(face, 0.5, None, scored=False)
    hand = board.hands[-1]
    dive, shot = (hand[seat] / (len(game.labels[seat]) - 1) for seat in (keeper, kicker))
    return goal(face, dive, shot, scored=bool(game.payoffs(hand)[kicker]))


@lru_cache(maxsize=32)
def _table(game: TableGame, with_odds: bool, _language: str) -> tuple[Grid, Sprite]:
    """The payoff table, with the left seat's options as its rows."""
    translated, (own, other) = in_language(game.matrix), game.labels
    if any(translated.options(side) != game.matrix.options(side) for side in (0, 1)):
        own, other = translated.options(game.side), translated.options(1 - game.side)
    cells = [
        [
            Cell(
                share(float(mine)) if game.sport else amount(mine, game.matrix),
                # In a zero-sum game or a sport, the second figure would only mirror the first.
                second_text="" if game.sport or game.is_zero_sum else amount(theirs, game.matrix),
            )
            for mine, theirs in row
        ]
        for row in game.cells
    ]
    rows = Heading(_("Chances") if game.sport else _("Payoffs"), own)
    height = _CELL_HEIGHTS[len(own)] if with_odds else 200 // len(own)
    grid = Grid(rows, Heading("", other), cell_height=height, icons=True)
    if cells[0][0].second_text and grid.lettering(cells)[0] < 20:
        # Long payoffs get taller cells, in which the two can be stacked.
        grid.cell_height = max(height, 64)
    return grid, grid.draw(cells, SIDE_COLOURS)
