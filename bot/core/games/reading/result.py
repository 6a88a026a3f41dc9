"""What reading a text comes to: one game, several to choose from, or a refusal."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Self, TypeVar

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import MatrixGame

MAX_READINGS = 6

_Choice = TypeVar("_Choice")


class Kind(Enum):
    """What sets a reading apart from the others of the same text, as a sentence."""

    PLAIN = N_("It is one table, and every number is a payoff.")
    PAIRS = N_("Each cell is a pair, with a payoff for each side.")
    FRACTIONS = N_("Each cell is a fraction.")
    DECIMALS = N_("The numbers are decimals.")
    THOUSANDS = N_("The numbers are in thousands.")
    TWO_TABLES = N_("There are two tables, one for each side.")
    FIRST_TABLE = N_("The first table is a game of its own.")
    SECOND_TABLE = N_("The second table is a game of its own.")
    OUTCOMES = N_("Each line is one outcome.")
    COLUMN_FIRST = N_("Each line is one outcome, and the second player's payoff comes first.")
    SIZE_FIRST = N_("The first line gives the size of the table.")
    WITHOUT_SUMMARY = N_("The last row or column sums up the others, and is left out.")
    NUMBERS_AS_NAMES = N_("The first numbers belong to the options' names.")
    PLAYER_FIRST = N_("The first row starts with a player's name.")
    COLUMN_NAMES = N_("The line above the payoffs names the columns.")
    TITLE = N_("The line above the payoffs is a title.")
    BY_COLUMNS = N_("The numbers fill one column after another.")
    OWN_ROWS = N_("There are two tables, each with its own player's options as the rows.")
    ZERO_SUM = N_("Zero-sum: what one player wins, the other loses.")
    SYMMETRIC = N_("Symmetric: each number is what either player gets for choosing that row.")


@dataclass(frozen=True)
class Reading:
    game: MatrixGame
    kind: Kind = Kind.PLAIN
    notes: tuple[str, ...] = ()
    """The lines of prose that were set aside, other than the title."""
    sure: bool = True
    """Whether a grammar accounts for the whole text. If not, its writer must confirm it."""
    single: bool = False
    """Whether each cell gave only the row side's payoff."""
    captioned: bool = False


class FinalError(UserError):
    """A refusal that no looser reading could overcome."""


class AmbiguousTableError(UserError):
    """The text could mean any of `readings`, which may be one guess. Only its writer knows."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        super().__init__(
            N_("That can be read in more than one way:\n{readings}")
            if readings[1:]
            else N_("I had to guess how to read that:\n{readings}"),
            readings="\n".join(f"- {each.kind.value} [{_glimpse(each.game)}]" for each in readings),
        )
        self.readings = tuple(readings)

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Reading, ...]]]:
        return type(self), (self.readings,)


def _glimpse(game: MatrixGame) -> str:
    return "{}×{}: {}".format(*game.shape, quoted(" | ".join(game.column_names), 60))


def gather(
    read: Callable[[_Choice], Iterable[Reading]], choices: Iterable[_Choice]
) -> list[Reading]:
    """The different games that `choices` lead to. If none does, the first refusal is raised."""
    found: dict[MatrixGame, Reading] = {}
    refusals = []
    for choice in choices:
        try:
            readings = list(read(choice))
        except UserError as refusal:
            refusals.append(refusal)
            continue
        for reading in readings:
            found.setdefault(reading.game, reading)
        if len(found) > MAX_READINGS:
            break
    if refusals and not found:
        raise refusals[0]
    return list(found.values())


def quoted(text: str, longest: int = 24) -> str:
    """Someone's text, short enough to cite in a message."""
    return f"“{text if len(text) <= longest else text[: longest - 1] + '…'}”"


def too_many_players(line: int) -> UserError:
    return FinalError(
        N_("Line {line} has payoffs for three or more players, and I solve games for two."),
        line=line,
    )
