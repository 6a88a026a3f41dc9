"""Text to a game."""

from bot.core.errors import N_, UserError
from bot.core.games.formulas import expanded
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.reading.cleaning import cleaned
from bot.core.games.reading.formats import brackets, gambit, latex, python, typed
from bot.core.games.reading.result import MAX_READINGS, AmbiguousTableError, Reading

# Each has marks of its own, so the first to know the text has the last word on it.
_FORMATS = (gambit.read, latex.read, python.read, brackets.read)


def parse(text: str) -> MatrixGame:
    """Read a table with one number a cell (zero-sum) or a pair a cell (general-sum).

    The game's `row_payoffs` and `column_payoffs` are rows of fractions. A table that is faulty or
    past the limits raises a `ValueError` that names the line and the cause. One that could mean
    several games raises a `ValueError` that names them, and has them as its `readings`.

    >>> parse("(2, 1) (0, 0) / (0, 0) (1, 1/2)").column_payoffs[1]
    (Fraction(0, 1), Fraction(1, 2))
    """
    found = readings(text)
    if len(found) > 1:
        raise AmbiguousTableError(found)
    return found[0].game


def readings(text: str) -> list[Reading]:
    """Every game that `text` could mean, always in the same order. With none, `UserError`."""
    text = expanded(cleaned(text))
    found = next(filter(None, (read(text) for read in _FORMATS)), None) or typed.read(text)
    if len(found) > MAX_READINGS:
        raise UserError(
            N_(
                "That can be read in too many ways. Put | between the cells, write decimals "
                "like 1.5, and write pairs like (1, 5)."
            )
        )
    return found
