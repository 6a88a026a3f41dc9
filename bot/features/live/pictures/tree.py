"""The last stages of a knockout's bracket, from left to right, with the entrants' names."""

from collections.abc import Mapping

from bot.charts.png import palette_png
from bot.charts.sprites import blank, drawing, fill, place, rounded_box, text
from bot.charts.theme import BACKGROUND, GRID, MUTED, PANEL, WIDTH
from bot.features.live.pictures.wheel import SIZE, colours, cup, slots
from bot.features.live.rules.bracket import Bracket
from bot.screens.pictures.names import drawn_name

MOST_MATCHES = 8
"""A stage with more matches has no room for names."""

_MARGIN, _GAP = 10, 22


def tree(stages: Bracket, names: Mapping[int, str | None]) -> bytes:
    """Draw the stages, and empty ones up to the final. Someone with no name gets their number."""
    columns = [slots(stage) for stage in stages]
    columns.append([match.winner for match in stages[-1]])
    while len(columns[-1]) > 1:
        columns.append([None] * (len(columns[-1]) // 2))
    columns.pop()
    lit = colours(stages)
    step = min(460, (WIDTH - 2 * _MARGIN + _GAP) // len(columns))
    width, half = step - _GAP, min(36, (SIZE - 2 * _MARGIN) // len(columns[0]) // 2 - 1)
    size, image = min(36, half + 11), blank(WIDTH, SIZE, BACKGROUND)
    start = (WIDTH + _GAP - step * len(columns)) // 2

    def middle(at: float, count: int) -> int:
        return round(_MARGIN + (SIZE - 2 * _MARGIN) * (at + 0.5) / count)

    for column, entrants in enumerate(columns):
        left, count = start + column * step, len(entrants)
        for at, entrant in enumerate(entrants):
            if not entrant and not column:
                continue
            y, right = middle(at, count), left + width
            rounded_box(image, (left, y - half, right, y + half), 10, PANEL)
            if entrant:
                name = drawn_name(names.get(entrant), f"#{entrant}", width - 16)
                label = text(name, size, lit.get(entrant, MUTED), PANEL, width - 16)
                place(image, label[max(0, len(label) // 2 - half) :][: 2 * half], left + 8, y, 0)
            if count > 2:
                onward, x = middle(at // 2, count // 2), right + _GAP // 2
                through = entrant is not None and columns[column + 1][at // 2] == entrant
                colour = lit.get(entrant or 0, MUTED) if through else GRID
                fill(image, (right, y - 2, x, y + 2), colour)
                fill(image, (x - 2, min(y, onward) - 2, x + 2, max(y, onward) + 2), colour)
                if through or not columns[column + 1][at // 2]:
                    fill(image, (x, onward - 2, left + step, onward + 2), colour)
    place(image, drawing(cup, 800, BACKGROUND)[336:464, 330:470], left + width / 2, SIZE / 2)
    return palette_png(image)
