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
    """Its opponent's, in `HABITS` or `OPPONENTS`. Store this, never the rung's place."""
    topic: str
    """The lesson behind its trick."""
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
        """A habit's rule, drawn for each game. A learner has none."""
        return random.choice(HABITS[self.name].rules) if self.name in HABITS else ()

    def opponent(self, rule: Sequence[int]) -> Opponent:
        """Blank, whatever the player has taught it elsewhere."""
        if self.name in HABITS:
            return HABITS[self.name].opponent(rule)
        return create(self.name, **self.settings)

    def stars(self, net: int) -> int:
        """For a finished game's wins minus losses."""
        return sum(net >= threshold for threshold in self.thresholds)


_CLIMB = (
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
    # At its usual memory of two it has nine rows to fill, and guesses for half of a blank game.
    Rung("pattern", "pattern", (7, 9, 11), {"memory": 1}),
    Rung("mindreader", "mindreader", (7, 8, 9)),
)
RUNGS = {rung.name: rung for rung in _CLIMB}


def next_rung(best: Mapping[str, int]) -> Rung | None:
    """From best net scores: the lowest rung with no star, or else the lowest short of three."""
    for wanted in (1, 3):
        for rung in _CLIMB:
            if rung.stars(best.get(rung.name, 0)) < wanted:
                return rung
    return None


def rung_after(rung: Rung, best: Mapping[str, int]) -> Rung | None:
    """Where to go from a rung: up to the first that has no star, or else to any other on offer."""
    above = _CLIMB[_CLIMB.index(rung) + 1 :]
    starless = (each for each in above if not each.stars(best.get(each.name, 0)))
    return next(starless, None) or next_rung({**best, rung.name: rung.thresholds[-1]})
