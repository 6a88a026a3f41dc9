"""A design is a bot as data: a table from a cue to a play, or a learner with its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from bot.core.games.matrix_game import ROW, MatrixGame, from_payoffs
from bot.core.games.view import RPS, View
from bot.core.opponents.base import Opponent
from bot.core.opponents.catalog import TABLE_OPPONENTS, complete_settings
from bot.core.opponents.scripted import Case, Scripted, Strategy
from bot.core.rps import MOVE_KEYS, Mix

Play = tuple[int, ...]
"""A weight for each move: percentages, or all ones for a random move."""

LEARNERS = ("mwu", "frequency", "pattern", "regret-matching")
LONGEST_NAME, MOST_SLIP = 24, 50
# These cues stand for two that are watched together.
_PAIRS = {
    "both-last": ("my-last", "their-last"),
    "their-last-two": ("their-last-but-one", "their-last"),
}
_ALWAYS_READY = ("nothing", "half", "they-ever-defected", "loop-2", "loop-3", "loop-4")


@dataclass(frozen=True)
class Sport:
    """A game that the arena plays, and what its bots may watch."""

    key: str
    matrix: MatrixGame
    moves: tuple[str, ...]
    cues: tuple[str, ...]
    slip: float
    """The chance that any move in a league is swapped for another."""
    lengths: range
    """The number of rounds in a game is drawn from these."""

    @cached_property
    def view(self) -> View:
        return View(self.matrix, ROW)

    @property
    def plays(self) -> list[Play]:
        """Each move on its own, and then a random one."""
        moves = range(len(self.moves))
        return [
            *(tuple(100 * (move == only) for move in moves) for only in moves),
            (1,) * len(moves),
        ]

    def cases(self, cue: str) -> dict[str, Case]:
        """The cases of a cue, by the words that start their lines in the text form."""
        if cue in _PAIRS:
            pairs = product(enumerate(self.moves), repeat=2)
            return {f"if {first} {second}": (a, b) for (a, first), (b, second) in pairs}
        if cue.startswith("loop-"):
            return {f"step {step + 1}": step for step in range(int(cue[-1]))}
        names = {
            "nothing": ["always"],
            "half": ["early", "late"],
            "result": ["if lost", "if tied", "if won"],
            "they-ever-defected": ["if no", "if yes"],
        }.get(cue, [f"if {move}" for move in self.moves])
        return {name: case for case, name in enumerate(names)}


THROWS = Sport(
    "rock-paper-scissors",
    RPS.game,
    MOVE_KEYS,
    (
        *("nothing", "their-last", "my-last", "result", "their-last-but-one", "their-commonest"),
        *("their-commonest-of-five", "loop-2", "loop-3", "loop-4", "half"),
    ),
    slip=0,
    lengths=range(50, 51),
)
# These are the payoffs of Axelrod's tournaments.
DILEMMA = Sport(
    "prisoners-dilemma",
    from_payoffs([[3, 0], [5, 1]], [[3, 5], [0, 1]]),
    ("cooperate", "defect"),
    (
        *("nothing", "their-last", "both-last", "their-last-two", "they-ever-defected"),
        *("their-commonest", "their-commonest-of-five", "loop-2", "loop-3"),
    ),
    slip=0.02,
    lengths=range(40, 61),
)
SPORTS = {sport.key: sport for sport in (THROWS, DILEMMA)}


@dataclass(frozen=True)
class Design:
    game: str
    name: str
    face: str
    brain: str
    """A cue of its sport, or one of `LEARNERS`."""
    plays: Mapping[str, Play] = field(default_factory=dict)
    """A play for each of `slots`."""
    slip: int = 0
    """How often it makes another move than the one it meant, in percent."""
    settings: Mapping[str, float] = field(default_factory=dict)

    @property
    def sport(self) -> Sport:
        return SPORTS[self.game]

    @property
    def learns(self) -> bool:
        return self.brain in LEARNERS

    @property
    def slots(self) -> list[str]:
        """What needs a play: "open" if the cue starts with nothing to go on, and each case."""
        if self.learns:
            return []
        return ["open"] * (self.brain not in _ALWAYS_READY) + [*self.sport.cases(self.brain)]

    def with_brain(self, brain: str) -> "Design":
        """The same bot with another cue or learner. It keeps the plays that still have a slot."""
        blank = Design(self.game, self.name, self.face, brain)
        if blank.learns:
            return replace(blank, settings=complete_settings(brain, {}, TABLE_OPPONENTS))
        plays = {slot: self.plays.get(slot, self.sport.plays[0]) for slot in blank.slots}
        return replace(blank, plays=plays, slip=self.slip)

    def plays_like(self, other: "Design") -> bool:
        """Whether the two have the same rule, however often each slips."""
        return replace(self, name=other.name, face=other.face, slip=other.slip) == other

    def player(self) -> Opponent:
        if self.learns:
            return TABLE_OPPONENTS[self.brain](self.sport.view, **self.settings)
        return Scripted(self.sport.view, self._strategy, "arena")

    @cached_property
    def _strategy(self) -> Strategy:
        cases = self.sport.cases(self.brain)
        table = {case: self._mix(self.plays[slot]) for slot, case in cases.items()}
        opening = self._mix(self.plays[self.slots[0]])
        return Strategy(_PAIRS.get(self.brain, self.brain), table, opening)

    def _mix(self, play: Play) -> Mix:
        slip, shares = self.slip / 100, [weight / sum(play) for weight in play]
        return tuple((1 - slip) * each + slip * (1 - each) / (len(play) - 1) for each in shares)
