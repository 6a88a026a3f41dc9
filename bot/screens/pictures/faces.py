"""A face for everyone who plays. It grins when it has won, and frowns when it has lost."""

from collections.abc import Callable
from functools import cache

from bot.charts import theme
from bot.charts.sprites import Pen, Sprite, drawing, shade
from bot.charts.theme import HIGHLIGHT, LIME, MUTED, OPPONENT, PLAYER, STEEL, TEXT, VIOLET

_DARK = theme.BACKGROUND


@cache
def face(name: str, mood: int, size: int, ground: str = theme.PANEL) -> Sprite:
    """Draw the face called `name`, or a plain one. `mood` is +1 after a win, −1 after a loss."""

    def draw(pen: Pen) -> None:
        FACES.get(name, _rival)(pen)
        if mood > 0:
            pen.arc((36, 58, 64, 86), 0, 180, 14, _DARK)
        elif mood < 0:
            pen.arc((37, 74, 63, 98), 205, 335, 5, _DARK)
        else:
            pen.line(_DARK, 5, (41, 77), (59, 77))

    return drawing(draw, size, ground)


def _head(pen: Pen, colour: str) -> None:
    pen.disc(50, 59, 38, colour)


def _eyes(pen: Pen, glance: float = 0) -> None:
    for x in (36, 64):
        pen.disc(x, 55, 9.5, TEXT)
        pen.disc(x + glance, 56, 5, _DARK)


def _dots(pen: Pen) -> None:
    for x in (37, 63):
        pen.line(_DARK, 8, (x, 52), (x, 58))


def _glasses(pen: Pen) -> None:
    pen.line(_DARK, 4, (14, 52), (86, 52))
    for x in (34, 66):
        pen.disc(x, 54, 13.5, _DARK)
        pen.disc(x, 54, 10, TEXT)
        pen.disc(x - 2, 55, 4.5, _DARK)


def _you(pen: Pen) -> None:
    _head(pen, PLAYER)
    _dots(pen)


def _rival(pen: Pen) -> None:
    _head(pen, OPPONENT)
    _dots(pen)


def _mystery(pen: Pen) -> None:
    """In dark glasses, under a question mark."""
    _head(pen, OPPONENT)
    pen.line(_DARK, 4, (14, 50), (86, 50))
    for x in (22, 53):
        pen.box((x, 47, x + 25, 65), 8, _DARK)
    pen.arc((40, 0, 60, 18), 170, 90, 5, HIGHLIGHT)
    pen.line(HIGHLIGHT, 5, (50, 16), (50, 22))
    pen.disc(50, 32, 3.5, HIGHLIGHT)


def _learner(pen: Pen) -> None:
    """A student, in a mortarboard."""
    pen.box((14, 26, 86, 96), 24, OPPONENT)
    pen.box((26, 20, 74, 37), 4, shade(STEEL, 0.625))
    pen.shape(STEEL, (50, 2), (97, 17), (50, 32), (3, 17))
    pen.line(HIGHLIGHT, 3, (50, 17), (91, 22), (91, 38))
    pen.disc(91, 41, 5, HIGHLIGHT)
    _eyes(pen, -2)


def _counter(pen: Pen) -> None:
    """A box with an abacus on top."""
    pen.box((12, 32, 88, 96), 12, LIME)
    pen.line(MUTED, 4, (16, 32), (16, 16), (84, 16), (84, 32))
    for x, colour in zip((31, 47, 70), theme.MOVE_COLOURS, strict=True):
        pen.disc(x, 16, 8.5, colour)
    _eyes(pen, -2)


def _regret_matcher(pen: Pen) -> None:
    """Rueful eyebrows, and a tear."""
    _head(pen, VIOLET)
    _eyes(pen, 3)
    pen.line(_DARK, 4, (25, 43), (43, 36))
    pen.line(_DARK, 4, (57, 36), (75, 43))
    pen.shape(TEXT, (75, 64), (80, 75), (70, 75))
    pen.disc(75, 76, 5, TEXT)


