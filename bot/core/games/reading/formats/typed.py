"""Text with no marks of a format, which is put to every reader of plain rows and columns."""

from bot.core.games.reading.formats import grouped, lrsnash, outcomes, stacked, triples
from bot.core.games.reading.grid.layout import read_lines
from bot.core.games.reading.grid.lines import lines_of
from bot.core.games.reading.result import Reading, gather

# The first refusal is the one shown. The first two refuse only what is plainly theirs.
_READERS = (
    triples.read,
    stacked.read,
    lrsnash.read,
    read_lines,
    grouped.pairs,
    grouped.tight_pairs,
    grouped.halves,
    outcomes.read,
)


def read(text: str) -> list[Reading]:
    lines = lines_of(text)
    if lrsnash.is_exact(lines):
        return lrsnash.read(lines)
    outcomes.check_players(lines)
    return gather(lambda reader: reader(lines), _READERS)
