"""The two parts of a puzzle: a habit, and a twist on how the opponent follows it.

Stored attempts are replayed from these names, so never change a released part. Add another instead.
"""

from typing import NamedTuple

from bot.core.gauntlet import THREE_IN_FOUR, Manner, Rule, Twist, rules_for


class DailyHabit(NamedTuple):
    character: str
    """The tournament opponent whose face and title it borrows."""
    cue: str
    pattern: str
    """A letter for each case of the cue. The rule says which throw each letter stands for."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        return rules_for(self.cue, len(set(self.pattern)))


DAILY_HABITS = {
    "favourite": DailyHabit("stage-favourite", "nothing", "A"),
    "halves": DailyHabit("stage-turncoat", "half", "AB"),
    "thirds": DailyHabit("stage-turncoat", "third", "ABC"),
    "fives": DailyHabit("stage-turncoat", "loop-10", "AAAAABBBBB"),
    "swing": DailyHabit("stage-pendulum", "loop-2", "AB"),
    "pairs": DailyHabit("stage-pendulum", "loop-4", "AABB"),
    "waltz": DailyHabit("stage-waltzer", "loop-3", "ABC"),
    "skip": DailyHabit("stage-waltzer", "loop-3", "AAB"),
    "march": DailyHabit("stage-drummer", "loop-4", "AAAB"),
    "drum": DailyHabit("stage-drummer", "loop-4", "ABAC"),
    "doubles": DailyHabit("stage-waltzer", "loop-6", "AABBCC"),
    "last": DailyHabit("stage-shadow", "their-last", "ABC"),
    "switch": DailyHabit("stage-shadow", "they-switched", "AB"),
    "beaten": DailyHabit("stage-hothead", "result", "ABB"),
    "result": DailyHabit("stage-hothead", "result", "ABC"),
    "winner": DailyHabit("stage-hothead", "winning-move", "ABC"),
    "echo": DailyHabit("stage-echo", "their-last-but-one", "ABC"),
    "lately": DailyHabit("stage-scout", "their-commonest-of-five", "ABC"),
    "overall": DailyHabit("stage-bookkeeper", "their-commonest", "ABC"),
}

_BLUFF_ON_CUE = (Manner(10, 1), Manner(10, 1, bluffs=True))

# The chance of a slip never depends on the player's moves, so everyone can earn the same score.
TWISTS = {
    "steady": Twist("nothing", (Manner(18, 1),)),
    "restless": THREE_IN_FOUR,
    "tiring": Twist("half", (Manner(1, 0), Manner(4, 1))),
    "waking": Twist("half", (Manner(4, 1), Manner(1, 0))),
    "finale": Twist("last-five-rounds", _BLUFF_ON_CUE),
    "fifth": Twist("fifth-round", _BLUFF_ON_CUE),
    "cornered": Twist("four-behind", _BLUFF_ON_CUE),
    "stung": Twist("third-loss", _BLUFF_ON_CUE),
}
