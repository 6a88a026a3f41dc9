"""Pictures of mixes and of luck."""

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.luck import score_distribution, spread
from bot.core.rules import MOVE_NAMES, UNIFORM, Mix, earnings, exploitability, normalised
from bot.features.lessons.pictures.canvas import Canvas
from bot.i18n import signed

_GRID, _BANDS = 30, 5


def spinner_chart(mix: Mix) -> bytes:
    """A mix as a spinner, beside what each reply earns against it."""
    from matplotlib.patches import Wedge

    canvas = Canvas("Your spinner", 460)
    centre, start = np.array([200, 260]), -90.0
    for share, colour in zip(mix, theme.MOVE_COLOURS, strict=True):
        if share:
            end = start + 360 * share
            canvas.axes.add_patch(Wedge(tuple(centre), 172, start, end, width=132, fc=colour))
            middle = np.radians((start + end) / 2)
            x, y = centre + 106 * np.array([np.cos(middle), np.sin(middle)])
            canvas.text((x, y), f"{share:.0%}", theme.BACKGROUND, theme.TITLE, bold=True)
            start = end
    canvas.text((440, 38), "A reply earns", size=theme.TITLE, bold=True, align="left")
    for move, earned in enumerate(earnings(mix)):
        top, colour = 112 + 118 * move, theme.MOVE_COLOURS[move]
        canvas.text((440, top), MOVE_NAMES[move].title(), colour, theme.LABEL, align="left")
        canvas.text((770, top), signed(earned, 2), size=theme.LABEL, bold=True, align="right")
        canvas.box((440, top + 26), (330, 36), theme.PANEL)
        canvas.box((605 + 165 * min(earned, 0), top + 26), (165 * abs(earned), 36), colour)
        canvas.line((605, top + 22), (605, top + 66), colour=theme.MUTED)
    return canvas.png()


def luck_chart(rounds: int, net: int, whose: str) -> bytes:
    """The chance of each score under Nash play, with `net` and the tail beyond it marked."""
    scores, chances = np.arange(-rounds, rounds + 1), score_distribution(rounds)
    beyond = scores >= net if net >= 0 else scores <= net
    reach = max(3.5 * spread(rounds), 1.15 * abs(net))
    shown = abs(scores) <= min(reach, 5 * spread(rounds))

    figure = new_figure()
    figure.suptitle(f"Scores of Nash play, {rounds}-round games", x=0.03, ha="left")
    axes = figure.subplots()
    colours = np.where(beyond, theme.PLAYER, theme.GRID)[shown]
    axes.bar(scores[shown], chances[shown], 0.85 if reach < 40 else 1, color=colours)
    axes.axvline(net, color=theme.HIGHLIGHT, linewidth=4)
    axes.annotate(
        f"{whose} {signed(net)}",
        (net, 1.12 * chances.max()),
        xytext=(-12 if net > 0 else 12, 0),
        textcoords="offset points",
        ha="right" if net > 0 else "left",
        color=theme.HIGHLIGHT,
        size=theme.TITLE,
        weight="bold",
    )
    axes.set(xlim=(-reach, reach), ylim=(0, 1.25 * chances.max()), yticks=[])
    axes.set_xlabel("Wins minus losses")
    axes.locator_params("x", integer=True, nbins=6, steps=[1, 2, 5, 10])
    axes.spines["left"].set_visible(False)
    return to_png(figure)


def exploitability_chart(mix: Mix, whose: str) -> bytes:
    """Every mix as a point of a triangle, shaded by what the best reply wins, with `mix` marked."""
    canvas = Canvas("What the best reply wins", 600)
    corners = np.array([(340, 125), (90, 530), (590, 530)])

    grid = [
        normalised((rock, paper, _GRID - rock - paper))
        for rock in range(_GRID + 1)
        for paper in range(_GRID + 1 - rock)
    ]
    heights, levels = [exploitability(point) for point in grid], np.linspace(0, 1, _BANDS + 1)
    strengths = np.linspace(0.06, 0.9, _BANDS)
    shades = [(theme.OPPONENT, strength) for strength in strengths]
    across, down = (grid @ corners).T
    canvas.axes.tricontourf(across, down, heights, levels, colors=shades)
    for band, strength in enumerate(strengths):
        canvas.box((660, 380 - 56 * band), (40, 54), theme.OPPONENT, strength)
    for edge, level in enumerate(levels):
        canvas.text((712, 436 - 56 * edge), f"{level:g}", theme.MUTED, align="left")
    for move, ((x, y), offset) in enumerate(zip(corners, (-30, 36, 36), strict=True)):
        name = MOVE_NAMES[move].title()
        canvas.text((x, y + offset), name, theme.MOVE_COLOURS[move], theme.LABEL, bold=True)
    canvas.axes.plot(*(mix @ corners), "o", color=theme.PLAYER, ms=28, label=whose)
    canvas.axes.plot(*(UNIFORM @ corners), "+", color=theme.TEXT, ms=30, mew=4, label="Nash")
    canvas.axes.legend(loc="upper left", bbox_to_anchor=(0, 0.86), handletextpad=0.4)
    return canvas.png()
