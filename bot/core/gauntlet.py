"""The opponents of tournament stages and ladder rungs, which each have a habit to find.

A habit watches one cue, such as the player's last throw. Each entrant is dealt a rule, which says
what the habit throws in each case. Every rule is worth the same to a player who knows it, and
moves copied from another entrant score nothing on average.

Stored stages are replayed from their name and rule, so never change a released habit.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import NamedTuple

from bot.core.errors import N_
from bot.core.games.view import RPS
from bot.core.opponents.base import Verdict
from bot.core.opponents.cues import MOVE_CUES
from bot.core.opponents.scripted import Case, Scripted, Strategy
from bot.core.rounds import Round
from bot.core.rps import MOVES, ROUNDS, UNIFORM, Mix, counter, earnings, normalised

STAGES = 5
ALL_ROUNDS = STAGES * ROUNDS

Rule = tuple[int, ...]
"""The throws that the letters A, B and C of a pattern stand for."""


def rules_for(cue: str, letters: int) -> tuple[Rule, ...]:
    """The rules that can be dealt. If the cue is a move, only three of them are equally hard."""
    if cue in MOVE_CUES:
        return ((0, 2, 1), (1, 0, 2), (2, 1, 0))
    return tuple(permutations(MOVES, letters))


class Manner(NamedTuple):
    """The weights of the intended move and of each other move, and whether it is a bluff."""

    weight: int
    others: int
    bluffs: bool = False


class Twist(NamedTuple):
    """How faithfully a habit is followed: a second cue, and a manner for each of its cases."""

    cue: str
    manners: tuple[Manner, ...]


THREE_IN_FOUR = Twist("nothing", (Manner(6, 1),))


def habit_strategy(cue: str, pattern: str, rule: Sequence[int], twist: Twist) -> Strategy:
    """`pattern` has a letter for each case of the cue, and `rule` has a throw for each letter."""
    table: dict[Case, Mix] = {}
    for case, letter in enumerate(pattern):
        usual = rule["ABC".index(letter)]
        for twist_case, (weight, others, bluffs) in enumerate(twist.manners):
            # A bluff beats the player who counters the usual throw.
            throw = counter(counter(usual)) if bluffs else usual
            table[case, twist_case] = normalised([weight if m == throw else others for m in MOVES])
    return Strategy((cue, twist.cue), table, UNIFORM)


@dataclass(frozen=True)
class Habit:
    name: str
    title: str
    description: str
    """The hint that every entrant is given."""
    cue: str
    pattern: str
    labels: tuple[str, ...]
    """When it throws A, B and C, in words."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        return rules_for(self.cue, 3)

    def opponent(self, rule: Sequence[int]) -> Scripted:
        strategy = habit_strategy(self.cue, self.pattern, rule, THREE_IN_FOUR)
        return Scripted(RPS, strategy, self.name, Verdict(stage=self.name, rule=list(rule)))


# The four families run roughly from the easiest to the hardest.
_BIASES = (
    Habit(
        "stage-favourite",
        N_("The Loyalist"),
        N_("This one has a favourite throw."),
        "nothing",
        "A",
        (N_("All the way through"),),
    ),
    Habit(
        "stage-turncoat",
        N_("The Turncoat"),
        N_("This one has a favourite throw, and swaps it half way."),
        "half",
        "AB",
        (N_("Rounds 1 to 10"), N_("Rounds 11 to 20")),
    ),
)
_LOOPS = (
    Habit(
        "stage-pendulum",
        N_("The Pendulum"),
        N_("This one swings between two throws, round by round."),
        "loop-2",
        "AB",
        (N_("Odd rounds"), N_("Even rounds")),
    ),
    Habit(
        "stage-waltzer",
        N_("The Waltzer"),
        N_("This one repeats itself every three rounds."),
        "loop-3",
        "ABC",
        (N_("Rounds 1, 4, 7…"), N_("Rounds 2, 5, 8…"), N_("Rounds 3, 6, 9…")),
    ),
    Habit(
        "stage-drummer",
        N_("The Drummer"),
        N_("This one repeats itself every four rounds."),
        "loop-4",
        "ABAC",
        (N_("Odd rounds"), N_("Rounds 2, 6, 10…"), N_("Rounds 4, 8, 12…")),
    ),
)
_REACTIONS = (
    Habit(
        "stage-shadow",
        N_("The Shadow"),
        N_("This one reacts to your last throw."),
        "their-last",
        "ABC",
        (N_("After your rock"), N_("After your paper"), N_("After your scissors")),
    ),
    Habit(
        "stage-hothead",
        N_("The Hothead"),
        N_("This one reacts to who won the last round."),
        "result",
        "CBA",
        (N_("After you lose"), N_("After a tie"), N_("After you win")),
    ),
    Habit(
        "stage-echo",
        N_("The Echo"),
        N_("This one reacts to your throw before last."),
        "their-last-but-one",
        "ABC",
        (
            N_("If your throw before last was rock"),
            N_("If your throw before last was paper"),
            N_("If your throw before last was scissors"),
        ),
    ),
)
_COUNTERS = (
    Habit(
        "stage-bookkeeper",
        N_("The Bookkeeper"),
        N_("This one reacts to your commonest throw so far."),
        "their-commonest",
        "ABC",
        (
            N_("If you had mostly thrown rock"),
            N_("If you had mostly thrown paper"),
            N_("If you had mostly thrown scissors"),
        ),
    ),
    Habit(
        "stage-scout",
        N_("The Scout"),
        N_("This one reacts to the commonest of your last five throws."),
        "their-commonest-of-five",
        "ABC",
        (
            N_("If your last five were mostly rock"),
            N_("If your last five were mostly paper"),
            N_("If your last five were mostly scissors"),
        ),
    ),
)
_FAMILIES = (_BIASES, _LOOPS, _REACTIONS, _COUNTERS)
HABITS = {habit.name: habit for family in _FAMILIES for habit in family}


def draw_stages(random: Random, last: Collection[str] = ()) -> list[str]:
    """Pick one habit from each family and one more, easiest first. The set differs from `last`."""
    while True:
        names = {random.choice(family).name for family in _FAMILIES}
        names.add(random.choice([name for name in HABITS if name not in names]))
        if names != set(last):
            return [name for name in HABITS if name in names]


class Share(NamedTuple):
    hits: int
    rounds: int
    taken: float
    offered: float


def habit_share(rounds: Sequence[Round]) -> Share:
    """Compare the player's expected score with the best possible, where the habit applied."""
    biased = [played for played in rounds if played.mix != UNIFORM]
    hits = sum(
        played.player_move == counter(played.mix.index(max(played.mix))) for played in biased
    )
    taken = sum(earnings(played.mix)[played.player_move] for played in biased)
    offered = sum(max(earnings(played.mix)) for played in biased)
    return Share(hits, len(biased), taken, offered)
