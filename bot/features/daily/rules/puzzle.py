"""One puzzle: its hint, its opponent, the closing guess and the reveal."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.core.gauntlet import HABITS, Habit
from bot.core.rps import MOVES, ROUNDS, UNIFORM, Mix, counter, normalised, payoff
from bot.features.daily import words
from bot.features.daily.rules.parts import CUES, TWISTS, Rule


@dataclass(frozen=True)
class Reveal:
    sentence: str
    throws: dict[str, int]
    """The throw to picture at each of the sentence's placeholders."""
    twist: str


@dataclass(frozen=True)
class Puzzle:
    cue: str
    twist: str

    @classmethod
    def from_key(cls, key: str) -> "Puzzle":
        cue, _, twist = key.partition("-")
        if cue not in CUES or twist not in TWISTS:
            raise ValueError(f"There is no puzzle {key!r}.")
        return cls(cue, twist)

    @property
    def key(self) -> str:
        """With the rule, all that an attempt stores of its opponent."""
        return f"{self.cue}-{self.twist}"

    @property
    def character(self) -> str:
        """The name in `HABITS` of the opponent that lends its face and title."""
        return CUES[self.cue].character

    @property
    def hint(self) -> tuple[str, str]:
        return words.CUES[self.cue].hint, words.TWISTS[self.twist]

    @property
    def bluffs(self) -> bool:
        return TWISTS[self.twist].bluffs is not None

    @property
    def question(self) -> str:
        return words.CUES[self.cue].question

    @property
    def choices(self) -> dict[Rule, str]:
        """Every rule that can be drawn and no other, so the list gives nothing away."""
        return {rule: words.CHOICES[rule] for rule in CUES[self.cue].rules}

    def draw_rule(self, random: Random) -> Rule:
        return random.choice(CUES[self.cue].rules)

    def opponent(self, rule: Sequence[int]) -> Habit:
        if tuple(rule) not in CUES[self.cue].rules:
            raise ValueError(f"The puzzle {self.key!r} has no rule {tuple(rule)}.")
        return _PuzzleHabit(self, rule)

    def reveal(self, rule: Sequence[int]) -> Reveal:
        throws = dict(zip(("first", "second", "third"), rule, strict=False))
        return Reveal(words.CUES[self.cue].reveal, throws, words.TWISTS[self.twist])


class _PuzzleHabit(Habit):
    name = "daily"

    def __init__(self, puzzle: Puzzle, rule: Sequence[int]) -> None:
        super().__init__(rule)
        self._puzzle = puzzle
        # One class plays every puzzle, so these two belong to the instance.
        self.title = HABITS[puzzle.character].title  # type: ignore[misc]
        self.description = puzzle.hint[0]  # type: ignore[misc]

    def _cue(self) -> int | None:
        return CUES[self._puzzle.cue].situation(self._moves, self._throws)

    def mix(self) -> Mix:
        situation = self._cue()
        if situation is None:
            return UNIFORM
        twist, meant = TWISTS[self._puzzle.twist], self._rule[situation]
        if twist.bluffs and twist.bluffs(list(map(payoff, self._moves, self._throws))):
            # It beats the player who counters its usual throw.
            meant = counter(counter(meant))
        keep, slip = twist.odds[len(self._moves) >= ROUNDS // 2]
        return normalised([keep if move == meant else slip for move in MOVES])

    def verdict(self) -> None:
        """Nothing: the rule is revealed after the guess, not after the last round."""
