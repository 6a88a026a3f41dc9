"""Sentences about a player's strongest habit, their exploitability and its trend.

`own` is true if the reader is the player, and selects "you" instead of "they".
"""

from bot.chat.cards import lines
from bot.core.habits import AFTER_MOVES, AFTER_RESULTS, STEP_CUES, Cue, Habits
from bot.core.luck import FEWEST_FOR_A_MIX, spread
from bot.core.rps import best_moves, earnings, exploitability, normalised
from bot.i18n import N_, _, ngettext, number, percent
from bot.screens.words.moves import move_name

# After this many rounds a strong habit is nearly always found, so finding none is meaningful.
_ENOUGH_ROUNDS = 200
_RESULTS = {Cue.WIN: N_("a win"), Cue.LOSS: N_("a loss"), Cue.TIE: N_("a tie")}

# In each pair, the first text is about someone else and the second is about the reader.
_STEPS = (
    (N_("their last move"), N_("your last move")),
    (N_("what beats their last move"), N_("what beats your last move")),
    (N_("what loses to their last move"), N_("what loses to your last move")),
)
_HABITS = {
    "throw": (
        N_("They throw {choice} {share} of the time."),
        N_("You throw {choice} {share} of the time."),
    ),
    "repeat": (
        N_("They repeat their last move {share} of the time."),
        N_("You repeat your last move {share} of the time."),
    ),
    "switch": (
        N_("They switch to {choice} {share} of the time."),
        N_("You switch to {choice} {share} of the time."),
    ),
}
_HABITS_AFTER = {
    "throw": (
        N_("After {cue}, they throw {choice} {share} of the time."),
        N_("After {cue}, you throw {choice} {share} of the time."),
    ),
    "repeat": (
        N_("After {cue}, they repeat their last move {share} of the time."),
        N_("After {cue}, you repeat your last move {share} of the time."),
    ),
    "switch": (
        N_("After {cue}, they switch to {choice} {share} of the time."),
        N_("After {cue}, you switch to {choice} {share} of the time."),
    ),
}
_NEVER = {
    "throw": (N_("They never throw {choice}."), N_("You never throw {choice}.")),
    "repeat": (N_("They never repeat their last move."), N_("You never repeat your last move.")),
    "switch": (N_("They never switch to {choice}."), N_("You never switch to {choice}.")),
}
_NEVER_AFTER = {
    "throw": (
        N_("After {cue}, they never throw {choice}."),
        N_("After {cue}, you never throw {choice}."),
    ),
    "repeat": (
        N_("After {cue}, they never repeat their last move."),
        N_("After {cue}, you never repeat your last move."),
    ),
    "switch": (
        N_("After {cue}, they never switch to {choice}."),
        N_("After {cue}, you never switch to {choice}."),
    ),
}
_NO_HABIT = (
    N_("**No habit found.** In their {rounds} rounds, chance could explain all that is below."),
    N_("**No habit found.** In your {rounds} rounds, chance could explain all that is below."),
)
_KNOWN_MIX = (
    N_(
        "**Exploitability {gain}:** knowing their favourite throws is worth that many "
        "points a round."
    ),
    N_(
        "**Exploitability {gain}:** knowing your favourite throws is worth that many "
        "points a round."
    ),
)
_GUESSED = (
    N_("A simple predictor guessed {now} of their last {n} moves, and {then} of the {n} before."),
    N_("A simple predictor guessed {now} of your last {n} moves, and {then} of the {n} before."),
)


def strongest(habits: Habits, own: bool) -> str:
    if habits.strongest is None:
        return _no_habit(habits.rounds, own)
    cue, choice, times, out_of = habits.strongest
    counts, after, share = habits.counts[cue], _cue(cue), percent(times / out_of)
    act = "throw" if cue not in STEP_CUES else "switch" if choice else "repeat"
    sentences = (_HABITS, _HABITS_AFTER) if times else (_NEVER, _NEVER_AFTER)
    habit = _(
        sentences[bool(after)][act][own],
        cue=after,
        choice=_choice(cue, choice, own),
        share=_("only {share}", share=share) if habits.strongest.avoided else share,
    )
    basis = N_("{times} times out of {out_of}. Luck would give one in three.")
    exploit = _(
        "**The risk:** an opponent can answer with {reply}, and get {gain} points ahead"
        " in 100 such rounds.",
        reply=_choice(cue, best_moves(earnings(counts))[0], own),
        gain=number(100 * exploitability(normalised(counts))),
    )
    fix = _("**The fix:** let a die choose: 1–2 rock, 3–4 paper, 5–6 scissors.")
    if after:
        fix = _(
            "**The fix:** after {cue}, let a die choose: 1–2 rock, 3–4 paper, 5–6 scissors.",
            cue=after,
        )
    return lines(
        f"**{habit}**", "-# " + _(basis, times=number(times), out_of=number(out_of)), exploit, fix
    )


def cost(habits: Habits, own: bool) -> str:
    if habits.rounds < FEWEST_FOR_A_MIX and not habits.strongest:
        return _("**Exploitability:** it takes {few} throws to judge a mix.", few=FEWEST_FOR_A_MIX)
    gain = number(exploitability(normalised(habits.counts[Cue.NOTHING])), 2)
    luck = number(spread(habits.rounds) / habits.rounds, 2)
    return _(_KNOWN_MIX[own], gain=gain) + " " + _("Random throws show about {luck}.", luck=luck)


def trend(habits: Habits, own: bool) -> str | None:
    if habits.trend is None:
        return None
    earlier, latest, each = habits.trend
    verdict = (
        _("Getting harder to predict.") if latest < earlier else _("Getting easier to predict.")
    )
    if not habits.trend.is_real:
        verdict = _("No clear trend.")
    now, then = percent(latest / each), percent(earlier / each)
    guessed = _(_GUESSED[own], now=now, then=then, n=number(each))
    return lines(
        f"**{verdict}**", f"-# {guessed} " + _("Chance gets {share}.", share=percent(1 / 3))
    )


def counts_in_words(habits: Habits, own: bool) -> str:
    rows = []
    for cue in (Cue.NOTHING, *AFTER_MOVES, *AFTER_RESULTS):
        made = enumerate(map(number, habits.counts[cue]))
        counts = ", ".join(f"{_choice(cue, choice, own)} {times}" for choice, times in made)
        sentence = N_("After {cue}, {counts}.") if _cue(cue) else N_("In all, {counts}.")
        rows.append(_(sentence, cue=_cue(cue), counts=counts))
    return lines(*rows)


def _cue(cue: Cue) -> str | None:
    if cue in AFTER_MOVES:
        return move_name(AFTER_MOVES.index(cue))
    return _(_RESULTS[cue]) if cue in _RESULTS else None


def _choice(cue: Cue, choice: int, own: bool) -> str:
    return _(_STEPS[choice][own]) if cue in STEP_CUES else move_name(choice)


def _no_habit(rounds: int, own: bool) -> str:
    if rounds >= _ENOUGH_ROUNDS:
        return _(_NO_HABIT[own], rounds=number(rounds))
    early = ngettext(
        "**Too early to tell.** In {count} round, chance could explain all that is below.",
        "**Too early to tell.** In {count} rounds, chance could explain all that is below.",
        rounds,
    )
    return f"{early} " + _("A strong habit shows by about {enough}.", enough=_ENOUGH_ROUNDS)
