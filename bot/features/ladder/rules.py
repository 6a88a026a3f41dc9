"""The ladder's rungs, from the bottom up, and the scores that earn their stars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from bot.core.gauntlet import HABITS
from bot.core.opponents.base import Opponent
from bot.core.opponents.catalog import OPPONENTS, create
from bot.features.ladder.words import TRICKS


@dataclass(frozen=True)
class Rung:
    name: str
    """The opponent's name in `HABITS` or `OPPONENTS`. Store this, never the rung's position."""
    topic: str
    """The id of the lesson that explains the rung's trick."""
    thresholds: tuple[int, int, int]
    """The net scores for one, two and three stars. Below +7, luck alone earns one too often."""
    settings: Mapping[str, float] = field(default_factory=dict, hash=False)

    @property
    def title(self) -> str:
        return (HABITS.get(self.name) or OPPONENTS[self.name]).title

    @property
    def trick(self) -> str:
        return TRICKS[self.name]

    def draw_rule(self, random: Random) -> tuple[int, ...]:
        """Draw a habit's rule for a new game. A learner has no rule, so it gets an empty one."""
        return random.choice(HABITS[self.name].rules) if self.name in HABITS else ()

    def opponent(self, rule: Sequence[int]) -> Opponent:
        """A new opponent, with no memory of the player's other games."""
        if self.name in HABITS:
            return HABITS[self.name].opponent(rule)
        return create(self.name, **self.settings)

    def stars(self, net: int) -> int:
        """The stars that a finished game earns. `net` is its wins minus losses."""
        return sum(net >= threshold for threshold in self.thresholds)


_IN_ORDER = (
    Rung("stage-favourite", "exploitability", (7, 9, 11)),
    Rung("stage-turncoat", "exploration", (7, 8, 10)),
    Rung("stage-pendulum", "pattern", (7, 8, 9)),
    Rung("stage-waltzer", "pattern", (7, 8, 10)),
    Rung("stage-drummer", "expected-utility", (7, 8, 9)),
    Rung("stage-shadow", "pattern", (7, 8, 10)),
    Rung("stage-hothead", "exploration", (7, 8, 9)),
    Rung("stage-echo", "pattern", (7, 8, 9)),
    Rung("stage-bookkeeper", "fictitious-play", (7, 8, 10)),
    Rung("stage-scout", "frequency", (7, 8, 10)),
    Rung("frequency", "frequency", (7, 8, 9)),
    # With its usual memory of two, it has nine contexts to learn, and guesses for half the game.
    Rung("pattern", "pattern", (7, 9, 11), {"memory": 1}),
    Rung("mindreader", "mindreader", (7, 8, 9)),
)
RUNGS = {rung.name: rung for rung in _IN_ORDER}


def next_rung(best: Mapping[str, int]) -> Rung | None:
    """The lowest rung with no star, or else with fewer than three. `best` holds best net scores."""
    for wanted in (1, 3):
        for rung in _IN_ORDER:
            if rung.stars(best.get(rung.name, 0)) < wanted:
                return rung
    return None


def rung_after(rung: Rung, best: Mapping[str, int]) -> Rung | None:
    """The first rung above this one with no star, or else what `next_rung` picks among the rest."""
    above = _IN_ORDER[_IN_ORDER.index(rung) + 1 :]
    starless = (each for each in above if not each.stars(best.get(each.name, 0)))
    return next(starless, None) or next_rung({**best, rung.name: rung.thresholds[-1]})
