"""Random games, and the ways that people and programs write them."""

import csv
import io
import json
from dataclasses import replace
from fractions import Fraction

from bot.core.games.matrix_game import from_payoffs
from bot.core.games.writing import as_latex, as_nfg, as_text, format_exact

NAMES = [
    *("Fight", "Yield", "Wait", "Mean", "Total", "Left", "Right", "Confess", "Not Confess"),
    *("Stay out", "Stay Home", "Go left", "Go right", "High Price", "Low Price", "Give in"),
    *("Do not enter", "Cut prices hard", "Café au lait"),
]


def random_game(rng):
    height, width = rng.randint(2, 4), rng.randint(2, 4)
    low, high, unit = rng.choice([(0, 5, 1), (-9, 9, 1), (-30, 30, 4), (0, 10, 10), (-9, 9, 3)])

    def table():
        return [
            [Fraction(rng.randint(low, high), unit) for _ in range(width)] for _ in range(height)
        ]

    game = from_payoffs(table(), rng.choice([None, table()]))
    rows = tuple(rng.sample(NAMES, height))
    same = height == width and rng.random() < 0.5
    return replace(
        game, row_names=rows, column_names=rows if same else (*rng.sample(NAMES, width),)
    )


def cells(game, pair="({}, {})", number=format_exact):
    zero_sum = game.constant_sum == 0
    return [
        [
            number(mine) if zero_sum else pair.format(number(mine), number(theirs))
            for mine, theirs in zip(*both, strict=True)
        ]
        for both in zip(game.row_payoffs, game.column_payoffs, strict=True)
    ]


def grid(game, *style):
    rows = zip(game.row_names, cells(game, *style), strict=True)
    return [["", *game.column_names], *([name, *row] for name, row in rows)]


def joined(rows, between=" ", end="\n"):
    return end.join(between.join(row) for row in rows)


def matrices(game):
    return [
        [[*map(format_exact, row)] for row in each]
        for each in (game.row_payoffs, game.column_payoffs)
    ]


def saved(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def aligned(game):
    return joined([[cell.ljust(18) for cell in row] for row in grid(game, "{}, {}")], "  ")


def markdown(game):
    heading, *rows = (f"| {' | '.join(row)} |" for row in grid(game, "{}, {}"))
    return "\n".join([heading, "|---" * (game.shape[1] + 1) + "|", *rows])


def beside_players(game):
    heading, first, *rest = grid(game, "{}, {}")
    rows = [["", "", "Them"], ["", *heading], ["Us", *first], *(["", *row] for row in rest)]
    return joined(rows, "\t")


def european(game):
    return saved(grid(game, "({}; {})", lambda number: format_exact(number).replace(".", ",")), ";")


def sgame(game):
    rows = joined(grid(game, "${},{}$"), " & ", " \\\\\n")
    return "\\begin{{game}}{{{}}}{{{}}}\n{}\n\\end{{game}}".format(*game.shape, rows)


def outcomes(game):
    both = matrices(game)
    return joined(
        (
            [row, column, *(matrix[i][j] for matrix in both)]
            for i, row in enumerate(game.row_names)
            for j, column in enumerate(game.column_names)
        ),
        ",",
    )


def labelled(game, form):
    return "\n".join(form(*each) for each in zip("AB", matrices(game), strict=True))


def python_list(rows):
    return json.dumps(rows).replace('"', "")


def nfg_payoffs(game):
    (height, width), both = game.shape, matrices(game)
    numbers = [each[i][j] for j in range(width) for i in range(height) for each in both]
    return f'NFG 1 R "" {{ "A" "B" }} {{ {height} {width} }}\n{" ".join(numbers)}'


WITH_NAMES = {
    "written": as_text,
    "as_latex": as_latex,
    "as_nfg": as_nfg,
    "spaces": lambda game: joined(grid(game)).lstrip(),
    "one line": lambda game: joined(grid(game), " ", " / ").lstrip(),
    "aligned": aligned,
    "markdown": markdown,
    "csv": lambda game: saved(grid(game, "{},{}"), ","),
    "tabs": lambda game: saved(grid(game, "{} , {}"), "\t"),
    "titled": lambda game: "Homework 3\n" + saved(grid(game), ","),
    "captioned": lambda game: saved(grid(game), "\t") + "A night at the opera",
    "beside players": beside_players,
    "european": european,
    "sgame": sgame,
    "outcomes": outcomes,
}
WITHOUT_NAMES = {
    "bare": lambda game: joined(cells(game, "{},{}")),
    "commas": lambda game: joined(cells(game), ", "),
    "stacked": lambda game: "\n\n".join(map(joined, matrices(game))),
    "labelled": lambda game: labelled(game, lambda name, rows: f"{name}\n{joined(rows)}"),
    "firms": lambda game: labelled(game, lambda name, rows: f"Firm {name}\n{joined(rows)}"),
    "lrsnash": lambda game: (
        "{} {}\n\n".format(*game.shape) + "\n\n".join(map(joined, matrices(game)))
    ),
    "nfg payoffs": nfg_payoffs,
    "lists": lambda game: python_list(cells(game)),
    "numpy": lambda game: labelled(game, lambda n, rows: f"{n} = np.array({python_list(rows)})"),
    "matlab": lambda game: labelled(game, lambda n, rows: f"{n} = [{joined(rows, ' ', '; ')}];"),
    "pmatrix": lambda game: labelled(
        game,
        lambda n, rows: n + r" = \begin{pmatrix}" + joined(rows, "&", r"\\") + r"\end{pmatrix}",
    ),
}
