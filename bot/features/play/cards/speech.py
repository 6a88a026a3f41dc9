"""What the opponent says on a round's card. Each saying fits one line at 320 px."""

from bot.core.opponents.catalog import OPPONENTS
from bot.core.opponents.frequency import Frequency
from bot.core.opponents.mwu import MultiplicativeWeights
from bot.core.opponents.pattern import Pattern
from bot.core.rps import counter
from bot.features.play.expectations import expectation
from bot.i18n import N_, _, ngettext
from bot.screens.words.moves import MOVE_EMOJI
from bot.services.matches import Match

_LONGEST_RUN_QUOTED = 2


def speech_line(match: Match) -> str:
    if not OPPONENTS[match.opponent].learns:
        # Translators: the opponent speaks. Keep each saying to 24 characters, or the buttons jump.
        return "-# 💬 " + _("I only roll a die.")
    return "-# 💬 " + (_about_the_round(match) if match.rounds else _greeting(match))


def _greeting(match: Match) -> str:
    if match.fresh:
        return _("Fresh for this game.")
    if not match.rounds_before:
        return _("I don't know you yet.")
    return ngettext(
        "I remember {count} round.",
        "I remember {count} rounds.",
        match.rounds_before,
    )


def _about_the_round(match: Match) -> str:
    *earlier, last = match.rounds
    expected = expectation(last)
    emoji = [MOVE_EMOJI[move] for move in expected.moves]
    if not emoji:
        return _("No idea. I rolled a die.")
    if len(emoji) > 1:
        torn = N_("{one} or {other}? I gambled.")
        if not expected.gambled:
            torn = N_("{one} or {other}? I was torn.")
        return _(torn, one=emoji[0], other=emoji[1])
    if match.opponent == MultiplicativeWeights.name:
        # The Learner predicts nothing, so it names the band that is widest in the picture.
        favoured = MOVE_EMOJI[counter(expected.moves[0])]
        if earlier and expectation(earlier[-1]).moves != expected.moves:
            # Translators: {move} is an emoji of the opponent's own likeliest throw.
            return _("Now I lean to {move}.", move=favoured)
        return _("So far, {move} works best.", move=favoured)
    run = int(match.settings["memory"]) if match.opponent == Pattern.name else 0
    if expected.gambled:
        # Translators: {move} is an emoji of the throw that it expected from the player.
        saying = N_("Sensed {move}, but gambled.")
    elif match.opponent == Frequency.name:
        saying = N_("Your favourite was {move}.")
    elif 0 < run <= min(len(earlier), _LONGEST_RUN_QUOTED):
        moves = "".join(MOVE_EMOJI[played.player_move] for played in earlier[-run:])
        return _("After {moves}, I sensed {move}.", moves=moves, move=emoji[0])
    elif not expected.is_firm:
        saying = N_("I half expected {move}.")
    elif last.player_move in expected.moves:
        saying = N_("I saw that {move} coming.")
    else:
        saying = N_("But I expected {move}!")
    return _(saying, move=emoji[0])
