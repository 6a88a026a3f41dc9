"""A matplotlib figure for diagrams, which is drawn on in pixels."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.rps import UNIFORM, Mix

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Point = tuple[float, float]


class Canvas:
    """Coordinates are pixels from the top left. Later shapes cover earlier ones."""

    def __init__(
        self,
        title: str,
        height: int = theme.MIN_HEIGHT,
        width: int = theme.WIDTH,
        *,
        large: bool = False,
    ) -> None:
        self._figure = new_figure(height, large=large)
        self._figure.set_figwidth(width / self._figure.dpi)
        self._figure.set_layout_engine("none")
        self.axes: Axes = self._figure.add_axes((0, 0, 1, 1))
        self.axes.set(xlim=(0, width), ylim=(height, 0))
        self.axes.set_axis_off()
        self.heading((22, 38), title)

    def heading(self, at: Point, words: str) -> None:
        self.text(at, words, size=theme.TITLE, bold=True, align="left", room=778 - at[0])

    def text(
        self,
        at: Point,
        words: str,
        colour: str = theme.TEXT,
        size: int = theme.SMALL,
        *,
        bold: bool = False,
        align: str = "center",
        room: float = theme.WIDTH,
        **style: Any,
    ) -> None:
        size = theme.fitting_size(words, size, room, bold)
        weight = "bold" if bold else "normal"
        self.axes.text(
            *at, words, color=colour, size=size, weight=weight, ha=align, va="center", **style
        )

    def box(
        self, corner: Point, size: Point, fill: str, strength: float = 1, edge: str = "none"
    ) -> None:
        from matplotlib.patches import FancyBboxPatch

        rounding = f"round,pad=0,rounding_size={min(10, min(size) / 5)}"
        self.axes.add_patch(
            FancyBboxPatch(corner, *size, rounding, fc=(fill, strength), ec=edge, lw=5)
        )

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        from matplotlib.patches import Circle

        self.axes.add_patch(Circle(centre, radius, fc=fill))

    def line(self, *points: Point, colour: str = theme.GRID, width: float = 3) -> None:
        self.axes.plot(*zip(*points, strict=True), color=colour, linewidth=width, zorder=1)

    def arrow(self, start: Point, end: Point, colour: str = theme.MUTED) -> None:
        style = {"arrowstyle": "-|>", "color": colour, "linewidth": 5, "mutation_scale": 36}
        self.axes.annotate("", end, start, arrowprops=style)

    def triangle(
        self,
        top: Point,
        width: float,
        names: Sequence[str],
        overhang: float = 0,
        colours: Sequence[str] = theme.MOVE_COLOURS,
        **style: Any,
    ) -> np.ndarray:
        """Draw the triangle of all mixes of three options, and return its corners.

        A mix lies at `mix @ corners`. The lower names reach `overhang` pixels past their corners.
        """
        (x, y), half = top, width / 2
        base, reach = y + half * 3**0.5, half + overhang
        corners = np.array([top, (x - half, base), (x + half, base)])
        self.axes.fill(*corners.T, fc=theme.PANEL, ec=theme.GRID, lw=2, zorder=0)
        places = {"center": (x, y - 32), "left": (x - reach, base + 34)}
        places["right"] = (x + reach, base + 34)
        for (align, at), name, colour in zip(places.items(), names, colours, strict=True):
            self.text(at, name, colour, align=align, **style)
        return corners

    def mark_mix(self, corners: np.ndarray, mix: Mix, names: tuple[str, str], key: float) -> None:
        """Mark `mix` and Nash play on a triangle, with a legend `key` pixels from the top."""
        self.axes.plot(*(mix @ corners), "o", color=theme.PLAYER, ms=28, label=names[0])
        self.axes.plot(*(UNIFORM @ corners), "+", color=theme.TEXT, ms=30, mew=4, label=names[1])
        place = {"bbox_to_anchor": (0, key), "bbox_transform": self.axes.transData}
        self.axes.legend(loc="upper left", handletextpad=0.2, fontsize=theme.TITLE, **place)

    def chart(self, share: float) -> "Axes":
        """Add ordinary axes at the bottom, taking this share of the height."""
        self._figure.set_layout_engine("constrained", rect=(0, 0, 1, share))
        return self._figure.subplots()

    def png(self) -> bytes:
        return to_png(self._figure)

    def pdf(self) -> bytes:
        self._figure.savefig(file := io.BytesIO(), format="pdf")
        return file.getvalue()
