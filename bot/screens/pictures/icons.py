"""Icons for rock, paper and scissors, and for a round's result. Each has its own shape."""

from functools import cache

from bot.charts import theme
from bot.charts.sprites import Pen, Sprite, drawing, shade

RESULT_COLOURS = {1: theme.PLAYER, 0: theme.MUTED, -1: theme.OPPONENT}
_ROCK, _PAPER, _SCISSORS = theme.MOVE_COLOURS


@cache
def move_icon(move: int, size: int, ground: str = theme.PANEL) -> Sprite:
    return drawing((_rock, _paper, _scissors)[move], size, ground)


@cache
def result_mark(result: int, size: int, ground: str = theme.PANEL) -> Sprite:
    """An arrowhead that points up for a win or down for a loss, or a dash for a tie."""

    def draw(pen: Pen) -> None:
        if result:
            base, tip = 50 + 34 * result, 50 - 36 * result
            pen.shape(RESULT_COLOURS[result], (6, base), (94, base), (50, tip))
        else:
            pen.line(theme.MUTED, 16, (22, 50), (78, 50))

    return drawing(draw, size, ground)


def _rock(pen: Pen) -> None:
    outline = (3, 60), (13, 28), (40, 10), (72, 15), (95, 42), (97, 70), (76, 90), (24, 89)
    pen.shape(_ROCK, *outline)
    pen.shape(shade(_ROCK, 0.75), (66, 56), (95, 42), (97, 70), (76, 90), (24, 89), (32, 68))
    pen.shape(shade(_ROCK, 0.875), (3, 60), (13, 28), (26, 40), (32, 68), (24, 89))
    pen.shape(shade(_ROCK, 0.625), (66, 56), (95, 42), (97, 70), (76, 90))


def _paper(pen: Pen) -> None:
    pen.box((15, 4, 85, 96), 6, _PAPER)
    pen.shape(pen.ground, (58, 2), (88, 2), (88, 32))
    pen.shape(shade(_PAPER, 0.625), (60, 4), (85, 29), (60, 29))
    for y, end in ((46, 70), (61, 70), (76, 55)):
        pen.line(shade(_PAPER, 0.5), 5, (30, y), (end, y))


def _scissors(pen: Pen) -> None:
    for side, colour in ((-1, shade(_SCISSORS, 0.75)), (1, _SCISSORS)):
        blade = (-31, 1), (-27, 26), (-6, 55), (14, 70), (22, 62), (6, 40)
        pen.shape(colour, *((50 + side * x, y) for x, y in blade))
        pen.disc(50 + side * 25, 78, 20, colour)
        pen.disc(50 + side * 25, 78, 10.5, pen.ground)
    pen.disc(50, 49, 3.5, pen.ground)
