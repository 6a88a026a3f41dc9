"""What the line above the rows says: the columns' names, or a title."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import comb

from bot.core.errors import N_, UserError
from bot.core.games.reading.draft import Row
from bot.core.games.reading.grid import words
from bot.core.games.reading.grid.cells import SPACE, cells_of
from bot.core.games.reading.grid.lines import Line, split_outside
from bot.core.games.reading.numbers import is_name, is_payoff
from bot.core.games.reading.result import MAX_READINGS, quoted

_MOST_WORDS = 150
_CORNER = re.compile(r"(?i)[\s|]*+((?:player \w+|[^\\|]{1,60}?) ?\\+ ?(?:player \w+|\S+))\s")


@dataclass(frozen=True)
class Heading:
    names: tuple[str, ...] = ()
    """Empty if the line is a title."""
    corner: str = ""


TITLE = Heading()


def headings(line: Line, rows: Sequence[Row], first: Line, separator: str) -> list[Heading]:
    """Every way to take `line`, which stands above the line `first` of `rows`."""
    found = _headings(line, rows, first, separator)
    if any(_takes_an_option_as_corner(heading, rows) for heading in found):
        raise _misfit(line, len(rows[0].cells))
    return found


def check_not_stranded(above: Sequence[Line], rows: Sequence[Row]) -> None:
    """Refuse to take the columns' names for a title because another line follows them."""
    for line, following in pairwise(above):
        fits = len(set(line.filled)) == len(rows[0].cells) > 1 and not line.is_comment
        if fits and _are_options(line.filled, rows):
            raise UserError(
                N_(
                    "Line {line} stands between the columns' names and the rows. "
                    "Give it payoffs, or take it out."
                ),
                line=following.number,
            )


def _takes_an_option_as_corner(heading: Heading, rows: Sequence[Row]) -> bool:
    """As with "L C R" or "C1 C2 C3" over two columns, which means that a column is missing."""
    said = [name.casefold() for name in (heading.corner, *heading.names)]
    counted = said == [f"{said[0][:-1]}{place}" for place in range(1, len(said) + 1)]
    return len(said) > 2 and (
        counted
        or (said[0], said[-1]) in (("l", "r"), ("left", "right"))
        or said == [row.name.casefold() for row in rows]
    )


def _headings(line: Line, rows: Sequence[Row], first: Line, separator: str) -> list[Heading]:
    if line.is_comment or not line.filled:
        return [TITLE]
    if separator == SPACE:
        return _spaced(line, rows, first)
    if len(line.filled) == 1 < len(rows[0].cells):
        spaced = Line(line.number, line.text, cells_of(line.filled[0], SPACE))
        return (
            _spaced(spaced, rows, first)
            if rows[0].name and _are_options(spaced.cells, rows)
            else [TITLE]
        )
    return [_delimited(line, rows, first, separator)]


def _delimited(line: Line, rows: Sequence[Row], first: Line, separator: str) -> Heading:
    cells, width, named = line.filled, len(rows[0].cells), bool(rows[0].name)
    if len(cells) == width + 1 and named:
        return Heading(cells[1:], cells[0])
    if len(cells) == 1:
        return Heading(cells) if line.margin else TITLE
    if len(cells) == width and not (named and not line.margin and _is_short(line, rows, first)):
        return Heading(cells)
    prose = (separator[0] == "," and ", " in line.text) or first.after_gap
    names = _are_options(cells, rows) or (named and _opens_with_corner(cells, rows))
    if prose and not line.margin and not names:
        return TITLE
    raise _misfit(line, width)


def _is_short(line: Line, rows: Sequence[Row], first: Line) -> bool:
    """Whether the cell above the rows' names is a corner, which leaves a column with no name."""
    markdown = first.after_rule and line.text.lstrip().startswith("|")
    odd_one_out = _are_options(line.cells[1:], rows) and not _are_options(line.cells, rows)
    return markdown or odd_one_out or _opens_with_corner(line.cells, rows)


def _spaced(line: Line, rows: Sequence[Row], first: Line) -> list[Heading]:
    width, named = len(rows[0].cells), bool(rows[0].name)
    gapped = [each.strip('" ') for each in split_outside(line.text.strip(), r"\s\s+|\t")]
    corner = _CORNER.match(line.text)
    said = cells_of(line.text[corner.end() :], SPACE) if corner else line.filled
    surely = bool(corner) or _are_options(said, rows)
    if (first.after_gap and not named) or (len(gapped) == 1 and not surely and _is_title(line)):
        return [TITLE]
    for names in (gapped, [cell for cell in cells_of(line.text, ",") if cell]):
        if len(names) == width > 1 and not (named and _opens_with_corner(names, rows)):
            return [Heading(tuple(names))]
        if len(names) == width + 1 and named and (names is gapped or width > 1):
            return [Heading(tuple(names[1:]), names[0])]
    label = corner[1] if corner else ""
    if len(said) == width and not (named and not corner and _opens_with_corner(said, rows)):
        return [Heading(said, label) if width > 1 or corner else TITLE]
    if width < len(said) <= _MOST_WORDS:
        if found := _grouped(said, rows, label):
            return [found]
        if surely or (named and width > 1 and not first.after_gap and _could_be_names(said, rows)):
            return _every_grouping(line, said, rows, label) + [TITLE] * (not surely)
    cornered = named and len(said) > 2 and _opens_with_corner(said, rows)
    if len(said) > 1 and (
        surely
        or (cornered and len(said) <= width)
        or (len(gapped) > 1 and line.indent > first.indent)
    ):
        raise _misfit(line, width)
    return [TITLE]


