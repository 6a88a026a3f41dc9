"""CSV that a spreadsheet opens cleanly."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain

from bot.core.invisible import without_invisible
from bot.core.rounds import Round
from bot.core.rps import MOVE_KEYS
from bot.core.table_game import TableGame

ROUND_COLUMNS = (
    "round",
    "player",
    "opponent",
    "result",
    "score",
    *(f"opponent_p_{name}" for name in MOVE_KEYS),
)
_MOST_OPTIONS = 5
TABLE_ROUND_COLUMNS = (
    "round",
    "player",
    "opponent",
    "player_payoff",
    "opponent_payoff",
    *(f"opponent_p_{option + 1}" for option in range(_MOST_OPTIONS)),
)
_RESULT_NAMES = {1: "win", 0: "tie", -1: "loss"}
_SIGNS = "-=+@\uff0d\uff1d\uff0b\uff20\ufe63\ufe66\ufe62\ufe6b"  # Also full-width and small.
_ORDINARY = re.compile(r"[A-Za-z0-9 ]*")


class _CommaFloat(float):
    """A float that the csv module writes with a decimal comma."""

    def __repr__(self) -> str:
        return super().__repr__().replace(".", ",")


def to_csv(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, decimal_comma: bool = False
) -> bytes:
    """UTF-8 with the mark that Excel needs. Text is never left to run as a formula.

    With `decimal_comma`, semicolons separate the cells, as Excel then expects.
    """
    separator, other = (";", ",") if decimal_comma else (",", ";")
    # A spreadsheet that splits on another separator ignores our quotes, so a cell can start there.
    formula_start = re.compile(rf'(?:^|(?<=[{other}\t\r\n]))(?=[\s"]*[{_SIGNS}])')
    text = io.StringIO()
    bare = csv.writer(text, delimiter=separator)
    quoting = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    if decimal_comma:
        rows = ([_CommaFloat(c) if isinstance(c, float) else c for c in row] for row in rows)
    for row in chain([header], rows):
        words = "".join([cell for cell in row if isinstance(cell, str)])
        # Nearly every row is ordinary, and looking at each cell would take four times as long.
        if _ORDINARY.fullmatch(words):
            bare.writerow(row)
            continue
        # Some spreadsheets split on all three separators at once, unless the text is quoted.
        writer = quoting if other in words or "\t" in words else bare
        writer.writerow(
            formula_start.sub("'", without_invisible(cell)) if isinstance(cell, str) else cell
            for cell in row
        )
    return text.getvalue().encode("utf-8-sig")


def round_rows(rounds: Iterable[Round]) -> Iterator[tuple[object, ...]]:
    """A game's rounds, under `ROUND_COLUMNS`."""
    score = 0
    for number, played in enumerate(rounds, 1):
        score += played.result
        moves = MOVE_KEYS[played.move], MOVE_KEYS[played.throw]
        odds = (round(probability, 6) for probability in played.mix)
        yield (number, *moves, _RESULT_NAMES[played.result], score, *odds)


def table_round_rows(
    table: TableGame, rounds: Iterable[Round], *, odds: bool
) -> Iterator[tuple[object, ...]]:
    """The rounds of a game on a table, under `TABLE_ROUND_COLUMNS`."""
    own, other = table.names
    for number, played in enumerate(rounds, 1):
        payoffs = map(figure, table.payoffs(played.hand(table)))
        mix = [round(probability, 6) for probability in played.mix] if odds else []
        blanks = [""] * (_MOST_OPTIONS - len(mix))
        yield (number, own[played.move], other[played.throw], *payoffs, *mix, *blanks)


def figure(payoff: Fraction) -> int | float:
    """A payoff as a cell. A whole number keeps every digit."""
    return int(payoff) if payoff.denominator == 1 else float(payoff)
