"""One outcome a line: an option for each side, and then the payoffs, as in "Hunt Rest 0 3"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import prod

from bot.core.games.reading.draft import Draft, Row
from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.numbers import is_name, is_payoff
from bot.core.games.reading.result import Kind, Reading, too_many_players

_BETWEEN_NAMES = re.compile(r"[,;|\t/]| {2,}| (?:vs?\.?|and|&|-) ")
_PIECE = re.compile(r'[^\s,;|()\[\]:="]+')
_AROUND_NAMES = ' \t,;|()[]:="->→'


@dataclass(frozen=True)
class _Outcome:
    line: int
    names: tuple[str, ...]
    """Split where the line has separators, and otherwise into words."""
    payoffs: tuple[str, ...]


def read(lines: Sequence[Line]) -> list[Reading]:
    above, outcomes = _outcomes(lines)
    if len(outcomes) < 4 or any(len(each.payoffs) > 2 for each in outcomes):
        return []
    profiles = [each.names for each in outcomes]
    if any(len(names) != 2 for names in profiles):
        profiles = _parted(profiles)
    if not _is_complete(profiles):
        return []
    found = dict(zip(profiles, outcomes, strict=True))
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*profiles, strict=True))
    table = [
        Row(
            found[row, columns[0]].line,
            row,
            tuple(", ".join(found[row, each].payoffs) for each in columns),
        )
        for row in rows
    ]
    heading = _names(above[-1].text) if above else ()
    headed = len(heading) == 2 + len(outcomes[0].payoffs) and _BETWEEN_NAMES.search(above[-1].text)
    title, *notes = [line.prose for line in (above[:-1] if headed else above)] or [""]
    sides = heading[:2] if headed else ()
    return [Draft(table, columns, sides, title, tuple(notes), Kind.OUTCOMES).reading()]


def check_players(lines: Sequence[Line]) -> None:
    _, outcomes = _outcomes(lines)
    listed = outcomes and all(len(each.names) == len(each.payoffs) == 3 for each in outcomes)
    if listed and _is_complete([each.names for each in outcomes]):
        raise too_many_players(outcomes[0].line)


def _outcomes(lines: Sequence[Line]) -> tuple[Sequence[Line], list[_Outcome]]:
    """The lines above the outcomes, and the outcomes, if every other line is one."""
    found = [_outcome(line) for line in lines]
    start = sum(1 for _ in takewhile(lambda each: each is None, found))
    outcomes = [each for each in found[start:] if each]
    return lines[:start], outcomes if len(outcomes) == len(lines) - start else []


def _outcome(line: Line) -> _Outcome | None:
    pieces = list(_PIECE.finditer(line.text))
    payoffs = list(takewhile(lambda piece: is_payoff(piece[0]), reversed(pieces)))[::-1]
    names = _names(line.text[: payoffs[0].start()]) if payoffs else ()
    if len(names) == 1 and re.fullmatch("[A-Z]{2}", names[0]):
        names = tuple(names[0])  # As in CC, CD, DC and DD.
    if line.is_comment or len(names) < 2 or not all(map(is_name, names)):
        return None
    return _Outcome(line.number, names, tuple(piece[0] for piece in payoffs))


def _names(text: str) -> tuple[str, ...]:
    text = text.strip(_AROUND_NAMES)
    names = [name for each in _BETWEEN_NAMES.split(text) if (name := each.strip(_AROUND_NAMES))]
    return tuple(names if len(names) > 1 else text.split())


def _parted(lines: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Names of several words, parted where the lines show them to take turns."""
    words = [" ".join(line).split() for line in lines]
    if max(map(len, words)) > 12:
        return []
    for cut in range(1, len(words[0])):
        first = words[0][:cut]
        for width in range(2, len(words) // 2 + 1):
            if len(words) % width or words[width - 1][:cut] != first:
                continue
            ends = [len(line) - cut for line in words[:width]] * (len(words) // width)
            parted: list[tuple[str, ...]] = [
                (" ".join(line[:-end]), " ".join(line[-end:]))
                for line, end in zip(words, ends, strict=True)
            ]
            if min(ends) > 0 and _is_complete(parted):
                return parted
    return []


def _is_complete(profiles: Sequence[tuple[str, ...]]) -> bool:
    """Whether each side has options, and every combination of them comes once."""
    counts = [len(set(names)) for names in zip(*profiles, strict=True)]
    return min(counts, default=0) > 1 and prod(counts) == len(set(profiles)) == len(profiles)
