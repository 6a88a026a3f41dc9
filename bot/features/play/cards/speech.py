"""What the opponent says on a round's card. Each saying fits one line on a phone."""

from bot.chat.rounds import MOVE_EMOJI
from bot.core.expectations import expectation
from bot.core.opponents.catalog import OPPONENTS
from bot.core.opponents.frequency import Frequency
from bot.core.opponents.pattern import Pattern
from bot.i18n import N_, _, ngettext
from bot.services.matches import Match

_LONGEST_RUN_QUOTED = 3


def speech_line(match: Match) -> str:
    words = _about_the_round(match) if match.rounds else _greeting(match)
    return "-# 💬 " + _("“{words}”", words=words)


def _greeting(match: Match) -> str:
    if not OPPONENTS[match.opponent].learns:
        return _("Try anything. I just roll a die.")
    if not match.rounds_before:
        return _("I don't know you yet.")
    return ngettext(
        "I remember {count} round of yours.",
        "I remember {count} rounds of yours.",
        match.rounds_before,
    )


def _about_the_round(match: Match) -> str:
    *earlier, last = match.rounds
    expected = expectation(last)
    emoji = [MOVE_EMOJI[move] for move in expected.moves]
    if not OPPONENTS[match.opponent].learns:
        return _("I never guess. I roll a die.")
    if not emoji:
        return _("No hunch, so I rolled a die.")
    if len(emoji) > 1:
        torn = N_("{one} or {other}? I gambled instead.")
        if not expected.gambled:
            torn = N_("{one} or {other}? I tossed a coin.")
        return _(torn, one=emoji[0], other=emoji[1])
    run = int(match.settings["memory"]) if match.opponent == Pattern.name else 0
    if expected.gambled:
        saying = N_("I suspected {move}, but gambled.")
    elif match.opponent == Frequency.name:
        saying = N_("You had thrown {move} the most.")
    elif 0 < run <= min(len(earlier), _LONGEST_RUN_QUOTED):
        moves = "".join(MOVE_EMOJI[played.move] for played in earlier[-run:])
        return _("After {moves}, I bet on your {move}.", moves=moves, move=emoji[0])
    elif not expected.is_firm:
        saying = N_("I half expected your {move}.")
        if last.move not in expected.moves:
            saying = N_("I half expected {move} instead.")
    elif last.move in expected.moves:
        saying = N_("I saw that {move} coming.")
    else:
        saying = N_("I bet you would throw {move}.")
    return _(saying, move=emoji[0])
