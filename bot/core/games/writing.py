"""Exact numbers and whole tables as text."""

import re
from fractions import Fraction

from bot.core.games.game import COLUMN, DEFAULT_SIDES, ROW, SIDES, Game, numbered


def exact(number: Fraction) -> str:
    """A payoff as it is usually typed: '3', '-0.58', '1/3'."""
    for places in range(1, 10):
        scaled = abs(number) * 10**places
        if number.denominator > 1 and scaled.denominator == 1:
            whole, part = divmod(scaled.numerator, 10**places)
            return f"{'-' * (number < 0)}{whole}.{part:0{places}}"
    return str(number)


def written(game: Game) -> str:
    """A table that `parse` reads back as the same game."""
    zero_sum = game.constant_sum == 0
    rows = [
        [
            exact(mine) if zero_sum else f"({exact(mine)}, {exact(theirs)})"
            for mine, theirs in zip(*both, strict=True)
        ]
        for both in zip(game.row_payoffs, game.column_payoffs, strict=True)
    ]
    plain = game.sides == DEFAULT_SIDES and min(game.shape) > 1
    if plain and all(game.options(side) == numbered(side, game.shape[side]) for side in SIDES):
        lines = [" ".join(row) for row in rows]
    else:
        heading = [f"{game.sides[ROW]} \\ {game.sides[COLUMN]}", *game.column_names]
        lines = [" | ".join(map(_guarded, heading))]
        lines += [
            " | ".join([_guarded(name), *row])
            for name, row in zip(game.row_names, rows, strict=True)
        ]
    return "\n".join([f"# {game.title}"] * bool(game.title) + lines)


def _guarded(name: str) -> str:
    plain = re.fullmatch(r"[\w '’\\.-]+", name)
    return name if plain else '"' + name.replace('"', '""') + '"'


def short(number: Fraction, longest: int = 13) -> str:
    """`exact`, with a true minus sign, or else rounded to fit in about `longest` characters."""
    text = exact(number)
    if len(text) > longest:
        text = f"≈{float(number):.{min(4, max(2, longest - 3))}g}".replace("e+", "e")
    return text.replace("-", "−")
