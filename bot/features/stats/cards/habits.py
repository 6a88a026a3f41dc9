"""The second page: the strongest habit, what it costs, and whether it is fading."""

from collections.abc import Sequence

from bot.chat.cards import Card, button, lines
from bot.chat.heavy import compute, draw
from bot.chat.interaction import Interaction
from bot.chat.links import LESSON
from bot.core.habits import (
    AFTER_MOVES,
    AFTER_RESULTS,
    FEWEST_FOR_TREND,
    STEP_CUES,
    Cue,
    Habit,
    Habits,
    Trend,
    find_habits,
)
from bot.core.luck import FEWEST_FOR_A_MIX, spread
from bot.core.record import EndedGame
from bot.core.rules import MOVE_NAMES, best_moves, earnings, exploitability, normalised
from bot.core.wording import counted
from bot.features.play.cards.analysis import Voice
from bot.features.stats.cards import parts
from bot.features.stats.pictures.habits import habits_chart
from bot.features.stats.service import Scope

# By now a strong habit has nearly always been found, so finding none says something.
_ENOUGH_ROUNDS = 200
_CUES = {
    Cue.NOTHING: "",
    Cue.ANY_ROUND: "",
    **{cue: f"after {cue.name.lower()}, " for cue in AFTER_MOVES},
    **{cue: f"after a {cue.name.lower()}, " for cue in AFTER_RESULTS},
}
_STEPS = ("{your} last move", "what beats {your} last move", "what loses to {your} last move")


async def habits_card(interaction: Interaction, scope: Scope, games: Sequence[EndedGame]) -> Card:
    habits = await compute(interaction, find_habits, games)
    voice = parts.voice_for(scope)
    in_words = _counts_in_words(habits, voice)
    picture = await draw(interaction, f"Chart. {in_words}", habits_chart, habits.counts)
    return Card(
        parts.heading(scope, "habits"),
        _habit(habits, habits.strongest, voice) if habits.strongest else _no_habit(habits, voice),
        picture or in_words,
        _exploitability(habits, voice),
        _trend(habits.trend, voice),
        parts.tabs(scope, "Habits"),
        [parts.play_button(scope), button("What is exploitability?", LESSON("exploitability"))],
    )


def _choice(cue: Cue, choice: int, voice: Voice) -> str:
    return _STEPS[choice].format(your=voice.your) if cue in STEP_CUES else MOVE_NAMES[choice]


def _habit(habits: Habits, habit: Habit, voice: Voice) -> str:
    cue, counts = habit.cue, habits.counts[habit.cue]
    chosen = _choice(cue, habit.choice, voice)
    if cue in STEP_CUES and habit.choice == 0:
        act = f"repeat {chosen}"
    else:
        act = f"{'switch to' if cue in STEP_CUES else 'throw'} {chosen}"
    share = f"{'only ' * habit.avoided}{habit.times / habit.out_of:.0%}"
    sentence = f"{_CUES[cue]}{voice.you} {act} {share} of the time."
    reply = _choice(cue, best_moves(earnings(counts))[0], voice)
    return lines(
        f"**{sentence.capitalize()}**",
        f"-# {habit.times:,} of {habit.out_of:,}, where chance gives a third",
        f"**The exploit:** an opponent meets that with {reply}, "
        f"and gains {exploitability(normalised(counts)):.2f} a round.",
        f"**The fix:** {_CUES[cue]}let a die choose: 1–2 rock, 3–4 paper, 5–6 scissors.",
    )


def _no_habit(habits: Habits, voice: Voice) -> str:
    rounds = counted(habits.rounds, "round")
    if habits.rounds < _ENOUGH_ROUNDS:
        return (
            f"**Too early to tell.** In {rounds}, chance could explain all that is below. "
            f"A strong habit shows by about {_ENOUGH_ROUNDS}."
        )
    return f"**No habit found.** In {voice.your} {rounds}, chance could explain all that is below."


def _exploitability(habits: Habits, voice: Voice) -> str:
    if habits.rounds < FEWEST_FOR_A_MIX and not habits.strongest:
        return f"**Exploitability:** it takes {FEWEST_FOR_A_MIX} throws to judge a mix."
    counts = habits.counts[Cue.NOTHING]
    gain = exploitability(normalised(counts))
    return (
        f"**Exploitability {gain:.2f}:** an opponent who knew {voice.your} mix would gain that "
        f"much a round. Chance gives about {spread(habits.rounds) / habits.rounds:.2f}."
    )


def _trend(trend: Trend | None, voice: Voice) -> str:
    if trend is None:
        return f"**Harder to predict?** That takes {FEWEST_FOR_TREND} rounds to tell."
    verdict = "No clear trend."
    if trend.is_real:
        verdict = f"Getting {'harder' if trend.latest < trend.earlier else 'easier'} to predict."
    return (
        f"**{verdict}** A simple predictor guessed {trend.latest / trend.each:.0%} of "
        f"{voice.your} last {trend.each:,} moves, and {trend.earlier / trend.each:.0%} of the "
        f"{trend.each:,} before. Chance gets 33%."
    )


def _counts_in_words(habits: Habits, voice: Voice) -> str:
    sentences = []
    for cue in (Cue.NOTHING, *AFTER_MOVES, *AFTER_RESULTS):
        times = enumerate(habits.counts[cue])
        thrown = ", ".join(f"{_choice(cue, choice, voice)} {count:,}" for choice, count in times)
        sentences.append(f"{_CUES[cue] or 'in all, '}{thrown}.".capitalize())
    return lines(*sentences)
