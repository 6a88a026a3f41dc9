"""Tables that lessons make from the presets."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.core.games.matrix_game import MatrixGame, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.repeated import grim_or_defect
from bot.i18n import _
from bot.screens.words.presets import preset


def with_payoffs(key: str, payoffs: MatrixGame) -> MatrixGame:
    """A preset's title and names, with the numbers of `payoffs`."""
    return replace(
        PRESETS[key], row_payoffs=payoffs.row_payoffs, column_payoffs=payoffs.column_payoffs
    )


def symmetric_game(rows: Sequence[Sequence[Fraction | int]]) -> MatrixGame:
    """The game in which both sides have the payoffs `rows`."""
    return from_payoffs(rows, zip(*rows, strict=True))


def of_chances(key: str, rows: Sequence[Sequence[Fraction]]) -> MatrixGame:
    """A sport's preset, with these chances that the row side scores."""
    return with_payoffs(key, from_payoffs(rows, [[1 - odds for odds in row] for row in rows]))


def repeated_dilemma(again: Fraction) -> MatrixGame:
    """The average totals of two plans, if `again` is the chance of another round."""
    plans = _("Trust till betrayed"), _("Always confess")
    game = grim_or_defect(preset("prisoners-dilemma"), again)
    return replace(game, row_names=plans, column_names=plans)
