"""Themed matplotlib figures, for the worker process only.

matplotlib is imported inside functions, here and in every chart, so that the bot's own process
can refer to a chart function without loading matplotlib.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.charts import theme
from bot.charts.png import rgba_png
from bot.i18n import ENGLISH, language

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

STYLE = Path(__file__).with_name("theme.mplstyle")
_MARGIN = 4


def new_figure(height: int = theme.MIN_HEIGHT, title: str = "", *, large: bool = False) -> "Figure":
    """An empty figure, `height` pixels tall. `large` is for a chart with room for larger print."""
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rc_file(STYLE, use_default_template=False)
    if large:
        matplotlib.rcParams.update({"font.size": theme.LARGE, "axes.titlesize": theme.LARGE})
    dpi = matplotlib.rcParams["figure.dpi"]
    figure = Figure(figsize=(theme.WIDTH / dpi, height / dpi), layout="constrained")
    if title:
        figure.suptitle(
            title, x=0.03, ha="left", size=theme.fitting_size(title, theme.TITLE, 750, bold=True)
        )
    return figure


def title_and_key(axes: "Axes", title: str, *entries: Any, **style: Any) -> None:
    """A title, with a legend in one row between it and the axes."""
    legend = axes.legend(*entries, ncols=3, loc=(0, 1.02), borderpad=0, **style)
    axes.set_title(title, pad=23 + legend.prop.get_size_in_points())


def to_png(figure: "Figure") -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    if language() != ENGLISH:
        _shrink_overhanging_labels(figure)
    # `savefig` gives the same pixels, but draws them twice.
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return rgba_png(np.asarray(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]


def _shrink_overhanging_labels(figure: "Figure") -> None:
    """Pictures are laid out for English, and a longer label could run off the edge."""
    from matplotlib.artist import Artist
    from matplotlib.text import Text

    for _attempt in range(4):
        figure.draw_without_rendering()
        legends = [*figure.legends, *filter(None, (axes.get_legend() for axes in figure.axes))]
        groups: list[tuple[Artist, list[Text]]] = [
            (legend, legend.get_texts()) for legend in legends
        ]
        for axes in figure.axes:
            labels = (*axes.get_children(), axes.xaxis.label)
            groups += [(each, [each]) for each in labels if isinstance(each, Text)]
        fits = True
        for artist, texts in groups:
            box = artist.get_window_extent()
            overhang = max(_MARGIN - box.x0, box.x1 + _MARGIN - theme.WIDTH)
            if box.width and overhang > 0:
                fits = False
                for text in texts:
                    text.set_fontsize(
                        float(text.get_fontsize()) * max(0.7, 0.98 - overhang / box.width)
                    )
        if fits:
            return
