"""The round card that every mode shares, and the parts that it is made of."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from bot.chat.actions import Action
from bot.chat.cards import (
    LOST,
    NEUTRAL,
    WON,
    Button,
    Card,
    Part,
    Picture,
    Row,
    button,
    lines,
    plain,
)
from bot.core import engine
from bot.core.engine import PLAYER
from bot.core.opponents.catalog import EVERYONE, MYSTERY
from bot.core.rps import ROUNDS
from bot.i18n import N_, _, ngettext
from bot.screens.lookup import screen_for
from bot.screens.pictures.board import Board, Seat
from bot.screens.screen import Screen
from bot.services.matches import Match, Status

_log = logging.getLogger(__name__)

RESULT_COLOURS = {1: WON, 0: NEUTRAL, -1: LOST}
SEAT_EMOJI = ("🟢", "🟠")
"""The colours of the board's left and right seats, to set beside people's names."""

# Translators: how a game ended for its player, under the final score.
_GAME_RESULTS = {1: N_("Won"), 0: N_("Drawn"), -1: N_("Lost")}


def round_card(
    match: Match,
    board: Picture | str,
    move_id: Callable[[int], str],
    *,
    intro: str,
    buttons: Row,
    heading: str | None = None,
    confirm: Button | None = None,
    remark: str | None = None,
    footer: str | None = None,
    below: Part = None,
    moves: Sequence[Row] = (),
) -> Card:
    """The card of an open match. `move_id` gives the button id of each of the player's options.

    Each part should keep its height from round to round, so that the buttons stay in place.
    `buttons` is the bottom row. If one of them, such as Give up, needs confirming, `confirm` is
    the Yes button. It goes above the moves, where a double tap on the bottom row cannot hit it.
    One of `buttons` must show the round's commitment, as Verify does. `below` goes under them all,
    so that nothing moves as it changes height or goes. `moves` replaces the usual row of options.
    """
    assert match.commitment, "Only a match with a round to play has a round card"
    screen = screen_for(match.game, match.turn)
    return Card(
        lines(f"### {heading or round_heading(match)}", intro),
        board,
        [confirm],
        lines(screen.round_line(match.hands[-1] if match.hands else None), remark),
        *(moves or [move_buttons(screen, PLAYER, move_id)]),
        footer,
        buttons,
        below,
    )


def round_heading(match: Match) -> str:
    return _("Round {number} of {rounds}", number=match.next_round, rounds=ROUNDS)


def move_ids(action: Action[int, int, int], match: Match) -> Callable[[int], str]:
    """The button id of each move, for an action that takes a match, a step and a move."""
    return partial(action, match.id, match.next_step)


def move_buttons(screen: Screen, seat: int, move_id: Callable[[int], str]) -> Row:
    faces = enumerate(zip_longest(screen.button_labels(seat), screen.button_emoji))
    return [button(label, move_id(move), "primary", emoji=emoji) for move, (label, emoji) in faces]


def match_board(
    match: Match, opponent: Seat, *, odds: bool = True, own: bool = True
) -> Picture | str:
    """The board of a match, open or ended: the picture of the score and the moves.

    Without `odds`, the opponent's odds stay secret. `own` is false if the reader is not the player.
    """
    screen, hands = screen_for(match.game, match.turn), match.hands
    if match.is_open:
        outcome = engine.outcome(match.game, hands[-1:])
        above = ngettext("{count} round left", "{count} rounds left", ROUNDS - len(hands))
        below = screen.call(hands[-1]) if hands else _("Your move!")
    else:
        outcome, above, below = match.outcome, screen.final_caption(len(hands)), result_word(match)
    seats = Seat(_("You") if own else _("Player"), face="you"), opponent
    mixes = [played.mix for played in match.rounds] if odds else None
    board = Board(seats, hands, above, below, outcome, mixes, is_final=not match.is_open)
    return board_part(screen, board, charts=match.charts)


def board_part(screen: Screen, board: Board, *, charts: bool = True) -> Picture | str:
    """The board as a picture, or in words if charts are off or it fails to draw."""
    if charts:
        try:
            return Picture(screen.draw(board), screen.alt_text(board))
        except Exception:
            _log.exception("A game's picture failed to draw")
    left, right = (seat._replace(label=plain(seat.label)) for seat in board.seats)
    return screen.in_words(replace(board, seats=(left, right)))


def result_word(match: Match) -> str:
    if match.status is Status.GIVEN_UP:
        return _("Gave up")
    return _("No winner") if match.game.value is None else _(_GAME_RESULTS[match.outcome])


def opponent_title(name: str) -> str:
    """The title of an opponent that players can choose."""
    return _("Mystery partner") if name == MYSTERY else _(EVERYONE[name].title)


def nothing_to_resume(*next_steps: Button) -> Card:
    return Card(_("That game is over, so there is nothing to resume."), [*next_steps])
