"""How rounds on any table look on a card. The parts stand where those of `rounds` do."""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.chat.cards import Button, Picture, button, lines, plain
from bot.core.games.matrix_game import ROW
from bot.core.invisible import without_invisible
from bot.core.rps import Mix
from bot.core.table_game import Names, Pair, Sport, TableGame, totals
from bot.i18n import N_, _, language
from bot.screens.pictures.scoreboard import Seat
from bot.screens.pictures.table_board import table_board
from bot.screens.words.amounts import amount, share
from bot.screens.words.presets import in_language

_log = logging.getLogger(__name__)

_LONGEST_LABEL, _LONGEST_NAME = 80, 16
# For when the row side scores, and when it is stopped.
_CALLS = {
    Sport.PENALTY: (N_("Goal!"), N_("Saved!")),
    Sport.FIRST_DOWN: (N_("First down!"), N_("Stopped!")),
}


class Words(NamedTuple):
    """A table's words in the reader's language, the player's first. Typed ones are not markdown."""

    title: str
    sides: tuple[str, str]
    own: Names
    other: Names


def words(table: TableGame) -> Words:
    return _words(table, language())


@lru_cache(maxsize=256)
def _words(table: TableGame, _language: str) -> Words:
    game, side = in_language(table.game), table.side
    sides = game.sides[side], game.sides[1 - side]
    return Words(game.title or _("Your table"), sides, game.options(side), game.options(1 - side))


def option_buttons(table: TableGame, action_id: Callable[[int], str]) -> list[Button | None]:
    """The player's options. A name that cannot be drawn also gets its label in the picture."""
    row: list[Button | None] = []
    names = zip(words(table).own, table.options[0], table.labels[0], strict=True)
    for option, (name, stored, drawn) in enumerate(names):
        label = without_invisible(name if drawn == stored else f"{drawn} {name}").strip()
        row.append(button(label[:_LONGEST_LABEL] or str(option + 1), action_id(option), "primary"))
    return row


def call(table: TableGame, payoffs: Pair) -> str:
    """One round in a word or two: a goal or a save, or else what it paid the two seats."""
    if table.sport:
        row_side_scored = payoffs[0 if table.side == ROW else 1]
        return _(_CALLS[table.sport][not row_side_scored])
    shown = payoffs[:1] if table.is_zero_sum else payoffs
    return " / ".join(amount(payoff, table.game, plus=True) for payoff in shown)


def board(
    table: TableGame,
    seats: tuple[Seat, Seat],
    moves: Sequence[int],
    throws: Sequence[int],
    payoffs: Sequence[Pair],
    *,
    above: str,
    below: str,
    outcome: int,
    mixes: Sequence[Mix] | None = None,
    scene: bool = True,
    charts: bool = True,
) -> Picture | str:
    """See `table_board`. In words if charts are off or it fails to draw."""
    *__, own, other = words(table)
    mine, theirs = (amount(total, table.game) for total in totals(payoffs))
    score = _(
        "{left} {mine}, {right} {theirs}",
        left=seats[0].label,
        right=seats[1].label,
        mine=mine,
        theirs=theirs,
    )
    last = (own[moves[-1]], other[throws[-1]]) if moves else ("–", "–")
    odds = " · ".join(map(share, mixes[-1])) if mixes else "–"
    if charts:
        try:
            png = table_board(
                table, seats, moves, throws, payoffs,
                above=above, below=below, outcome=outcome, mixes=mixes, scene=scene,
            )  # fmt: skip
            alt = lines(
                score,
                _("Last round: {move} against {throw}", move=last[0], throw=last[1])
                if moves
                else None,
                _("Its odds: {odds}", odds=odds) if mixes else None,
                *_table_in_words(table, language()),
            )
            return Picture(png, alt)
        except Exception:
            _log.exception("A table's picture failed to draw")
    # Each changing line is short, so that none wraps on a phone.
    return lines(
        f"**{score}**",
        *(f"-# {plain(line, 200)}" for line in _table_in_words(table, language())),
        *(
            f"{seat.label}: {plain(name, _LONGEST_NAME)}"
            for seat, name in zip(seats, last, strict=True)
        ),
        None if mixes is None else _("Its odds:") + f"\n-# {odds}",
    )


@lru_cache(maxsize=256)
def _table_in_words(table: TableGame, _language: str) -> tuple[str, ...]:
    *__, own, other = words(table)
    rows = (
        f"{name[:_LONGEST_NAME]}: "
        + " ".join(f"({amount(a, table.game)}; {amount(b, table.game)})" for a, b in row)
        for name, row in zip(own, table.cells, strict=True)
    )
    names = " | ".join(name[:_LONGEST_NAME] for name in other)
    return (_("Payoffs against {options}:", options=names), *rows)
