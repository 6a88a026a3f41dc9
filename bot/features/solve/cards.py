"""A solution cut to fit its card, a refusal that keeps the table, and the form for typing one.

A table lives on its card and nowhere else, so Edit and Share need no storage. A preset is named in
the button's id. Any other is a code block or, if long, an attached file.
"""

from fractions import Fraction

from bot.charts.games.spirals import ROUNDS
from bot.chat.actions import Action
from bot.chat.cards import Card, Download, Picture, button, code, lines, plain
from bot.chat.game_table_cards import kept
from bot.chat.links import LESSON
from bot.core.games.game import MAX_GENERAL_OPTIONS, ROW, SIDES, Game
from bot.core.games.writing import short
from bot.features.solve.report import dominance, percentage, pure_cell, working
from bot.features.solve.service import Play, Solved
from bot.i18n import N_, _, listed

EDIT = Action[str]("solve-edit")
SHARE = Action[str]("solve-share")
READ = Action[()]("solve-table")
SUBMIT = Action[()]("solve-form")

ON_THE_CARD = ""
"""Stands in for a preset's key."""

# What is left of a card's 4,000 characters after its heading, its captions and its table.
_ROOM = 2700
_LONGEST_FRACTION = 15
_MOST_LISTED = 4
_WHY = N_(
    "**Why it holds:** against the other side's mix, no option earns more on average than those "
    "in use. So neither side gains by changing alone."
)

_FICTITIOUS_PLAY = N_(
    "### Fictitious play\nFor {rounds} rounds, each side makes its best reply to the other's "
    "record so far. The records close in on equilibrium (★), and narrow down the value."
)


def solution_card(
    solved: Solved, key: str, table: Picture | None, chart: Picture | None, sharer: str | None
) -> Card:
    game, writer, shared = solved.game, _Writer(solved), sharer is not None
    # In order of their claim on the room.
    first = writer.fit(writer.equilibrium(0))
    structure, names = writer.fit(writer.structure()), writer.fit(writer.key())
    steps = writer.fit(writer.working())
    shown = [first] if first else []
    while 0 < len(shown) < len(solved.first) and (
        more := writer.fit(writer.equilibrium(len(shown)))
    ):
        shown.append(more)
    whole = writer.whole and len(shown) == solved.count
    return Card(
        lines(_heading(game), sharer and "-# " + _("Shared by {name}", name=plain(sharer))),
        table,
        names,
        "### " + lines(*solved.how_many),
        *shown,
        _(_WHY) if shown else None,
        structure,
        steps,
        _(_FICTITIOUS_PLAY, rounds=ROUNDS) if chart and game.shape == (3, 3) else None,
        chart,
        None if whole else "-# " + _("The file has the whole answer, with every number exact."),
        None if whole else Download("solution.txt", solved.report.encode("utf-8-sig")),
        kept(solved.table) if key == ON_THE_CARD else None,
        [
            button(_("Edit a copy") if shared else _("Edit"), EDIT(key), "primary"),
            None if shared else button(_("Share"), SHARE(key)),
        ],
        [button(_("What is an equilibrium?"), LESSON("nash"))],
    )


def _heading(game: Game) -> str:
    total, row = game.constant_sum, plain(game.sides[ROW])
    notes = ["×".join(map(str, game.shape))]
    if total == 0:
        notes += [_("zero-sum"), _("payoffs are for {side}", side=row)]
    else:
        kind = _("each pair adds up to {total}", total=short(total)) if total else _("general-sum")
        notes += [kind, _("the first payoff of a pair is for {side}", side=row)]
    title = game.title or _("Your table")
    return f"### {plain(title, 80)}\n-# {' · '.join(notes)}"


