"""The words of a solved table's card, cut to fit it."""

from dataclasses import dataclass
from fractions import Fraction

from bot.chat.cards import code, lines, plain
from bot.core.games.game import COLUMN, MAX_GENERAL_OPTIONS, ROW, SIDES, Game
from bot.core.games.report import dominance, working
from bot.core.games.writing import percentage, short
from bot.features.solve.service import Play, Solved
from bot.i18n import listed

# What is left of a card's 4,000 characters after its heading, its captions and its table.
_ROOM = 2700
_LONGEST_FRACTION = 15
_MOST_LISTED = 4
_WHY = (
    "**Why it holds:** against the other side's mix, no option earns more on average than those "
    "in use. So neither side gains by changing alone."
)


@dataclass(frozen=True)
class Answer:
    key: str
    """What the pictures call any names that they cannot draw."""
    equilibria: list[str]
    structure: str
    working: str
    whole: bool
    """Whether nothing had to be rounded or left out."""


def heading(game: Game) -> str:
    total, row = game.constant_sum, plain(game.sides[ROW])
    if total == 0:
        kind = f"zero-sum · payoffs are for {row}"
    else:
        kind = "general-sum" if total is None else f"each pair adds up to {short(total)}"
        kind += f" · the first payoff of a pair is for {row}"
    rows, columns = game.shape
    return f"### {plain(game.title or 'Your table', 80)}\n-# {rows}×{columns} · {kind}"


def answer(solved: Solved) -> Answer:
    writer = _Writer(solved)
    # In order of their claim on the room.
    first = writer.fit(writer.equilibrium(0))
    structure, key = writer.fit(writer.structure()), writer.fit(writer.key())
    steps = writer.fit(writer.working())
    shown = [first] if first else []
    while 0 < len(shown) < len(solved.first) and (
        more := writer.fit(writer.equilibrium(len(shown)))
    ):
        shown.append(more)
    count, explanation = solved.how_many
    whole = writer.whole and len(shown) == solved.count
    return Answer(
        key,
        [f"### {count}\n{explanation}".strip(), *shown, _WHY if shown else ""],
        structure,
        steps,
        whole,
    )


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
        kind = "pure" if all(1 in play.mix for play in plays) else "mixed"
        value = self._payoff(max(plays[ROW].earnings))
        return lines(
            f"### Equilibrium {index + 1}: {kind}" if self._solved.count > 1 else None,
            *(self._play(side, plays[side]) for side in SIDES),
            f"The value of the game is **{value}**."
            if index == 0 and self._game.constant_sum is not None
            else None,
        )

    def structure(self) -> str:
        game, solved = self._game, self._solved
        pure = [
            f"{plain(game.row_names[row])} with {plain(game.column_names[column])}"
            for row, column in solved.pure
        ]
        dominated = [dominance(game, side, found, plain) for side, found in solved.dominated]
        return lines(
            "### Reading the table",
            f"**Pure equilibria:** {'; '.join(self._few(pure)) or 'none'}.",
            "**Dominated options:**" + ("" if dominated else " no option dominates another."),
            *(f"• {sentence}" for sentence in self._few(dominated)),
        )

    def key(self) -> str:
        game, pictured = self._game, self._solved.pictured
        drawn = (*pictured.sides, *pictured.row_names, *pictured.column_names)
        given = (*game.sides, *game.row_names, *game.column_names)
        pairs = [f"{a} is {plain(b, 16)}" for a, b in zip(drawn, given, strict=True) if a != b]
        return f"-# In pictures, {listed(pairs)}." if pairs else ""

    def working(self) -> str:
        if self._game.shape != (2, 2):
            return ""
        texts = ["### The working"]
        for mixer in (ROW, COLUMN):
            setting, steps, upshot = working(self._game, mixer, plain)
            texts += [setting, code(lines(*steps)), upshot]
        return lines(*texts)

    def _play(self, side: int, play: Play) -> str:
        brief = len(play.mix) > MAX_GENERAL_OPTIONS
        names = [plain(name, 12 if brief else 24) for name in self._game.options(side)]
        title = f"**{plain(self._game.sides[side])}** · payoff {self._payoff(max(play.earnings))}"
        used = [
            f"• {name} {self._share(share)}"
            for name, share in zip(names, play.mix, strict=True)
            if share
        ]
        if brief:
            self.whole = False
            return lines(title, *used)
        earned = [
            f"{name} earns {self._number(payoff)}"
            for name, payoff in zip(names, play.earnings, strict=True)
        ]
        return lines(title, *used, f"-# {' · '.join(earned)}")

    def _share(self, share: Fraction) -> str:
        if share == 1:
            return "**always**"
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
        return [*items[: _MOST_LISTED - 1], f"and {len(items) - _MOST_LISTED + 1} more"]
