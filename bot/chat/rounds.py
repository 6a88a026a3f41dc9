"""How rock-paper-scissors rounds look on a card, whatever the kind of game.

From the top, a card has its heading, `picture`, `round_line`, `move_buttons`, `seal_line`, and a
quiet row of buttons. Each keeps its height, so that the throws never move under a thumb.
"""

import logging
from collections.abc import Callable, Sequence

from bot.chat.cards import LOST, NEUTRAL, WON, Button, Picture, button, lines
from bot.core.rounds import Round, Tally
from bot.core.rps import MOVE_LETTERS, MOVES, ROUNDS, Mix, payoff
from bot.i18n import N_, _, ngettext, percent
from bot.screens.pictures import scoreboard as drawn
from bot.screens.pictures.scoreboard import Seat as Seat
from bot.screens.words.moves import move_name, move_title
from bot.services.matches import Match, Status

_log = logging.getLogger(__name__)

MOVE_EMOJI = ("🪨", "📄", "✂️")
RESULT_COLOURS = {1: WON, 0: NEUTRAL, -1: LOST}
SEAT_EMOJI = ("🟢", "🟠")
"""The colours of the picture's left and right seats, to set beside people's names."""
SEAL_DIGITS = 32
"""A card shows this much of a commitment: 128 bits."""

_ROUND_LINES = {
    1: N_("{move} vs {throw}: **you won**"),
    0: N_("{move} vs {throw}: **a tie**"),
    -1: N_("{move} vs {throw}: **you lost**"),
}
_ROUND_RESULTS = {1: N_("Round won"), 0: N_("Tie"), -1: N_("Round lost")}
# Translators: how a game ended for its player, under the final score.
_GAME_RESULTS = {1: N_("Won"), 0: N_("Drawn"), -1: N_("Lost")}
_RESULT_MARKS = {1: "+", 0: "=", -1: "-"}


def heading(match: Match) -> str:
    return _("Round {number} of {rounds}", number=match.next_round, rounds=ROUNDS)


def picture(
    match: Match, title: str, *, odds: bool = True, face: str | None = None, own: bool = True
) -> Picture | str:
    """The whole game, open or ended; in words if charts are off or it fails to draw.

    `title` names the opponent, and `face` is a key of `FACES`: by default, the opponent's own.
    Without `odds`, its odds stay secret. `own` is false where the reader is not the player.
    """
    you = Seat(_("You") if own else _("Player"), "you")
    played = match.rounds
    if match.is_open:
        outcome = played[-1].result if played else 0
        above = ngettext("{count} round left", "{count} rounds left", ROUNDS - len(played))
        below = _(_ROUND_RESULTS[outcome]) if played else _("Throw!")
    else:
        outcome, above, below = match.outcome, _("Final score"), result_word(match)
    return board(
        (you, Seat(title, face or match.opponent)),
        [each.move for each in played],
        [each.throw for each in played],
        above=above,
        below=below,
        outcome=outcome,
        mixes=[each.mix for each in played] if odds else None,
        charts=match.charts,
    )


def board(
    seats: tuple[Seat, Seat],
    moves: Sequence[int],
    throws: Sequence[int],
    *,
    above: str,
    below: str,
    outcome: int,
    mixes: Sequence[Mix] | None = None,
    charts: bool = True,
) -> Picture | str:
    """`picture` for any two seats; see `scoreboard`. All rounds count, and the last 20 show."""
    if charts:
        try:
            png = drawn.scoreboard(
                seats, moves, throws, above=above, below=below, outcome=outcome, mixes=mixes
            )
            return Picture(png, _alt_text(seats, moves, throws, mixes))
        except Exception:
            _log.exception("A game's picture failed to draw")
    tally = Tally.of(list(map(payoff, moves, throws)))
    words = [
        _("**Score {wins}–{losses}**", wins=tally.wins, losses=tally.losses),
        _letters(seats, moves[-ROUNDS:], throws[-ROUNDS:]),
    ]
    if mixes is not None:
        label, odds = latest_odds(mixes)
        words += [label, f"-# {odds}"]
    return lines(*words)


def result_word(match: Match) -> str:
    return _("Gave up") if match.status is Status.GIVEN_UP else _(_GAME_RESULTS[match.outcome])


def round_line(rounds: Sequence[Round]) -> str:
    """The last round in one line, which shows before the picture has loaded."""
    if not rounds:
        return "👇 " + _("Pick your first throw.")
    last = rounds[-1]
    return _(_ROUND_LINES[last.result], move=MOVE_EMOJI[last.move], throw=MOVE_EMOJI[last.throw])


def move_buttons(action_id: Callable[[int], str]) -> list[Button | None]:
    """Rock, Paper and Scissors. They carry no emoji, which would wrap the row on a phone."""
    return [button(move_title(move), action_id(move), "primary") for move in MOVES]


def seal_line(match: Match) -> str:
    """The start of the commitment to the next throw. Verify explains it, and has the rest."""
    assert match.commitment, "Only an open game has a sealed throw"
    # In a fixed-width font every hash is as wide as the last. In front, the lock would take a line.
    return f"-# `{match.commitment[:SEAL_DIGITS]}`🔒"


def odds_in_words(mix: Mix) -> str:
    return ", ".join(f"{move_name(move)} {percent(mix[move])}" for move in MOVES)


def latest_odds(mixes: Sequence[Mix]) -> tuple[str, str]:
    """A label, and the odds of the last played round."""
    if mixes:
        return _("Its odds in round {number}:", number=len(mixes)), odds_in_words(mixes[-1])
    # As long as the odds will be, so that it wraps where they do.
    return _("Its odds of each throw:"), _("shown here once a round is played")


def _alt_text(
    seats: tuple[Seat, Seat],
    moves: Sequence[int],
    throws: Sequence[int],
    mixes: Sequence[Mix] | None,
) -> str:
    tally = Tally.of(list(map(payoff, moves, throws)))
    sentences = [
        _(
            "Score: {left} {wins}, {right} {losses}, tied {ties}.",
            left=seats[0].label,
            right=seats[1].label,
            wins=tally.wins,
            losses=tally.losses,
            ties=tally.ties,
        )
    ]
    if mixes is not None:
        sentences.append("{} {}.".format(*latest_odds(mixes)))
    if moves:
        for seat, thrown in zip(seats, (moves, throws), strict=True):
            names = ", ".join(map(move_name, thrown[-ROUNDS:]))
            sentences.append(_("{seat}, in order: {moves}.", seat=seat.label, moves=names))
    return " ".join(sentences)


def _letters(seats: tuple[Seat, Seat], moves: Sequence[int], throws: Sequence[int]) -> str:
    """Each name has a line of its own, since a phone has no room for it beside 20 rounds."""
    rows = (
        [MOVE_LETTERS[move] for move in moves],
        [_RESULT_MARKS[result] for result in map(payoff, moves, throws)],
        [MOVE_LETTERS[throw] for throw in throws],
    )
    dotted = (f"`{''.join(row):·<{ROUNDS}}`" for row in rows)
    return lines(f"-# {seats[0].label}", *dotted, f"-# {seats[1].label}")