class _Writer:
    """Writes each section, and notes whenever something is lost."""

    def __init__(self, solved: Solved) -> None:
        self._solved = solved
        self._game = solved.game
        self._room = _ROOM
        self.whole = True

    def fit(self, text: str) -> str:
        # An emoji may count as two characters.
        length = len(text.encode("utf-16-le")) // 2
        if length > self._room:
            self.whole = False
            return ""
        self._room -= length
        return text

    def equilibrium(self, index: int) -> str:
        plays = self._solved.first[index]
        pure = all(1 in play.mix for play in plays)
        title = _("Equilibrium {place}: pure") if pure else _("Equilibrium {place}: mixed")
        value = self._payoff(max(plays[ROW].earnings))
        return lines(
            "### " + title.format(place=index + 1) if self._solved.count > 1 else None,
            *(self._play(side, plays[side]) for side in SIDES),
            _("The value of the game is **{value}**.", value=value)
            if index == 0 and self._game.constant_sum is not None
            else None,
        )

    def structure(self) -> str:
        game, solved = self._game, self._solved
        pure = "; ".join(self._few([pure_cell(game, cell, plain) for cell in solved.pure]))
        dominated = [dominance(game, side, found, plain) for side, found in solved.dominated]
        return lines(
            "### " + _("Reading the table"),
            _("**Pure equilibria:** {pure}.", pure=pure)
            if pure
            else _("**Pure equilibria:** none."),
            _("**Dominated options:**")
            if dominated
            else _("**Dominated options:** no option dominates another."),
            *(f"• {sentence}" for sentence in self._few(dominated)),
        )

    def key(self) -> str:
        game, pictured = self._game, self._solved.pictured
        drawn = (*pictured.sides, *pictured.row_names, *pictured.column_names)
        given = (*game.sides, *game.row_names, *game.column_names)
        pairs = [
            _("{stock} is {name}", stock=stock, name=plain(name, 16))
            for stock, name in zip(drawn, given, strict=True)
            if stock != name
        ]
        return "-# " + _("In pictures, {names}.", names=listed(pairs)) if pairs else ""

    def working(self) -> str:
        if self._game.shape != (2, 2):
            return ""
        texts = ["### " + _("The working")]
        for mixer in SIDES:
            setting, steps, upshot = working(self._game, mixer, plain)
            texts += [setting, code(lines(*steps)), upshot]
        return lines(*texts)

    def _play(self, side: int, play: Play) -> str:
        brief = len(play.mix) > MAX_GENERAL_OPTIONS
        names = [plain(name, 12 if brief else 24) for name in self._game.options(side)]
        best = _("payoff {payoff}", payoff=self._payoff(max(play.earnings)))
        title = f"**{plain(self._game.sides[side])}** · {best}"
        used = [
            f"• {name} {self._share(share)}"
            for name, share in zip(names, play.mix, strict=True)
            if share
        ]
        if brief:
            self.whole = False
            return lines(title, *used)
        earned = [
            _("{option} earns {payoff}", option=name, payoff=self._number(payoff))
            for name, payoff in zip(names, play.earnings, strict=True)
        ]
        return lines(title, *used, f"-# {' · '.join(earned)}")

    def _share(self, share: Fraction) -> str:
        if share == 1:
            return _("**always**")
        if len(str(share)) > _LONGEST_FRACTION:
            self.whole = False
            return f"**{percentage(share)}**"
        return f"**{share}** ({percentage(share)})"

    def _number(self, number: Fraction) -> str:
        if len(str(number)) > _LONGEST_FRACTION:
            text = short(number)
            self.whole &= "≈" not in text
            return text
        return str(number).replace("-", "−")

    def _payoff(self, number: Fraction) -> str:
        text, decimal = self._number(number), short(number, 6)
        if "/" in decimal:
            decimal = f"≈{float(number):.3g}".replace("-", "−")
        return f"{text} ({decimal})" if "/" in text else text

    def _few(self, items: list[str]) -> list[str]:
        if len(items) <= _MOST_LISTED:
            return items
        self.whole = False
        shown = items[: _MOST_LISTED - 1]
        return [*shown, _("and {count} more", count=len(items) - len(shown))]
