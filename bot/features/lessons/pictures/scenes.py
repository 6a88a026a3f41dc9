"""Diagrams that each tell one lesson's story."""

from collections.abc import Sequence

import numpy as np

from bot.charts import theme
from bot.features.lessons.pictures.canvas import Canvas


def seal_chart(text: str, digest: str) -> bytes:
    """A commitment's text, and its hash as 256 lights."""
    canvas = Canvas("Hidden until you throw", 540)
    head, _, salt = text.rpartition(":")
    canvas.box((22, 72), (756, 100), theme.PANEL)
    canvas.text((400, 102), f"{head}:", theme.HIGHLIGHT, theme.TITLE, family="monospace")
    canvas.text((400, 144), salt, theme.MUTED, theme.LABEL, family="monospace")
    canvas.arrow((620, 180), (620, 274))
    canvas.text((642, 220), "SHA-256", theme.MUTED, align="left")
    canvas.text((22, 250), "Shown before you throw", size=theme.TITLE, bold=True, align="left")
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(digest), np.uint8))
    rows, columns = np.divmod(np.arange(len(bits)), 32)
    colours = np.where(bits, theme.PLAYER, theme.PANEL)
    canvas.axes.scatter(
        34 + 23.6 * columns, 296 + 23.6 * rows, 20**2, colours, marker="s", linewidths=0
    )
    canvas.text((400, 506), f"{digest[:32]}…", size=theme.LABEL, family="monospace")
    return canvas.png()


def goal_chart(names: Sequence[str], shots: Sequence[float], dives: Sequence[float]) -> bytes:
    """How often the kicker and the keeper pick each part of the goal."""
    canvas = Canvas("Where each should go")
    left, right, top, ground = 40, 760, 90, 380
    for net in range(left, right, 30):
        canvas.line((net, top), (net, ground), colour=theme.PANEL, width=2)
    for net in range(top, ground, 29):
        canvas.line((left, net), (right, net), colour=theme.PANEL, width=2)
    posts = ((left, ground), (left, top), (right, top), (right, ground))
    canvas.line(*posts, colour=theme.TEXT, width=10)
    canvas.line((16, ground), (784, ground), width=6)
    sides = ((shots, theme.PLAYER, -50), (dives, theme.OPPONENT, 50))
    for index, name in enumerate(names):
        middle = left + (right - left) * (index + 0.5) / len(names)
        canvas.text((middle, ground + 32), name, size=theme.LABEL)
        for shares, colour, offset in sides:
            x, height = middle + offset, 340 * shares[index]
            canvas.box((x - 42, ground - 4 - height), (84, height), colour)
            label = f"{shares[index]:.0%}"
            canvas.text((x, ground - 28 - height), label, colour, theme.LABEL, bold=True)
    canvas.text((380, 466), "■ Kicker", theme.PLAYER, theme.LABEL, align="right")
    canvas.text((420, 466), "■ Keeper", theme.OPPONENT, theme.LABEL, align="left")
    return canvas.png()


def counters_chart(names: Sequence[str], shares: Sequence[float], wins: Sequence[int]) -> bytes:
    """Three units sized by use. Each wins `wins` against the next; a loss turns the arrow round."""
    canvas = Canvas("Best mix, and who beats whom", 560)
    centres = np.array([(400, 175), (640, 420), (160, 420)])
    radii = [22 + 64 * share**0.5 for share in shares]
    for unit, following in enumerate((1, 2, 0)):
        x, y = centres[unit]
        share, colour = f"{shares[unit]:.0%}", theme.PLAYER if shares[unit] else theme.GRID
        canvas.disc((x, y), radii[unit], colour)
        if shares[unit]:
            canvas.text((x, y + 2), share, theme.BACKGROUND, theme.TITLE, bold=True)
        name = names[unit] if shares[unit] else f"{names[unit]} {share}"
        at, align = ((x, 532), "center") if unit else ((x + radii[unit] + 16, y - 40), "left")
        canvas.text(at, name, size=theme.LABEL, bold=True, align=align)

        way = centres[following] - centres[unit]
        way = way / np.hypot(*way)
        start = centres[unit] + way * (radii[unit] + 10)
        end = centres[following] - way * (radii[following] + 10)
        canvas.arrow(*((start, end) if wins[unit] > 0 else (end, start)))
        x, y = (start + end) / 2 + 36 * np.array([way[1], -way[0]])
        canvas.text((x, y), f"+{abs(wins[unit])}", theme.HIGHLIGHT, theme.TITLE, bold=True)
    return canvas.png()


def road_chart(own: float, rival: float, share: float) -> bytes:
    """Two dealers on a road from 0 to 1, and whose the customers are. `share` goes to `own`."""
    canvas = Canvas("Customers go to the nearer dealer", 460)
    left, length, road = 40, 720, 236
    canvas.box((left, road - 26), (length, 52), theme.PANEL)
    own_first = own <= rival
    dealers = (
        ("You", own, share, theme.PLAYER, -1, own_first),
        ("Rival", rival, 1 - share, theme.OPPONENT, 1, not own_first),
    )
    for name, place, custom, colour, side, first in dealers:
        start = left + (0 if first else length * (1 - custom))
        canvas.box((start + 2, road - 26), (length * custom - 4, 52), colour)
        middle = (start + length * custom / 2, road + 2)
        canvas.text(middle, f"{custom:.0%}", theme.BACKGROUND, theme.TITLE, bold=True)
        x, y = left + length * place, road + 100 * side
        canvas.line((x, road + 28 * side), (x, y - 34 * side), colour=colour, width=6)
        canvas.box((x - 62, y - 34), (124, 68), theme.PANEL, edge=colour)
        canvas.text((x, y + 2), name, colour, theme.TITLE, bold=True)
    for mile in range(11):
        canvas.text((left + length * mile / 10, 420), str(mile), theme.MUTED)
    canvas.text((22, 380), "Mile", theme.MUTED, align="left")
    return canvas.png()
