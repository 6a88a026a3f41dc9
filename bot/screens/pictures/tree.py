"""A game tree, growing from left to right, with the path of play lit."""

from collections.abc import Collection
from fractions import Fraction
from functools import partial
from itertools import accumulate, count, pairwise, product
from string import ascii_uppercase

import numpy as np

from bot.charts import theme
from bot.charts.canvas import Canvas, Point
from bot.core.engine import CHANCE
from bot.core.games.matrix_game import SIDES
from bot.core.games.trees.tree import Profile, Tree
from bot.i18n import _
from bot.screens.figure import Figure
from bot.screens.pictures.labels import can_draw, clipped
from bot.screens.words.trees import fraction, plan

_MOST_ROWS, _ROW, _ROW_WITH_ODDS = 12, 64, 90
_TOP, _BOTTOM, _MARGIN, _KEY_LINE = 84, 20, 40, 40
_LEAST_WIDTH = 620
_BEND, _GAP = 46, 26
"""A branch bends to its row within `_BEND` pixels, and its label ends `_GAP` before its node."""
_LABEL_WIDTHS = (300, 220, 170, 140, 115)
"""Labels are cut to the widest of these that lets the tree fit."""
_COLOURS = {**dict(enumerate(theme.SIDE_COLOURS)), CHANCE: theme.MUTED}
_MARKERS = {0: ("o", 38), 1: ("s", 34), CHANCE: ("D", 22)}


def tree_figure(tree: Tree, profile: Profile | None = None) -> Figure:
    """The tree with alt text, and with the path that `profile` takes if one is given."""
    words = [
        _("A game tree for {first} and {second}.", first=tree.players[0], second=tree.players[1])
    ]
    for side in SIDES if profile else ():
        moves = (f"{where}: {move}." for where, move in plan(tree, profile or (), side))
        words += [f"{tree.players[side]}.", *moves]
    return Figure(" ".join(words), partial(draw_tree, tree, profile))


def draw_tree(
    tree: Tree, profile: Profile | None = None, solved: Collection[int] | None = None, root: int = 0
) -> bytes:
    """As much from `root` on as a phone can show.

    For a step of backward induction, `solved` has the nodes whose moves are known so far. The path
    is then lit from `root`, and the whole tree is shown if it fits.
    """
    start = 0 if fits_a_phone(tree) else root
    layout = _on_a_phone(_with_stand_ins(tree), start, profile)
    return _Drawing(layout, profile, solved, root).canvas.png()


def whole_tree(tree: Tree, profile: Profile) -> bytes:
    """A PDF, which can be enlarged however big the tree is."""
    layout = _Layout(_with_stand_ins(tree), tree.subtree(0), _LABEL_WIDTHS[0])
    return _Drawing(layout, profile, None, 0).canvas.pdf()


def fits_a_phone(tree: Tree) -> bool:
    return len(_on_a_phone(_with_stand_ins(tree), 0, None).shown) == len(tree.nodes)


def stand_ins(tree: Tree) -> dict[str, str]:
    """A short key, such as #1, for each name that the font cannot draw."""
    names = dict.fromkeys([*tree.players, *(move for node in tree.nodes for move in node.moves)])
    lacking = [name for name in names if not can_draw([name])]
    return {name: f"#{number}" for number, name in enumerate(lacking, 1)}


def _with_stand_ins(tree: Tree) -> Tree:
    keys = stand_ins(tree)
    return tree.renamed(lambda name: keys.get(name, name)) if keys else tree


def _width(text: str, bold: bool = False) -> float:
    return theme.font(theme.SMALL, bold).getlength(text)


def _short(value: Fraction) -> str:
    return fraction(value, longest=6)


