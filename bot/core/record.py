"""A player's results over many games: tallies, streaks, the running score, and luck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.core import luck
from bot.core.evidence import LUCK_ALARMS
from bot.core.rounds import Tally

# About one for every two pixels of a chart.
_MOST_STRETCHES = 320


class EndedGame(NamedTuple):
    opponent: str
    player_moves: bytes
    opponent_moves: bytes
    looked: bool = False
    given_up: bool = False


class Stretch(NamedTuple):
    """A run of consecutive rounds, labelled with the game in which the last one was played."""

    end: int
    score: int
    opponent: str
    looked: bool


class Streak(NamedTuple):
    result: int
    length: int


@dataclass(frozen=True)
class Record:
    games: Tally
    rounds: Tally
    against: dict[tuple[str, bool], Tally]
    """Games by opponent, and by whether the player looked into its mind."""
    running_score: tuple[Stretch, ...]
    unaided: Tally
    """Rounds of the games where Its mind was not opened. The fields below cover only those too."""
    latest_streak: Streak | None
    most_games_in_a_row: int
    most_rounds_in_a_row: int

    @property
    def looks(self) -> int:
        return sum(tally.total for (_, looked), tally in self.against.items() if looked)

    @property
    def luck(self) -> float:
        """The one-sided p-value of the net score: how often random play gets this far from 0."""
        return luck.chance_of_at_least(abs(self.unaided.net), self.unaided.total)

    @property
    def beyond_luck(self) -> bool:
        return self.luck <= LUCK_ALARMS / 2


def joined(games: Sequence[EndedGame]) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """The player's move and payoff in every round, one game after another."""
    moves = np.frombuffer(b"".join(game.player_moves for game in games), np.int8)
    opponent_moves = np.frombuffer(b"".join(game.opponent_moves for game in games), np.int8)
    return moves, (moves - opponent_moves + 1) % 3 - 1


def summarise(games: Sequence[EndedGame]) -> Record:
    """`games` are oldest first, and there is at least one. Giving up loses, whatever the score."""
    _, results = joined(games)
    lengths = [len(game.player_moves) for game in games]
    ends, scores = np.cumsum(lengths), np.cumsum(results)
    nets = np.diff(scores[ends - 1], prepend=0)
    outcomes = np.where([game.given_up for game in games], -1, np.sign(nets))

    against = defaultdict(list)
    for game, outcome in zip(games, outcomes.tolist(), strict=True):
        against[game.opponent, game.looked].append(outcome)

    marks = np.linspace(0, len(results), min(len(results), _MOST_STRETCHES) + 1).round().astype(int)
    running_score = (
        Stretch(int(end), int(scores[end - 1]), games[index].opponent, games[index].looked)
        for end, index in zip(marks[1:], np.searchsorted(ends, marks[1:]), strict=True)
    )

    unaided = np.array([not game.looked for game in games])
    unaided_results = results[np.repeat(unaided, lengths)]
    streaks = [Streak(key, len(list(run))) for key, run in groupby(outcomes[unaided].tolist())]
    return Record(
        games=Tally.of(outcomes.tolist()),
        rounds=Tally.of(results.tolist()),
        against={key: Tally.of(each) for key, each in against.items()},
        running_score=tuple(running_score),
        unaided=Tally.of(unaided_results.tolist()),
        latest_streak=streaks[-1] if streaks else None,
        most_games_in_a_row=_most_wins_in_a_row(outcomes[unaided]),
        most_rounds_in_a_row=_most_wins_in_a_row(unaided_results),
    )


def _most_wins_in_a_row(results: NDArray[np.int8]) -> int:
    breaks = np.flatnonzero(results != 1)
    return int(np.diff(breaks, prepend=-1, append=len(results)).max()) - 1