def _pattern_spotter(pen: Pen) -> None:
    """A detective, with one eye behind a lens."""
    _head(pen, HIGHLIGHT)
    pen.arc((20, 6, 80, 60), 180, 360, 30, STEEL)
    pen.line(STEEL, 7, (9, 33), (91, 33))
    pen.line(_DARK, 8, (33, 52), (33, 58))
    pen.line(STEEL, 8, (78, 66), (94, 86))
    for radius, colour in ((18, _DARK), (14, TEXT), (7.5, _DARK)):
        pen.disc(66, 53, radius, colour)


def _mind_reader(pen: Pen) -> None:
    """Hooded eyes, and a third that is wide open."""
    for x, y in ((16, 20), (31, 9), (50, 4), (69, 9), (84, 20)):
        pen.line(HIGHLIGHT, 4.5, (x, y), (x + (50 - x) / 5, y + (55 - y) / 5))
    _head(pen, VIOLET)
    for x in (33, 67):
        pen.arc((x - 11, 44, x + 11, 66), 0, 180, 11, TEXT)
        pen.arc((x - 7, 49, x + 5, 61), 0, 180, 6, _DARK)
        pen.line(_DARK, 3.5, (x - 11, 54), (x + 11, 54))
    pen.shape(TEXT, (35, 37), (43, 29), (57, 29), (65, 37), (57, 45), (43, 45))
    pen.disc(50, 37, 5.5, _DARK)


def _nash(pen: Pen) -> None:
    """A die."""
    pen.box((10, 16, 90, 96), 16, TEXT)
    pen.disc(50, 32, 6.5, OPPONENT)
    for x in (32, 68):
        pen.disc(x, 54, 7.5, _DARK)


def _loyalist(pen: Pen) -> None:
    """A dog."""
    _head(pen, HIGHLIGHT)
    for x in (2, 78):
        pen.box((x, 26, x + 20, 76), 10, shade(OPPONENT, 0.75))
    _dots(pen)
    pen.disc(50, 66, 5.5, _DARK)


def _turncoat(pen: Pen) -> None:
    _head(pen, STEEL)
    pen.arc((12, 21, 88, 97), 270, 90, 38, OPPONENT)
    _eyes(pen, 4)


def _pendulum(pen: Pen) -> None:
    """A metronome."""
    pen.shape(LIME, (34, 18), (66, 18), (95, 96), (5, 96))
    pen.line(TEXT, 4, (50, 40), (80, 7))
    pen.disc(73, 14, 8, OPPONENT)
    _eyes(pen, 4)


def _waltzer(pen: Pen) -> None:
    """Dressed for a ball, in a top hat."""
    _head(pen, VIOLET)
    pen.box((29, 2, 71, 32), 4, STEEL)
    pen.box((29, 20, 71, 28), 0, OPPONENT)
    pen.line(STEEL, 7, (14, 32), (86, 32))
    for x in (36, 64):
        pen.arc((x - 9, 44, x + 9, 61), 10, 170, 4.5, _DARK)


def _drummer(pen: Pen) -> None:
    for side in (-1, 1):
        pen.line(HIGHLIGHT, 5, (50 + 40 * side, 5), (50 + 12 * side, 20))
        pen.disc(50 + 12 * side, 20, 6, HIGHLIGHT)
    pen.box((12, 32, 88, 96), 8, OPPONENT)
    for y in (34, 93):
        pen.line(TEXT, 9, (12, y), (88, y))
    _dots(pen)


def _shadow(pen: Pen) -> None:
    """Masked."""
    _head(pen, STEEL)
    pen.box((14, 41, 86, 67), 12, _DARK)
    for side in (-1, 1):
        pen.shape(TEXT, (50 + 27 * side, 47), (50 + 6 * side, 55), (50 + 20 * side, 61))