class _Layout:
    """Where each of the `shown` nodes goes."""

    def __init__(self, tree: Tree, shown: Collection[int], label_width: int) -> None:
        self.tree, self.shown = tree, sorted(shown)
        branches = {at: [each for each in tree.children[at] if each in shown] for at in self.shown}
        self.branches = {at: children for at, children in branches.items() if children}
        self.tips = [at for at in self.shown if at not in self.branches]
        above = len(tree.paths[self.shown[0]])
        self.depths = {at: len(tree.paths[at]) - above for at in self.shown}
        widths = [0.0] * max(self.depths.values())
        for at in self.branches:
            node = tree.nodes[at]
            widest = max(map(_width, (*node.moves, *map(_short, node.chances), "1/3")))
            widths[self.depths[at]] = max(widths[self.depths[at]], min(widest, label_width))
        self.columns = list(accumulate((_BEND + each + _GAP for each in widths), initial=_MARGIN))
        self.width = max(self.columns[self.depths[at]] + self._tip_width(at) for at in self.tips)

    def places(self, width: float, top: float, row: float) -> dict[int, Point]:
        spare = min((width - self.width) / max(len(self.columns) - 1, 1), 150)
        heights = {at: top + (place + 0.5) * row for place, at in enumerate(self.tips)}
        for at in reversed(self.branches):
            heights[at] = (heights[self.branches[at][0]] + heights[self.branches[at][-1]]) / 2
        return {
            at: (self.columns[depth] + depth * spare, heights[at])
            for at, depth in self.depths.items()
        }

    def _tip_width(self, at: int) -> float:
        node = self.tree.nodes[at]
        return 80 if node.moves else 60 + _width("".join(map(_short, node.payoffs)), bold=True)


def _on_a_phone(tree: Tree, root: int, profile: Profile | None) -> _Layout:
    """Opens nodes level by level for as long as they fit, with those that are played first."""
    order = {root: (False, 0)}
    for at in tree.subtree(root):
        for move, child in enumerate(tree.children[at]):
            unplayed = order[at][0] or bool(profile and not tree.mix(at, profile)[move])
            order[child] = (unplayed, order[at][1] + 1)
    ranked = sorted(order, key=order.__getitem__)
    first_moves = [at for at in ranked if order[at][1] == 1][:_MOST_ROWS]
    layout = _Layout(tree, {root, *first_moves}, _LABEL_WIDTHS[0])
    for at in ranked[1:]:
        children = tree.children[at]
        if at in layout.tips and 0 < len(children) <= _MOST_ROWS + 1 - len(layout.tips):
            larger = (_Layout(tree, {*layout.shown, *children}, each) for each in _LABEL_WIDTHS)
            layout = next((each for each in larger if each.width <= theme.WIDTH), layout)
    return layout


