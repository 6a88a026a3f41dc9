"""A tournament's five stages: opponents that each have a habit to find.

A habit watches one cue, such as the player's last throw. Its rule, drawn for each entrant, is an
order of the three moves that says which follows which cue. Every rule is worth the same to a
player who knows it, and moves copied from another entrant average nothing.

Stored stages are replayed from their name and rule, so never change a released habit: add one.
"""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from itertools import permutations
from random import Random
from typing import ClassVar, NamedTuple

from bot.core.errors import N_
from bot.core.opponents.base import Opponent, Verdict
from bot.core.rounds import Round
from bot.core.rps import MOVES, ROUNDS, UNIFORM, Mix, counter, earnings, normalised, payoff

STAGES = 5
ALL_ROUNDS = STAGES * ROUNDS

# It follows its rule three times in four, and splits the rest between the other two moves.
_FOLLOW, _STRAY = 6, 1

_Rules = tuple[tuple[int, ...], ...]
_ANY_ORDER: _Rules = tuple(permutations(MOVES))
# Where the player's own throws are the cue, some orders are far easier to find than others. These
# three are one puzzle with the moves renamed.
_MIRRORED: _Rules = ((0, 2, 1), (1, 0, 2), (2, 1, 0))


class Habit(Opponent):
    """Its `description` is the hint that every entrant is given."""

    cues: ClassVar[tuple[str, ...]]
    rules: ClassVar[_Rules] = _ANY_ORDER
    """Each entrant gets one of these."""

    def __init__(self, rule: Sequence[int]) -> None:
        self._rule = tuple(rule)
        self._moves = b""
        self._throws = b""

    @abstractmethod
    def _cue(self) -> int | None:
        """Which of `cues` holds in the next round; None while it has nothing to go on."""

    def mix(self) -> Mix:
        cue = self._cue()
        if cue is None:
            return UNIFORM
        return normalised([_FOLLOW if move == self._rule[cue] else _STRAY for move in MOVES])

    def _learn(self, own: int, player: int) -> None:
        self._moves += bytes([player])
        self._throws += bytes([own])

    def save(self) -> bytes:
        return self._moves + self._throws

    def load(self, state: bytes) -> None:
        half = len(state) // 2
        self._moves, self._throws = state[:half], state[half:]

    def verdict(self) -> Verdict | None:
        return Verdict(stage=self.name, rule=list(self._rule))


class _Favourite(Habit):
    name = "stage-favourite"
    title = N_("The Loyalist")
    description = N_("This one has a favourite throw.")
    cues = (N_("All the way through"),)

    def _cue(self) -> int:
        return 0


class _Turncoat(Habit):
    name = "stage-turncoat"
    title = N_("The Turncoat")
    description = N_("This one has a favourite throw, and swaps it half way.")
    cues = (N_("Rounds 1 to 10"), N_("Rounds 11 to 20"))

    def _cue(self) -> int:
        return int(len(self._moves) >= 10)


class _Pendulum(Habit):
    name = "stage-pendulum"
    title = N_("The Pendulum")
    description = N_("This one swings between two throws, round by round.")
    cues = (N_("Odd rounds"), N_("Even rounds"))

    def _cue(self) -> int:
        return len(self._moves) % 2


class _Waltzer(Habit):
    name = "stage-waltzer"
    title = N_("The Waltzer")
    description = N_("This one repeats itself every three rounds.")
    cues = (N_("Rounds 1, 4, 7…"), N_("Rounds 2, 5, 8…"), N_("Rounds 3, 6, 9…"))

    def _cue(self) -> int:
        return len(self._moves) % 3


class _Drummer(Habit):
    name = "stage-drummer"
    title = N_("The Drummer")
    description = N_("This one repeats itself every four rounds.")
    cues = (N_("Odd rounds"), N_("Rounds 2, 6, 10…"), N_("Rounds 4, 8, 12…"))

    def _cue(self) -> int:
        return (0, 1, 0, 2)[len(self._moves) % 4]


class _Shadow(Habit):
    name = "stage-shadow"
    title = N_("The Shadow")
    description = N_("This one reacts to your last throw.")
    cues = (N_("After your rock"), N_("After your paper"), N_("After your scissors"))
    rules = _MIRRORED

    def _cue(self) -> int | None:
        return self._moves[-1] if self._moves else None


class _Echo(Habit):
    name = "stage-echo"
    title = N_("The Echo")
    description = N_("This one reacts to your throw before last.")
    cues = (N_("Two after your rock"), N_("Two after your paper"), N_("Two after your scissors"))
    rules = _MIRRORED

    def _cue(self) -> int | None:
        return self._moves[-2] if len(self._moves) >= 2 else None


class _Hothead(Habit):
    name = "stage-hothead"
    title = N_("The Hothead")
    description = N_("This one reacts to who won the last round.")
    cues = (N_("After you lose"), N_("After a tie"), N_("After you win"))

    def _cue(self) -> int | None:
        return payoff(self._moves[-1], self._throws[-1]) + 1 if self._moves else None


class _Scout(Habit):
    name = "stage-scout"
    title = N_("The Scout")
    description = N_("This one reacts to the commonest of your last five throws.")
    cues = (N_("Mostly rock of late"), N_("Mostly paper of late"), N_("Mostly scissors of late"))
    rules = _MIRRORED

    def _cue(self) -> int | None:
        return _commonest(self._moves[-5:])


class _Bookkeeper(Habit):
    name = "stage-bookkeeper"
    title = N_("The Bookkeeper")
    description = N_("This one reacts to your commonest throw so far.")
    cues = (N_("Mostly rock so far"), N_("Mostly paper so far"), N_("Mostly scissors so far"))
    rules = _MIRRORED

    def _cue(self) -> int | None:
        return _commonest(self._moves)


# Biases, cycles, reactions and learners: roughly from the easiest to the hardest.
_FAMILIES: tuple[tuple[type[Habit], ...], ...] = (
    (_Favourite, _Turncoat),
    (_Pendulum, _Waltzer, _Drummer),
    (_Shadow, _Hothead, _Echo),
    (_Bookkeeper, _Scout),
)
HABITS = {habit.name: habit for family in _FAMILIES for habit in family}


def draw_stages(random: Random, last: Collection[str] = ()) -> list[str]:
    """A habit of each family and one more, easiest first, and never the same five as `last`."""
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
    """How much of a habit the player took, judged by its odds and so apart from luck."""
    ruled = [played for played in rounds if played.mix != UNIFORM]
    hits = sum(played.move == counter(played.mix.index(max(played.mix))) for played in ruled)
    taken = sum(earnings(played.mix)[played.move] for played in ruled)
    offered = sum(max(earnings(played.mix)) for played in ruled)
    return Share(hits, len(ruled), taken, offered)


def _commonest(moves: bytes) -> int | None:
    """Of moves thrown equally often, the latest."""
    return max(reversed(moves), key=moves.count, default=None)
