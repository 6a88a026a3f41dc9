"""A game that someone entered, with its canonical text. Parsing is slow, so use the worker."""

import zlib
from contextlib import suppress
from dataclasses import dataclass

from bot.core.errors import UserError
from bot.core.games.formulas import expanded
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.reading.cleaning import cleaned
from bot.core.games.reading.result import Kind
from bot.core.games.reading.table import readings
from bot.core.games.writing import as_text


@dataclass(frozen=True)
class ParsedTable:
    game: MatrixGame
    text: str
    """The canonical text, or the formulas as typed. Its only reading is `game`."""
    preset: str = ""
    """The key of the preset that it is, if any."""
    kind: Kind = Kind.PLAIN
    notes: tuple[str, ...] = ()
    """The lines of prose that were set aside, other than the title."""
    sure: bool = True
    """Whether it can be used without asking the person who wrote it."""

    @property
    def checksum(self) -> int:
        """Identifies this reading of an ambiguous text, whatever order the readings come in."""
        return zlib.crc32(self.text.encode(errors="replace"))


def tables_in(text: str) -> list[ParsedTable]:
    """Every table that `text` could mean. Raises `UserError` if there is none."""
    found, typed = readings(text, ask_symmetric=True), cleaned(text).strip("\n")
    # Formulas and constants are kept as typed, so that Edit can change them.
    kept = typed if len(found) == 1 and expanded(typed) != typed else ""
    return [
        ParsedTable(each.game, kept or as_text(each.game), "", each.kind, each.notes, each.sure)
        for each in found
    ]


def still_zero_sum(text: str, before: str) -> ParsedTable | None:
    """The table in `text`, if its only doubt was settled when `before` was taken as zero-sum."""
    with suppress(UserError):
        old, (new, *others) = tables_in(before)[0], tables_in(text)
        same = old.kind is new.kind is Kind.ZERO_SUM and old.game.row_names == new.game.row_names
        if same and new.sure and len(others) == 1:
            return new
    return None
