"""An icon for each of a side's options, each with its own shape, and a goal for penalties."""

from functools import cache

from bot.charts import theme
from bot.charts.sprites import Pen, Sprite, blank, drawing, fill, place
from bot.screens.pictures.faces import face

_GOAL_WIDTH, _GOAL_HEIGHT, _POST = 260, 104, 6


@cache
def option_icon(option: int, size: int, ground: str = theme.PANEL) -> Sprite:
    colour = theme.OPTION_COLOURS[option]

    def draw(pen: Pen) -> None:
        match option:
            case 0:
                pen.disc(50, 50, 42, colour)
            case 1:
                pen.box((12, 12, 88, 88), 10, colour)
            case 2:
                pen.shape(colour, (50, 6), (97, 90), (3, 90))
            case 3:
                pen.shape(colour, (50, 1), (96, 50), (50, 99), (4, 50))
            case _:
                pen.line(colour, 26, (18, 18), (82, 82))
                pen.line(colour, 26, (18, 82), (82, 18))

    return drawing(draw, size, ground)


@cache
def goal(keeper: str, dive: float, shot: float | None, *, scored: bool) -> Sprite:
    """`dive` and `shot` run from 0 at the left post to 1 at the right. `keeper` names a face."""
    ground = theme.BACKGROUND
    image = blank(_GOAL_WIDTH, _GOAL_HEIGHT, theme.TEXT)
    fill(image, (_POST, _POST, _GOAL_WIDTH - _POST, _GOAL_HEIGHT), ground)
    fill(image, (0, _GOAL_HEIGHT - 4, _GOAL_WIDTH, _GOAL_HEIGHT), theme.LIME, 0.5)

    def across(share: float) -> float:
        return 62 + share * (_GOAL_WIDTH - 124)

    mood = 0 if shot is None else -1 if scored else 1
    place(image, face(keeper, mood, 60, ground), across(dive), 69)
    if shot is not None:
        # A goal is in the top corner. A stopped ball is low down, beside the keeper if they met it.
        outwards = -1 if shot < 0.5 else 1
        x = across(shot) + outwards * (34 if scored else -46 * (shot == dive))
        place(image, drawing(_ball, 34, ground), x, 25 if scored else 82)
    return image


def _ball(pen: Pen) -> None:
    pen.disc(50, 50, 48, theme.TEXT)
    pen.shape(theme.BACKGROUND, (50, 30), (69, 44), (62, 66), (38, 66), (31, 44))
    for x, y in ((50, 4), (94, 36), (77, 87), (23, 87), (6, 36)):
        pen.disc(x, y, 11, theme.GRID)
