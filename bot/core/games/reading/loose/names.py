"""The options' names that the words around a layout suggest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, pairwise

from bot.core.games.reading.draft import Draft, Row, by_outcome
from bot.core.games.reading.numbers import rising
from bot.core.games.reading.result import Kind

_WALL = r"[|\t;,/()\[\]{}=&\"“”→]|->|(?<!\w)['\u2018’]|['’](?!\w)|:(?! \w)| {2,}| (?:vs?\.?|-) "
_LONGEST = 2000
_CODE = re.compile(r"=|<-|\w\(|import ")


def phrases(text: str, walls: str = _WALL) -> list[str]:
    found = (part.strip(" :*_#!<>-.") for part in re.split(walls, text[-_LONGEST:]))
    return [part for part in found if re.search(r"[^\s!-/:-@]", part)]


def _cells(line: str) -> list[str]:
    """Between bars or tabs, a name may have any marks in it."""
    return phrases(line, r"[|\t]" if re.search(r"[|\t]", line) else _WALL)


def as_outcomes(draft: Draft, leads: Sequence[str]) -> Draft | None:
    """`draft` rearranged, if the text that leads up to each cell names an option for each side."""
    cells = [Row(row.line, "", (cell,)) for row in draft.rows for cell in row.cells]
    said = [phrases(lead.replace("\n", "|")) for lead in leads]
    lines = [phrases(lead.rpartition("\n")[2]) for lead in leads]
    words = [" ".join(each).split() for each in lines]
    # In a nested dictionary, a row's name comes only before its first cell.
    nested: list[Sequence[str]] = []
    for names in said:
        nested.append(names[-2:] if len(names) > 1 or not nested else [*nested[-1][:1], *names])
    for profiles in (
        [each[:2] for each in lines],
        [each[-2:] for each in lines],
        nested,
        [each if len(each) != 1 else list(each[0]) for each in words],
    ):
        if found := by_outcome(profiles, cells):
            return replace(found, kind=Kind.OUTCOMES)
    return None


def row_name(lead: str) -> str:
    *before, line = lead.split("\n")
    parts = re.split(r"[|\t]", line)
    # After the last bar, words label the payoff, as in "Dear | X: 20".
    names = (
        _cells("|".join([*parts[:-1], ""])) or phrases(line) or phrases("".join(before[1:][-1:]))
    )
    return "" if not names or _CODE.search(parts[-1][-30:]) else names[-1]


def with_names(draft: Draft, above: Sequence[str]) -> Iterator[tuple[Draft, int]]:
    """`draft` with each heading that fits, best first, and a score for the fit."""
    names, width = [row.name for row in draft.rows], len(draft.rows[0].cells)
    for at, columns, score in _headings(above, width, names):
        rest = [line.strip(" #") for line in (*above[:at], *above[at + 1 :])]
        notes = [line for line in rest if phrases(line) and line not in columns]
        title = notes.pop(0) if notes and not _CODE.search(notes[0]) else ""
        kind = draft.kind
        if kind in (Kind.PLAIN, Kind.PAIRS) and score < 2 and (columns or title):
            kind = Kind.COLUMN_NAMES if columns else Kind.TITLE if score else kind
        named = replace(
            draft, columns=columns, title=title, notes=(*notes, *draft.notes), kind=kind
        )
        for each in _players(named):
            yield each, score + (all(names) and len(set(names)) == len(names))


def _headings(
    above: Sequence[str], width: int, rows: Sequence[str]
) -> Iterator[tuple[int, Sequence[str], int]]:
    """Which line it is, the names in it, and a score: 2 for a name to each column."""
    near = [(at, line) for at, line in enumerate(above) if phrases(line) and not _CODE.search(line)]
    near.reverse()
    for split in (_cells, lambda line: " ".join(phrases(line)).split()):
        for at, line in near[:2]:
            names = split(line)
            filled = split is _cells and not re.match(r"[,;\t]|\| *\|", line)
            cornered = filled or names[1:] == rows or rising(names[1:])
            fits = len(names) == width or (cornered and len(names) == width + 1)
            mixed = not re.search(r"[|\t]", line) and len({*map(str.isdecimal, names[-width:])}) > 1
            cornerless = len(names) == width and (names[1:] == rows or "\\" in names[0])
            if fits and not mixed and not cornerless:
                yield at, names[-width:], 2
                if (
                    split is not _cells
                    and len(near) == 1
                    and not cornered
                    and len(line) > 3 * width
                ):
                    yield len(above), (), 1
                return
    # One name a line, perhaps with a player's name between them and the rows.
    names = [line.strip() for _, line in reversed(near[: width + 1]) if len(line.split()) == 1]
    if len(names) >= width:
        alike = len({name[0] for name in names[:width]}) == 1 or names[:width] == rows
        yield len(above), names[:width] if alike else names[-width:], 2
        return
    # A line of cells is a heading, and so is a list of the rows' names. Neither can be left out.
    words = near[0][1].split() if near else []
    if words == rows or re.search(r"[\w)] *[|\t;\\] *\w|\w,\w", near[0][1] if near else ""):
        return
    if all(rows) and width < len(words) <= 3 * width + 1:
        splits = [
            [" ".join(words[a:b]) for a, b in pairwise((0, *cuts, len(words)))]
            for cuts in islice(combinations(range(1, len(words)), width - 1), 500)
        ]
        splits.sort(key=lambda names: _oddness(names, rows))
        for names in (*splits[:2], *[words[1:]] * (len(words) == width + 1)):
            yield near[0][0], names, 1
    yield len(above), (), int(width < len(words))


def _oddness(names: Sequence[str], rows: Sequence[str]) -> tuple[int, ...]:
    lengths = [name.count(" ") for name in names]
    known = sum(name.lower() in map(str.lower, rows) for name in names)
    return -known, sum(not name[0].isupper() for name in names), max(lengths) - min(lengths)


def _players(draft: Draft) -> Iterator[Draft]:
    """`draft`, and also without a player's name before its first row's name."""
    first, *others = draft.rows
    words, usual = first.name.split(), max(len(row.name.split()) for row in others)
    known = [name for name in draft.columns if first.name.endswith(" " + name)]
    usual = len(known[0].split()) if known else usual
    player, name = " ".join(words[:-usual]), " ".join(words[-usual:])
    found = [draft]
    if draft.sides:
        found = [replace(draft, sides=(draft.sides[0], draft.title), title="")]
    elif player and usual < 3 and name not in [row.name for row in others]:
        rows, sides = [replace(first, name=name), *others], (player, draft.title)
        found.append(replace(draft, rows=rows, sides=sides, title="", kind=Kind.PLAYER_FIRST))
    yield from reversed(found) if name in draft.columns else found
