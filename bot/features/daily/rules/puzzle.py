"""One puzzle: its hint, its opponent, the closing guess and the reveal."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.core.games.view import RPS
from bot.core.gauntlet import Rule, habit_strategy
from bot.core.opponents.scripted import Scripted
from bot.features.daily import words
from bot.features.daily.rules.parts import DAILY_HABITS, TWISTS


@dataclass(frozen=True)
class Puzzle:
    habit: str
    """A name in `DAILY_HABITS`."""
    twist: str

    @classmethod
    def from_key(cls, key: str) -> "Puzzle":
        habit, _, twist = key.partition("-")
        if habit not in DAILY_HABITS or twist not in TWISTS:
            raise ValueError(f"There is no puzzle {key!r}.")
        return cls(habit, twist)

    @property
    def key(self) -> str:
        """An attempt stores this and the rule, and its opponent is rebuilt from them."""
        return f"{self.habit}-{self.twist}"

    @property
    def character(self) -> str:
        """The name of the tournament opponent whose face and title it borrows."""
        return DAILY_HABITS[self.habit].character

    @property
    def hint(self) -> tuple[str, str]:
        return words.HABITS[self.habit].hint, words.TWISTS[self.twist]

    @property
    def bluffs(self) -> bool:
        return any(manner.bluffs for manner in TWISTS[self.twist].manners)

    @property
    def question(self) -> str:
        return words.HABITS[self.habit].question

    @property
    def reveal(self) -> str:
        """The sentence that gives the answer. The rule's throws fill `words.PLACEHOLDERS`."""
        return words.HABITS[self.habit].reveal

    @property
    def choices(self) -> dict[Rule, str]:
        """The options for the guess. Any of them could be the rule, so they give no clue."""
        return {rule: words.CHOICES[rule] for rule in DAILY_HABITS[self.habit].rules}

    def draw_rule(self, random: Random) -> Rule:
        return random.choice(DAILY_HABITS[self.habit].rules)

    def opponent(self, rule: Sequence[int]) -> Scripted:
        if tuple(rule) not in DAILY_HABITS[self.habit].rules:
            raise ValueError(f"The puzzle {self.key!r} has no rule {tuple(rule)}.")
        habit, twist = DAILY_HABITS[self.habit], TWISTS[self.twist]
        return Scripted(RPS, habit_strategy(habit.cue, habit.pattern, rule, twist), "daily")
