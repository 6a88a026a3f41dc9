"""Well-known games. Their keys are the choices of `/solve preset` and `/play game`.

The payoffs of the sports games are invented examples, not measurements.
`bot.screens.words.presets` translates the games' names.
"""

from dataclasses import replace

from bot.core.errors import N_
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.reading.table import parse

_Names = tuple[str, ...]

_OPPONENTS = (N_("You"), N_("Opponent"))
_PARTNERS = (N_("You"), N_("Partner"))
_AXES = (N_("Row"), N_("Column"))
_PENALTY = (N_("Kicker"), N_("Keeper"))
_THROWS = (N_("Rock"), N_("Paper"), N_("Scissors"))
_TOP_BOTTOM = (N_("Top"), N_("Bottom"))
_LEFT_RIGHT = (N_("Left"), N_("Right"))
_GOAL = (N_("Left"), N_("Centre"), N_("Right"))


def _game(
    title: str, sides: tuple[str, str], payoffs: str, rows: _Names, columns: _Names = ()
) -> MatrixGame:
    return replace(
        parse(payoffs), title=title, sides=sides, row_names=rows, column_names=columns or rows
    )


PRESETS: dict[str, MatrixGame] = {
    "rock-paper-scissors": _game(
        N_("Rock, paper, scissors"), _OPPONENTS, "0 -1 1 / 1 0 -1 / -1 1 0", _THROWS
    ),
    "lizard-spock": _game(
        N_("Rock, paper, scissors, lizard, Spock"),
        _OPPONENTS,
        "0 -1 1 1 -1 / 1 0 -1 -1 1 / -1 1 0 1 -1 / -1 1 -1 0 1 / 1 -1 1 -1 0",
        (*_THROWS, N_("Lizard"), N_("Spock")),
    ),
    "matching-pennies": _game(
        N_("Matching pennies"),
        (N_("Matcher"), N_("Mismatcher")),
        "1 -1 / -1 1",
        (N_("Heads"), N_("Tails")),
    ),
    "archers-knights-footmen": _game(
        N_("Archers, knights and footmen"),
        _OPPONENTS,
        "0 -2 1 / 2 0 -1 / -1 1 0",
        (N_("Archers"), N_("Knights"), N_("Footmen")),
    ),
    "two-by-two": _game(
        N_("A two-by-two zero-sum game"), _AXES, "3 -1 / 0 1", _TOP_BOTTOM, _LEFT_RIGHT
    ),
    "cake-cutting": _game(
        N_("Cake cutting"),
        (N_("Cutter"), N_("Chooser")),
        "-1 1 / -10 10",
        (N_("Even cut"), N_("Uneven cut")),
        (N_("Bigger piece"), N_("Smaller piece")),
    ),
    "prisoners-dilemma": _game(
        N_("Prisoner's dilemma"),
        _PARTNERS,
        "(-1, -1) (-5, 0) / (0, -5) (-3, -3)",
        (N_("Hold out"), N_("Confess")),
    ),
    "stag-hunt": _game(
        N_("Stag hunt"), _PARTNERS, "(4, 4) (0, 3) / (3, 0) (3, 3)", (N_("Stag"), N_("Hare"))
    ),
    "chicken": _game(
        N_("Chicken"),
        (N_("You"), N_("Rival")),
        "(-1, -1) (-3, 0) / (0, -3) (-5, -5)",
        (N_("Swerve"), N_("Drive on")),
    ),
    "battle-of-the-sexes": _game(
        N_("Battle of the sexes"),
        _PARTNERS,
        "(2, 1) (0, 0) / (0, 0) (1, 2)",
        (N_("Opera"), N_("Football")),
    ),
    "no-pure-equilibrium": _game(
        N_("No pure equilibrium"), _AXES, "(1, 2) (2, 1) / (2, 0) (1, 1)", _TOP_BOTTOM, _LEFT_RIGHT
    ),
    "penalty-kick": _game(
        N_("Penalty kick (illustrative)"),
        _PENALTY,
        "(0.58, 0.42) (0.95, 0.05) / (0.93, 0.07) (0.70, 0.30)",
        (N_("Shoot left"), N_("Shoot right")),
        (N_("Dive left"), N_("Dive right")),
    ),
    "penalty-centre": _game(
        N_("Penalty kick with a centre (illustrative)"),
        _PENALTY,
        """(0.5, 0.5) (0.9, 0.1) (0.9, 0.1)
           (0.9, 0.1) (0.5, 0.5) (0.9, 0.1)
           (0.9, 0.1) (0.9, 0.1) (0.5, 0.5)""",
        _GOAL,
    ),
    "penalty-weak-centre": _game(
        N_("Penalty kick with a weak centre (illustrative)"),
        _PENALTY,
        """(0.5, 0.5) (0.9, 0.1) (0.9, 0.1)
           (0.6, 0.4) (0.1, 0.9) (0.6, 0.4)
           (0.9, 0.1) (0.9, 0.1) (0.5, 0.5)""",
        _GOAL,
    ),
    "third-and-short": _game(
        N_("Third and short (illustrative)"),
        (N_("Offence"), N_("Defence")),
        "(0.55, 0.45) (0.85, 0.15) / (0.75, 0.25) (0.40, 0.60)",
        (N_("Run"), N_("Pass")),
        (N_("Stop the run"), N_("Stop the pass")),
    ),
}


def preset_key(game: MatrixGame) -> str:
    """The key of the preset that `game` is, or "" if it is none."""
    return next((key for key, known in PRESETS.items() if known == game), "")