def _echo(pen: Pen) -> None:
    for reach, strength in ((43, 0.625), (50, 0.375)):
        pen.arc(
            (50 - reach, 58 - reach, 50 + reach, 58 + reach), 170, 370, 4, shade(LIME, strength)
        )
    pen.disc(50, 61, 35, LIME)
    _eyes(pen)


def _hothead(pen: Pen) -> None:
    pen.shape(HIGHLIGHT, (17, 44), (16, 12), (34, 22), (50, 0), (64, 21), (84, 9), (83, 44))
    _head(pen, OPPONENT)
    _dots(pen)
    for side in (-1, 1):
        pen.line(_DARK, 5, (50 + 24 * side, 40), (50 + 7 * side, 47))


def _scout(pen: Pen) -> None:
    """A wide hat, over binoculars."""
    _head(pen, HIGHLIGHT)
    pen.shape(LIME, (24, 33), (38, 6), (50, 12), (62, 6), (76, 33))
    pen.line(LIME, 7, (5, 33), (95, 33))
    for radius, colour in ((15, _DARK), (9, STEEL)):
        pen.disc(35, 54, radius, colour)
        pen.disc(65, 54, radius, colour)


def _bookkeeper(pen: Pen) -> None:
    """A ledger, in glasses."""
    pen.box((12, 14, 88, 96), 8, VIOLET)
    pen.box((12, 14, 21, 96), 4, shade(VIOLET, 0.625))
    pen.shape(HIGHLIGHT, (62, 8), (76, 8), (76, 34), (69, 28), (62, 34))
    _glasses(pen)


def _tit_for_tat(pen: Pen) -> None:
    """A mirror."""
    pen.disc(50, 55, 44, HIGHLIGHT)
    pen.disc(50, 55, 37, STEEL)
    pen.line(TEXT, 4, (30, 38), (44, 27))
    _dots(pen)


def _grim(pen: Pen) -> None:
    """Hooded."""
    pen.shape(VIOLET, (50, 0), (84, 26), (96, 97), (4, 97), (16, 26))
    pen.disc(50, 62, 31, TEXT)
    _dots(pen)
    for side in (-1, 1):
        pen.line(_DARK, 5, (50 + 21 * side, 43), (50 + 7 * side, 48))


def _win_stay(pen: Pen) -> None:
    """Wearing a bell, after Pavlov."""
    _head(pen, LIME)
    pen.arc((34, 4, 66, 50), 180, 360, 23, HIGHLIGHT)
    pen.line(HIGHLIGHT, 6, (30, 28), (70, 28))
    _eyes(pen)


def _always_defect(pen: Pen) -> None:
    """Horned."""
    for side in (-1, 1):
        pen.shape(TEXT, (50 + 38 * side, 5), (50 + 32 * side, 42), (50 + 12 * side, 26))
    _head(pen, OPPONENT)
    _eyes(pen, -4)


FACES: dict[str, Callable[[Pen], None]] = {
    "you": _you,
    "rival": _rival,
    "mystery": _mystery,
    "mwu": _learner,
    "frequency": _counter,
    "pattern": _pattern_spotter,
    "mindreader": _mind_reader,
    "nash": _nash,
    "regret-matching": _regret_matcher,
    "tit-for-tat": _tit_for_tat,
    "grim": _grim,
    "win-stay": _win_stay,
    "always-defect": _always_defect,
    "stage-favourite": _loyalist,
    "stage-turncoat": _turncoat,
    "stage-pendulum": _pendulum,
    "stage-waltzer": _waltzer,
    "stage-drummer": _drummer,
    "stage-shadow": _shadow,
    "stage-echo": _echo,
    "stage-hothead": _hothead,
    "stage-scout": _scout,
    "stage-bookkeeper": _bookkeeper,
}
"""The function that draws each face, by the opponent's name."""
