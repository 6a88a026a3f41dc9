"""The one scripted player. It reads a cue, and looks up its mix in a table.

This one copies the other side's last throw, and opens with rock:

>>> from bot.core.games.view import RPS
>>> rock, paper, scissors = (1, 0, 0), (0, 1, 0), (0, 0, 1)
>>> copycat = Scripted(RPS, Strategy("their-last", {0: rock, 1: paper, 2: scissors}, rock))
>>> copycat.observe(own=0, player=2)
>>> copycat.mix()
(0, 0, 1)
"""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.games.view import View
from bot.core.opponents.base import TableOpponent, Verdict
from bot.core.opponents.cues import CUES, History
from bot.core.rps import Mix

Case = int | tuple[int | None, ...] | None
"""The value of one cue, or a tuple with the values of several."""
Table = Mapping[Case, Mix]


@dataclass(frozen=True)
class Strategy:
    cue: str | tuple[str, ...]
    """A name in `CUES`, or several names to watch them together."""
    table: Table
    opening: Mix
    """The mix for any case that is not in the table, as when the cue has nothing to go on yet."""

    @classmethod
    def fixed(cls, mix: Mix) -> "Strategy":
        return cls("nothing", {0: mix}, mix)

    def mix(self, past: History) -> Mix:
        if isinstance(self.cue, str):
            return self.table.get(CUES[self.cue](past), self.opening)
        return self.table.get(tuple(CUES[name](past) for name in self.cue), self.opening)


class Scripted(TableOpponent):
    """Plays a strategy on one side of a table. It starts each game with no history."""

    remembers = False

    def __init__(
        self, view: View, strategy: Strategy, name: str = "", verdict: Verdict | None = None
    ) -> None:
        super().__init__(view)
        self.name, self._strategy, self._verdict = name, strategy, verdict
        self._past = History(view)

    def mix(self) -> Mix:
        return self._strategy.mix(self._past)

    def _learn(self, own: int, player: int) -> None:
        self._past.mine.append(own)
        self._past.theirs.append(player)

    def begin_game(self) -> None:
        self._past = History(self._view)

    def verdict(self) -> Verdict | None:
        return self._verdict

    def save(self) -> bytes:
        return bytes(self._past.theirs + self._past.mine)

    def load(self, state: bytes) -> None:
        half = len(state) // 2
        self._past = History(self._view, bytearray(state[half:]), bytearray(state[:half]))