class _Drawing:
    def __init__(
        self, layout: _Layout, profile: Profile | None, solved: Collection[int] | None, start: int
    ) -> None:
        self._layout, self._tree, self._profile = layout, layout.tree, profile
        self._solved = range(len(self._tree.nodes)) if solved is None else solved
        shown = (
            [at for at in members if at in layout.depths]
            for sets in self._tree.information_sets
            for members in sets
        )
        linked = sorted(members for members in shown if len(members) > 1)
        bottom = _BOTTOM + _KEY_LINE * (bool(linked) + bool(profile))
        # A narrow picture is enlarged to fill the card, and so is easier to read.
        self._width = width = max(_LEAST_WIDTH, round(layout.width))
        last_moves = (self._tree.paths[at][-1] for at in layout.tips if at)
        row = _ROW_WITH_ODDS if any(self._odds(*move) for move in last_moves) else _ROW
        height = _TOP + row * len(layout.tips) + bottom
        height = max(height, theme.MIN_HEIGHT * min(width, theme.WIDTH) // theme.WIDTH)
        self.canvas = Canvas("", height, width)
        self._at = layout.places(width, _TOP, (height - _TOP - bottom) / len(layout.tips))
        self._lit = {start} if profile else set()
        for at in layout.shown:
            if self._tree.nodes[at].moves:
                self._turn(at)
            else:
                self._payoffs(at)
        self._link(linked)
        self._key(height - bottom + _KEY_LINE / 2, bool(linked))

    def _share(self, at: int, move: int) -> Fraction | None:
        """How often a move is made, or None if that is not known yet."""
        if self._profile is None or at not in self._solved:
            return None
        return self._tree.mix(at, self._profile)[move]

    def _odds(self, at: int, move: int) -> str:
        if chances := self._tree.nodes[at].chances:
            return _short(chances[move])
        return _short(share) if (share := self._share(at, move)) and share < 1 else ""

    def _turn(self, at: int) -> None:
        node, (x, y) = self._tree.nodes[at], self._at[at]
        self._marker((x, y), node.player)
        if at not in self._layout.branches:
            self._text((x + 28, y - 4), "…", theme.TEXT, bold=True)
        for child in self._layout.branches.get(at, ()):
            move = self._tree.children[at].index(child)
            share, (end_x, end_y) = self._share(at, move), self._at[child]
            colour, thickness = (_COLOURS[node.player], 4) if share else (theme.GRID, 3)
            if share and at in self._lit:
                colour, thickness = theme.HIGHLIGHT, 7
                self._lit.add(child)
            bend = np.linspace(0, np.pi / 2, 12)
            xs, ys = x + _BEND * (1 - np.cos(bend)), y + (end_y - y) * np.sin(bend)
            layer = 1 + thickness / 10
            self.canvas.axes.plot([*xs, end_x], [*ys, end_y], c=colour, lw=thickness, zorder=layer)
            name = clipped(node.moves[move], end_x - x - _BEND - _GAP + 1)
            self._text((x + _BEND, end_y - 21), name, theme.MUTED if share == 0 else theme.TEXT)
            if odds := self._odds(at, move):
                self._text((x + _BEND, end_y + 22), odds, colour if share else theme.MUTED)

    def _payoffs(self, at: int) -> None:
        (x, y), lit = self._at[at], at in self._lit
        first, second = map(_short, self._tree.nodes[at].payoffs)
        left, right = _width(first, bold=True), _width(second, bold=True)
        edge = theme.HIGHLIGHT if lit else "none"
        self.canvas.box((x, y - 22), (left + right + 44, 44), theme.PANEL, edge=edge)
        self.canvas.axes.patches[-1].set_zorder(2)
        self._text((x + 12, y + 2), first, _COLOURS[0], bold=True)
        self._text((x + 14 + left, y + 2), ",", theme.MUTED)
        self._text((x + 32 + left, y + 2), second, _COLOURS[1], bold=True)

    def _link(self, sets: list[list[int]]) -> None:
        """Gives each information set a letter, and a dotted line if nothing is in the way."""
        letters = ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
        for members, letter in zip(sets, letters, strict=False):
            for at in members:
                x, y = self._at[at]
                self.canvas.text(
                    (x, y + 2), letter, theme.BACKGROUND, 25, bold=True, room=30, zorder=5
                )
            colour = _COLOURS[self._tree.nodes[members[0]].player]
            for one, other in pairwise(members):
                (x, top), (other_x, bottom) = self._at[one], self._at[other]
                between = (self._at[at][0] for at in self._at if top < self._at[at][1] < bottom)
                if x == other_x and x not in between:
                    self.canvas.axes.plot((x, x), (top, bottom), c=colour, lw=3, ls=":")

    def _key(self, y: float, linked: bool) -> None:
        names = dict(enumerate(self._tree.players))
        if any(self._tree.nodes[at].player == CHANCE for at in self._layout.shown):
            names[CHANCE] = _("Chance")
        x: float = _MARGIN
        # Names are cut only if they do not fit together.
        room = self._width - _MARGIN - 76 * len(names) + 40
        for player, name in names.items():
            text = (
                name
                if sum(map(_width, names.values())) <= room
                else clipped(name, room / len(names))
            )
            self._marker((x, 42), player)
            self._text((x + 28, 44), text, _COLOURS[player])
            x += _width(text) + 76
        if self._profile:
            self.canvas.line((24, y), (60, y), colour=theme.HIGHLIGHT, width=7)
            self._text((76, y), _("What gets played"), theme.MUTED)
        if linked:
            y += _KEY_LINE * bool(self._profile)
            note = _("Same letter: the player can't tell which it is")
            self.canvas.text((22, y), note, theme.MUTED, align="left", room=self._width - 44)

    def _marker(self, at: Point, player: int) -> None:
        marker, size = _MARKERS[player]
        self.canvas.axes.plot(*at, marker, ms=size, color=_COLOURS[player], mew=0, zorder=4)

    def _text(self, at: Point, words: str, colour: str, bold: bool = False) -> None:
        room = self._width - at[0]
        self.canvas.text(at, words, colour, bold=bold, align="left", room=room, parse_math=False)
