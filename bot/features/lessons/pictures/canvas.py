"""A blank sheet for diagrams."""

from typing import TYPE_CHECKING, Any

from bot.charts import theme
from bot.charts.figure import new_figure, to_png

Point = tuple[float, float]

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Canvas:
    """Measured in pixels from the top left. Later marks cover earlier ones."""

    def __init__(self, title: str, height: int = 500) -> None:
        self._figure = new_figure(height)
        self._figure.set_layout_engine("none")
        self.axes: Axes = self._figure.add_axes((0, 0, 1, 1))
        self.axes.set(xlim=(0, theme.WIDTH), ylim=(height, 0))
        self.axes.set_axis_off()
        self.text((22, 38), title, size=theme.TITLE, bold=True, align="left")

    def text(
        self,
        at: Point,
        words: str,
        colour: str = theme.TEXT,
        size: int = theme.SMALL,
        *,
        bold: bool = False,
        align: str = "center",
        **style: Any,
    ) -> None:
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

    def png(self) -> bytes:
        return to_png(self._figure)
