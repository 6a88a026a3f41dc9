"""How rounds look on a card, in casual games, stages and duels alike."""

import logging
from collections.abc import Callable, Sequence

from bot.charts.odds import odds_chart
from bot.chat.cards import LOST, NEUTRAL, WON, Button, Picture, button, code, lines
from bot.core.engine import Round
from bot.core.rules import MOVE_LETTERS, MOVES, ROUNDS, Mix, normalised
from bot.i18n.moves import move_name as move_name
from bot.i18n.moves import move_title
from bot.services.matches import Match

_log = logging.getLogger(__name__)

MOVE_EMOJI = ("🪨", "📄", "✂️")
RESULT_COLOURS = {1: WON, 0: NEUTRAL, -1: LOST}
_RESULT_WORDS = {1: "you won", 0: "a tie", -1: "you lost"}
_RESULT_MARKS = {1: "+", 0: "=", -1: "-"}


def move_buttons(action_id: Callable[[int], str]) -> list[Button | None]:
    """Rock, Paper and Scissors. They carry no emoji, which would wrap the row on a phone."""
    return [button(move_title(move), action_id(move), "primary") for move in MOVES]


def scoreboard(match: Match) -> str:
    """The last round, the score and the history: always the same number of lines."""
    return lines(_last_round(match.rounds), score_line(match), history(match.rounds))


def score_line(match: Match) -> str:
    tally = match.tally
    won, lost, tied = (
        normalised((tally.wins, tally.losses, tally.ties)) if tally.total else (0, 0, 0)
    )
    return lines(
        f"**Score {tally.wins}–{tally.losses}**",
        f"-# Won {won:.0%} · lost {lost:.0%} · tied {tied:.0%}",
    )


def history(rounds: Sequence[Round], player: str = "You") -> str:
    rows = (
        (player, [MOVE_LETTERS[played.move] for played in rounds]),
        ("Bot", [MOVE_LETTERS[played.throw] for played in rounds]),
        ("", [_RESULT_MARKS[played.result] for played in rounds]),
    )
    width = max(len(name) for name, _ in rows)
    return code("\n".join(f"{name:{width}} {''.join(row):·<{ROUNDS}}" for name, row in rows))


def seal_line(match: Match) -> str:
    # In a fixed-width font every hash wraps alike, so the buttons stay where they are.
    return f"-# Its next throw is sealed: `{match.commitment}`"


def odds_in_words(mix: Mix) -> str:
    return ", ".join(f"{move_name(move)} {mix[move]:.0%}" for move in MOVES)


def odds_picture(match: Match) -> Picture | str:
    """The opponent's odds in the played rounds; in words if charts are off or fail to draw."""
    mixes = [played.mix for played in match.rounds]
    if mixes:
        label, odds = f"Its odds in round {len(mixes)}:", odds_in_words(mixes[-1])
    else:
        label, odds = "Its odds of each throw:", "shown after each round"
    if match.charts:
        try:
            return Picture(odds_chart(mixes, match.tail), f"Chart. {label} {odds}.")
        except Exception:
            _log.exception("The odds chart failed to draw")
    # Two short lines, neither of which wraps on a phone, so the buttons stay where they are.
    return lines(label, f"-# {odds}")


def _last_round(rounds: Sequence[Round]) -> str:
    if not rounds:
        return "👇 Pick your first throw."
    last = rounds[-1]
    throws = f"You {MOVE_EMOJI[last.move]} vs {MOVE_EMOJI[last.throw]} bot"
    return f"{throws}: **{_RESULT_WORDS[last.result]}**"
