"""Exact numbers and whole tables as text."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from bot.core.errors import UserError
from bot.core.games.matrix_game import COLUMN, DEFAULT_SIDES, ROW, SIDES, MatrixGame, numbered
from bot.core.games.reading.table import parse
from bot.core.games.spelling import in_ascii, in_latex, respelled


def format_exact(number: Fraction) -> str:
    """A payoff as it is usually typed: '3', '-0.58', '1/3'."""
    for places in range(1, 10):
        scaled = abs(number) * 10**places
        if number.denominator > 1 and scaled.denominator == 1:
            whole, part = divmod(scaled.numerator, 10**places)
            return f"{'-' * (number < 0)}{whole}.{part:0{places}}"
    return str(number)


def as_text(game: MatrixGame) -> str:
    """A table that `parse` reads back as the same game, with no ambiguity."""
    return _unambiguous(game, _plain_table)


def as_latex(game: MatrixGame) -> str:
    """A table that pdflatex sets with no package, and whose payoffs `parse` reads back."""
    return _unambiguous(respelled(game, in_latex), _tabular)


def as_nfg(game: MatrixGame) -> str:
    """A Gambit file, in the outcome form. Gambit 16 takes only printable ASCII in a name."""
    game = respelled(game, in_ascii)

    def strings(*names: str) -> str:
        return " ".join('"' + name.replace('"', r"\"") + '"' for name in names)

    # The row side's option changes fastest.
    columns = zip(
        *(zip(*each, strict=True) for each in (game.row_payoffs, game.column_payoffs)), strict=True
    )
    cells = [cell for both in columns for cell in zip(*both, strict=True)]
    lines = [
        f"NFG 1 R {strings(game.title)} {{ {strings(*game.sides)} }}",
        "",
        f"{{ {{ {strings(*game.row_names)} }}",
        f"{{ {strings(*game.column_names)} }}",
        "}",
        '""',
        "",
        "{",
        *(f'{{ "" {mine}, {theirs} }}' for mine, theirs in cells),
        "}",
        " ".join(str(number) for number in range(1, len(cells) + 1)),
    ]
    return "\n".join(lines) + "\n"


def _unambiguous(game: MatrixGame, write: Callable[[MatrixGame, bool], str]) -> str:
    """Write one number a cell if that parses back as the same game, and otherwise pairs."""
    if game.constant_sum == 0:
        text = write(game, False)
        with suppress(UserError):
            if parse(text).row_payoffs == game.row_payoffs:
                return text
    return write(game, True)


def _cells(game: MatrixGame, pairs: bool, number: Callable[[Fraction], str]) -> list[list[str]]:
    return [
        [
            f"({number(mine)}, {number(theirs)})" if pairs else number(mine)
            for mine, theirs in zip(*both, strict=True)
        ]
        for both in zip(game.row_payoffs, game.column_payoffs, strict=True)
    ]


def _plain_table(game: MatrixGame, pairs: bool) -> str:
    rows = _cells(game, pairs, _payoff_text)
    plain = game.sides == DEFAULT_SIDES and min(game.shape) > 1
    if plain and all(game.options(side) == numbered(side, game.shape[side]) for side in SIDES):
        lines = [" ".join(row) for row in rows]
    else:
        heading = [f"{game.sides[ROW]} \\ {game.sides[COLUMN]}", *game.column_names]
        lines = [" | ".join(map(_quoted_if_needed, heading))]
        lines += [
            " | ".join([_quoted_if_needed(name), *row])
            for name, row in zip(game.row_names, rows, strict=True)
        ]
    return "\n".join([f"# {game.title}"] * bool(game.title) + lines)


def _tabular(game: MatrixGame, pairs: bool) -> str:
    corner = r" $\backslash$ ".join(game.sides)
    rows = [
        " & ".join([name, *(f"${cell}$" for cell in row)]) + r" \\"
        for name, row in zip(game.row_names, _cells(game, pairs, _latex_number), strict=True)
    ]
    lines = [
        rf"\begin{{tabular}}{{l|{'c' * game.shape[COLUMN]}}}",
        " & ".join([corner, *game.column_names]) + r" \\ \hline",
        *rows,
        r"\end{tabular}",
    ]
    if game.title:
        caption = rf"\caption{{{game.title}}}"
        lines = [r"\begin{table}[ht]", r"\centering", caption, *lines, r"\end{table}"]
    return "\n".join(lines) + "\n"


def _payoff_text(number: Fraction) -> str:
    """Like `format_exact`, but 2.875 becomes 2.8750, which cannot be misread as 2,875."""
    return re.sub(r"^-?[1-9]\d{0,2}\.\d{3}$", r"\g<0>0", format_exact(number))


def _latex_number(number: Fraction) -> str:
    return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", _payoff_text(number))


def _quoted_if_needed(name: str) -> str:
    plain = re.fullmatch(r"[\w '’\\.-]+", name)
    return name if plain else '"' + name.replace('"', '""') + '"'


def format_short(number: Fraction, longest: int = 13) -> str:
    """Like `format_exact` with a true minus sign, but rounded if over `longest` characters."""
    text = format_exact(number)
    if len(text) > longest:
        rounded = f"≈{float(number):.{min(4, max(2, longest - 3))}g}"
        text = re.sub(r"e\+?(-?)0*", r"e\1", rounded)
    return text.replace("-", "−")
