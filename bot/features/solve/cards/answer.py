"""The first card: the table as it was read, and its equilibria."""

from fractions import Fraction

from bot.chat.cards import Button, Card, Download, Picture, button, lines, plain
from bot.chat.links import LESSON, PLAY_PRESET, PLAY_TABLE
from bot.core.games.matrix_game import MAX_GENERAL_OPTIONS, ROW, SIDES, MatrixGame, Strategy
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.writing import format_short
from bot.features.solve.cards.controls import EDIT, SHARE, embedded_table, picture_key, working_menu
from bot.features.solve.report import percentage
from bot.features.solve.service import Solved
from bot.i18n import N_, _
from bot.i18n.sides import about_side
from bot.screens.table_input_cards import fits
from bot.screens.words.amounts import figures

_MOST_PLAYABLE = 5
# What is left of a card's 4,000 characters after its heading, its captions and its table.
_ROOM = 2200
_SHORT_CARD = 700
_LONGEST_FRACTION = 15


def answer_card(
    table: ParsedTable, solved: Solved, picture: Picture | None, sharer: str | None
) -> Card:
    game, writer, shared = table.game, _Writer(table.game, solved), sharer is not None
    shown = writer.equilibria()
    whole = writer.exact and len(shown) == solved.count
    set_aside = _("Not part of the table: {text}", text=" / ".join(table.notes))
    return Card(
        lines(_heading(game), sharer and "-# " + _("Shared by {name}", name=plain(sharer))),
        picture,
        lines(
            picture_key(game, solved.pictured),
            f"-# {plain(set_aside, 120)}" if table.notes else None,
        ),
        "### " + lines(*solved.how_many),
        *shown,
        None if whole else "-# " + _("The file has the whole answer, with every number exact."),
        None if whole else Download("solution.txt", solved.report.encode("utf-8-sig")),
        embedded_table(table),
        working_menu(table, solved.topics),
        [
            _play_button(table),
            button(_("Edit a copy") if shared else _("Edit"), EDIT(table.preset)),
            None if shared else button(_("Share"), SHARE(table.preset)),
        ],
        [button(_("What is an equilibrium?"), LESSON("nash"))],
    )


def _play_button(table: ParsedTable) -> Button | None:
    action = PLAY_PRESET(table.preset) if table.preset else PLAY_TABLE()
    return button(_("Play"), action, "primary") if fits(table.game, _MOST_PLAYABLE) else None


def _heading(game: MatrixGame) -> str:
    total, row = game.constant_sum, plain(game.sides[ROW])
    notes = ["×".join(map(str, game.shape))]
    if total == 0:
        notes += [
            _("zero-sum"),
            about_side(row, N_("the payoffs are yours"), N_("payoffs are for {side}")),
        ]
    else:
        kind = (
            _("each pair adds up to {total}", total=format_short(total))
            if total
            else _("general-sum")
        )
        notes += [
            kind,
            about_side(
                row,
                N_("the first payoff of a pair is yours"),
                N_("the first payoff of a pair is for {side}"),
            ),
        ]
    title = game.title or _("Your table")
    return f"### {plain(title, 80)}\n-# {' · '.join(notes)}"


class _Writer:
    """Writes the equilibria, and notes whether any number had to be rounded."""

    def __init__(self, game: MatrixGame, solved: Solved) -> None:
        self._game = game
        self._solved = solved
        self.exact = True

    def equilibria(self) -> list[str]:
        """The first equilibrium if it fits at all, and more while the card stays short."""
        shown: list[str] = []
        for index in range(len(self._solved.first)):
            text = self._equilibrium(index)
            # An emoji may count as two characters.
            length = len("".join([*shown, text]).encode("utf-16-le")) // 2
            if length > (_SHORT_CARD if shown else _ROOM):
                break
            shown.append(text)
        return shown

    def _equilibrium(self, index: int) -> str:
        mixes, payoffs = self._solved.first[index]
        pure = all(1 in mix for mix in mixes)
        title = _("Equilibrium {place}: pure") if pure else _("Equilibrium {place}: mixed")
        return lines(
            "-# " + title.format(place=index + 1) if self._solved.count > 1 else None,
            *(self._play(side, mixes[side], payoffs[side]) for side in SIDES),
            _("The value of the game is **{value}**.", value=self._payoff(payoffs[ROW]))
            if index == 0 and self._game.constant_sum is not None
            else None,
        )

    def _play(self, side: int, mix: Strategy, payoff: Fraction) -> str:
        longest = 12 if len(mix) > MAX_GENERAL_OPTIONS else 24
        names = [plain(name, longest) for name in self._game.options(side)]
        who = f"**{plain(self._game.sides[side])}**"
        earned = _("payoff {payoff}", payoff=self._payoff(payoff))
        if 1 in mix:
            return f"{who} · {names[mix.index(Fraction(1))]} · {earned}"
        used = (
            f"• {name} {self._share(share)}"
            for name, share in zip(names, mix, strict=True)
            if share
        )
        return lines(f"{who} · {earned}", *used)

    def _share(self, share: Fraction) -> str:
        if len(str(share)) > _LONGEST_FRACTION:
            self.exact = False
            return f"**{percentage(share)}**"
        return f"**{share}** ({percentage(share)})"

    def _number(self, number: Fraction) -> str:
        if len(str(number)) > _LONGEST_FRACTION:
            text = figures(format_short(number))
            self.exact &= "≈" not in text
            return text
        return figures(str(number))

    def _payoff(self, number: Fraction) -> str:
        text, decimal = self._number(number), format_short(number, 6)
        if "/" in decimal:
            decimal = f"≈{float(number):.3g}"
        return f"{text} ({figures(decimal)})" if "/" in text else text
