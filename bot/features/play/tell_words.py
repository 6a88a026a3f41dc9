"""A player's tell in words, as the Mind reader would put it to them."""

from bot.core.errors import N_
from bot.core.habits import AFTER_MOVES, Cue
from bot.core.tells import Kind, Tell
from bot.i18n.catalogues import _, ngettext
from bot.i18n.formats import number
from bot.screens.words.moves import move_name

_TELLS = {
    Kind.REPEATS: N_("You repeat your last throw."),
    Kind.CYCLES_FORWARDS: N_("You cycle: rock, paper, scissors."),
    Kind.CYCLES_BACKWARDS: N_("You cycle: rock, scissors, paper."),
    Kind.SELDOM_REPEATS: N_("You avoid throwing the same twice."),
    Kind.ALTERNATES: N_("You go back and forth between two throws."),
    Kind.USES_ALL_THREE: N_("After two different throws, you pick the third."),
    Kind.FAVOURS: N_("You favour {move}."),
    Kind.AVOIDS: N_("You avoid {move}."),
    Kind.FOLLOWS: N_("After your {last}, you throw {move}."),
    Kind.COPIES: N_("You copy your opponent's last throw."),
    Kind.COUNTERS: N_("You throw what beats your opponent's last throw."),
    Kind.TRAILS: N_("You throw what loses to your opponent's last throw."),
}
_AFTER_RESULTS: dict[tuple[Kind, Cue | None], str] = {
    (Kind.STAYS, Cue.WIN): N_("After a win, you throw the same again."),
    (Kind.STAYS, Cue.LOSS): N_("After a loss, you throw the same again."),
    (Kind.STAYS, Cue.TIE): N_("After a tie, you throw the same again."),
    (Kind.SHIFTS, Cue.WIN): N_("After a win, you switch."),
    (Kind.SHIFTS, Cue.LOSS): N_("After a loss, you switch."),
    (Kind.SHIFTS, Cue.TIE): N_("After a tie, you switch."),
    (Kind.SHIFTS_FORWARDS, Cue.WIN): N_("After a win, you switch to what beats your last throw."),
    (Kind.SHIFTS_FORWARDS, Cue.LOSS): N_("After a loss, you switch to what just beat you."),
    (Kind.SHIFTS_FORWARDS, Cue.TIE): N_("After a tie, you switch to what would have won."),
    (Kind.SHIFTS_BACKWARDS, Cue.WIN): N_("After a win, you switch to what you just beat."),
    (Kind.SHIFTS_BACKWARDS, Cue.LOSS): N_("After a loss, you switch to what would have won."),
    (Kind.SHIFTS_BACKWARDS, Cue.TIE): N_("After a tie, you switch to what would have lost."),
}


def tell_in_words(tell: Tell) -> str:
    if tell.length:
        return ngettext(
            "You play the same {count} throw in a loop.",
            "You play the same {count} throws in a loop.",
            tell.length,
        )
    sentence = _AFTER_RESULTS.get((tell.kind, tell.after)) or _TELLS[tell.kind]
    last = AFTER_MOVES.index(tell.after) if tell.after in AFTER_MOVES else 0
    return _(sentence, last=move_name(last), move=move_name(tell.move or 0))


def evidence_in_words(tell: Tell) -> str:
    counts = {"times": tell.times, "out_of": tell.out_of, "chance": number(tell.by_chance)}
    if tell.games == 1:
        return _("{times} times out of {out_of}. Luck would give about {chance}.", **counts)
    return ngettext(
        "{times} times out of {out_of} in {count} game. Luck would give about {chance}.",
        "{times} times out of {out_of} in {count} games. Luck would give about {chance}.",
        tell.games,
        **counts,
    )
