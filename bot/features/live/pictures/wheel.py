"""A knockout's bracket as a wheel: entrants start at the rim, and the cup is at the hub."""

import math

from bot.charts.png import palette_png
from bot.charts.sprites import (
    Pen,
    Point,
    blank,
    drawing,
    paste,
    place,
    text,
)
from bot.charts.theme import BACKGROUND, GRID, HIGHLIGHT, MUTED, PLAYER, TEXT, WIDTH
from bot.features.live.rules.bracket import Bracket, Stage

SIZE = 556
_RIM, _HUB = 44.5, 9
_ROOM = WIDTH - SIZE - 24


def wheel(stages: Bracket, above: str, figure: str, below: str) -> bytes:
    """Draw a bracket that has no room for names, or none yet, beside a figure."""
    image = blank(WIDTH, SIZE, BACKGROUND)
    paste(image, drawing(lambda pen: _draw(pen, stages), SIZE, BACKGROUND), WIDTH - SIZE, 0)
    centre = _ROOM / 2 + 16
    place(image, text(above, 36, TEXT, BACKGROUND, _ROOM), centre, 186)
    place(image, text(figure, 104, PLAYER, BACKGROUND, _ROOM), centre, 278)
    place(image, text(below, 34, MUTED, BACKGROUND, _ROOM, False), centre, 366)
    return palette_png(image)


def _draw(pen: Pen, stages: Bracket) -> None:
    places, lit = 2 * len(stages[0]), colours(stages)
    levels = places.bit_length() - 1
    filled = [slots(stage) for stage in stages]
    if len(stages) < levels:
        filled.append([match.winner for match in stages[-1]])
    for level in range(levels):
        count = places >> level
        known = filled[level] if level < len(filled) else [None] * count
        outer, inner = (_RIM - (_RIM - _HUB) * (level + n) / (levels - 0.4) for n in (0, 1))
        width = min(1.5, 110 / count)
        # Draw the dim lines first, so that none covers a bright one.
        for at in sorted(range(count), key=lambda at: known[at] in lit):
            entrant, angle = known[at], _angle(at, count)
            if level == 0 and entrant is None:
                continue
            colour = lit.get(entrant or 0, GRID)
            if count == 2:
                pen.line(colour, width, _point(angle, outer), (50, 50))
                continue
            towards = _angle(at // 2, count // 2)
            turn = [_point(angle + (towards - angle) * step / 8, inner) for step in range(9)]
            turn = turn if count <= 32 else turn[::8]
            through = level < len(stages) and stages[level][at // 2].winner == entrant
            pen.line(colour if through else GRID, width, *turn)
            pen.line(colour, width, _point(angle, outer), turn[0])
    radius = 5 if places <= 16 else min(2.2, 115 / places)
    for at, entrant in enumerate(filled[0]):
        if entrant:
            pen.disc(*_point(_angle(at, places), _RIM), radius, lit.get(entrant, GRID))
    cup(pen)


def cup(pen: Pen) -> None:
    pen.disc(50, 50, _HUB, BACKGROUND)
    pen.arc((43.4, 44.8, 56.6, 50.6), 0, 360, 0.9, HIGHLIGHT)
    pen.box((45.8, 43.6, 54.2, 48), 0.4, HIGHLIGHT)
    pen.disc(50, 48, 4.2, HIGHLIGHT)
    pen.box((49.1, 51, 50.9, 55), 0, HIGHLIGHT)
    pen.box((46.6, 54.6, 53.4, 56.2), 0.6, HIGHLIGHT)


def colours(stages: Bracket) -> dict[int, str]:
    """The colour of each entrant who is still in."""
    alive = (n for m in stages[-1] for n in ((m.winner,) if m.ending else m.entrants) if n)
    return dict.fromkeys(alive, HIGHLIGHT if _champion(stages) else PLAYER)


def _champion(stages: Bracket) -> int | None:
    return stages[-1][0].winner if len(stages[-1]) == 1 else None


def slots(stage: Stage) -> list[int | None]:
    return [entrant for match in stage for entrant in match.entrants]


def _angle(at: int, count: int) -> float:
    return 2 * math.pi * (at + 0.5) / count


def _point(angle: float, radius: float) -> Point:
    return 50 - radius * math.sin(angle), 50 - radius * math.cos(angle)
