"""How rounds look on a card, in casual games, stages and duels alike."""

import logging
from collections.abc import Callable, Sequence

from bot.charts.odds import odds_chart
from bot.chat.cards import LOST, NEUTRAL, WON, Button, Picture, button, code, lines
from bot.core.engine import Round
from bot.core.rules import MOVE_LETTERS, MOVES, ROUNDS, Mix
from bot.i18n import N_, _, percent
from bot.i18n.moves import move_name as move_name
from bot.i18n.moves import move_title
from bot.services.matches import Match

_log = logging.getLogger(__name__)

MOVE_EMOJI = ("🪨", "📄", "✂️")
RESULT_COLOURS = {1: WON, 0: NEUTRAL, -1: LOST}
_RESULT_WORDS = {
    1: N_("You {move} vs {throw} bot: **you won**"),
    0: N_("You {move} vs {throw} bot: **a tie**"),
    -1: N_("You {move} vs {throw} bot: **you lost**"),
}
_RESULT_MARKS = {1: "+", 0: "=", -1: "-"}


def move_buttons(action_id: Callable[[int], str]) -> list[Button | None]:
    """Rock, Paper and Scissors. They carry no emoji, which would wrap the row on a phone."""
    return [button(move_title(move), action_id(move), "primary") for move in MOVES]


def scoreboard(match: Match) -> str:
    """The last round, the score and the history: always the same number of lines."""
    tally = match.tally
    counts = (tally.wins, tally.losses, tally.ties)
    won, lost, tied = (percent(count / (tally.total or 1)) for count in counts)
    return lines(
        _last_round(match.rounds),
        _("**Score {wins}–{losses}**", wins=tally.wins, losses=tally.losses),
        "-# " + _("Won {won} · lost {lost} · tied {tied}", won=won, lost=lost, tied=tied),
        history(match.rounds),
    )


def history(rounds: Sequence[Round], player: str | None = None) -> str:
    rows = (
        (player or _("You"), [MOVE_LETTERS[played.move] for played in rounds]),
        (_("Bot"), [MOVE_LETTERS[played.throw] for played in rounds]),
        ("", [_RESULT_MARKS[played.result] for played in rounds]),
    )
    width = max(len(name) for name, _ in rows)
    return code("\n".join(f"{name:{width}} {''.join(row):·<{ROUNDS}}" for name, row in rows))


def seal_line(match: Match) -> str:
    # In a fixed-width font every hash wraps alike, so the buttons stay where they are.
    return "-# " + _("Its next throw is sealed: `{seal}`", seal=match.commitment)


def odds_in_words(mix: Mix) -> str:
    return ", ".join(f"{move_name(move)} {percent(mix[move])}" for move in MOVES)


def odds_picture(match: Match) -> Picture | str:
    """The opponent's odds in the played rounds; in words if charts are off or fail to draw."""
    mixes = [played.mix for played in match.rounds]
    if mixes:
        label, odds = _("Its odds in round {number}:", number=len(mixes)), odds_in_words(mixes[-1])
    else:
        label, odds = _("Its odds of each throw:"), _("shown after each round")
    if match.charts:
        try:
            alt = _("Chart. {label} {odds}.", label=label, odds=odds)
            return Picture(odds_chart(mixes, match.tail), alt)
        except Exception:
            _log.exception("The odds chart failed to draw")
    # Two short lines, neither of which wraps on a phone, so the buttons stay where they are.
    return lines(label, f"-# {odds}")


def _last_round(rounds: Sequence[Round]) -> str:
    if not rounds:
        return "👇 " + _("Pick your first throw.")
    last = rounds[-1]
    return _(_RESULT_WORDS[last.result], move=MOVE_EMOJI[last.move], throw=MOVE_EMOJI[last.throw])