def _grouped(said: Sequence[str], rows: Sequence[Row], corner: str) -> Heading | None:
    """The names in more words than there are columns, if the words show where each begins."""
    width, names = len(rows[0].cells), {row.name.casefold() for row in rows}
    signs: list[Callable[[int], bool]] = [
        lambda at: said[at] == said[0],  # Dive left Dive right
        lambda at: said[at - 1] == said[-1],  # High price Low price
        lambda at: not words.NEGATION.fullmatch(said[at - 1]),  # Buy Not Buy
        lambda at: said[at][:1].isupper(),  # Stay home Go out
        lambda at: said[at][:1].isupper() and not _binds(said[at - 1], said[at], names),
    ]
    tiled = _tiled(said, names)
    if len(tiled) == width:
        return Heading(tiled, corner)
    lead, last = " ".join(said[:-width]), tuple(said[-width:])
    known = not corner and (words.CORNER.fullmatch(lead) or words.CORNER_WORD.fullmatch(lead))
    short = all(len(word) <= 2 for word in last)
    if rows[0].name and not words.NEGATION.fullmatch(said[-width - 1]) and said[0] not in said[1:]:
        mirrored = len(rows) == width and {word.casefold() for word in last} == names
        if known or mirrored or (short and len(said) == width + 1):
            return Heading(last, f"{corner} {lead}".strip())
    groupings = {_cut(said, [at for at in range(1, len(said)) if sign(at)]) for sign in signs}
    fitting = [
        grouping
        for grouping in groupings
        if len(set(grouping)) == len(grouping) == width > 1
        and not any(
            words.LINKING.fullmatch(name.split()[-1]) and name[-1].islower()
            for name in grouping[:-1]
            if name
        )
    ]
    return Heading(fitting[0], corner) if len(fitting) == 1 else None


def _binds(word: str, following: str, names: set[str]) -> bool:
    both = f" {word} {following} ".casefold()
    return bool(words.NEGATION.fullmatch(word)) or any(both in f" {name} " for name in names)


def _tiled(said: Sequence[str], names: set[str]) -> tuple[str, ...]:
    """`said` as a string of the rows' names, or nothing if it is not one."""
    ways: dict[int, tuple[str, ...]] = {0: ()}
    for start, end in combinations(range(len(said) + 1), 2):
        name = " ".join(said[start:end]) if start in ways else ""
        if name and name.casefold() in names and name not in ways[start]:
            ways.setdefault(end, (*ways[start], name))
    return ways.get(len(said), ())


def _every_grouping(
    line: Line, said: Sequence[str], rows: Sequence[Row], corner: str
) -> list[Heading]:
    width = len(rows[0].cells)
    if comb(len(said) - 1, width - 1) > MAX_READINGS - 2:
        raise UserError(
            N_(
                "I can't tell where each name ends in line {line}, {text}. Put two spaces between "
                "the names, or # and a space before a title."
            ),
            line=line.number,
            text=quoted(line.text.strip()),
        )
    found = [
        Heading(_cut(said, cuts), corner) for cuts in combinations(range(1, len(said)), width - 1)
    ]
    if rows[0].name and (corner or len(said) == width + 1):
        found.append(Heading(tuple(said[-width:]), " ".join([corner, *said[:-width]]).strip()))
    return found


def _cut(said: Sequence[str], cuts: Sequence[int]) -> tuple[str, ...]:
    return tuple(" ".join(said[a:b]) for a, b in pairwise([0, *cuts, len(said)]))


def _is_title(line: Line) -> bool:
    """Whether `line` reads like "Matching pennies" or "Firm A", and not like "Left Right"."""
    first, *others = line.filled
    if first in others and not words.LINKING.fullmatch(first):
        return False
    if (
        words.CORNER_WORD.fullmatch(first)
        and all(map(words.OPTION.fullmatch, others[-2:]))
        and others[1:]
    ):
        return False
    if (
        len(others) == 1
        and is_name(first)
        and (is_payoff(others[0]) or words.PLAYER.fullmatch(line.prose))
    ):
        return True
    return _is_sentence(line.filled) or bool(words.TITLE.search(line.text))


def _is_sentence(said: Sequence[str]) -> bool:
    capitals = [word[:1].isupper() for word in said]
    return len(said) > 1 and capitals[0] and not any(capitals[1:]) and said[-1].islower()


def _are_options(said: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether the words are all usual names for options, or words from the rows' names."""
    known = {word.casefold() for row in rows for word in row.name.split()}
    return (
        len(said) > 1
        and not _is_sentence(said)
        and all(word.casefold() in known or words.OPTION.fullmatch(word) for word in said)
    )


def _could_be_names(said: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether the words are cased like the rows' names, and do not make a phrase."""
    links = {word for word in said[:-1] if words.LINKING.fullmatch(word) and word.islower()}
    phrase = links - {"in", "on"}  # Which may end a name: Give in, Drive on.
    return not phrase and said[0].islower() == rows[0].name.split()[0].islower()


def _opens_with_corner(cells: Sequence[str], rows: Sequence[Row]) -> bool:
    names = [row.name for row in rows]
    cornered = "\\" in cells[0] or words.CORNER_WORD.fullmatch(cells[0])
    alone = not any(map(words.CORNER.fullmatch, cells[1:]))
    return (
        bool(
            cornered or (words.CORNER.fullmatch(cells[0]) and alone and cells[0].casefold() != "no")
        )
        and cells[0] not in names
    )


def _misfit(line: Line, width: int) -> UserError:
    return UserError(
        N_(
            "The heading on line {line}, {text}, does not give one name to each column of "
            "payoffs, of which there are {width}. Is a name missing, or a cell?"
        ),
        line=line.number,
        text=quoted(line.text.strip(), 40),
        width=width,
    )
