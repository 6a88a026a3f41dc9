"""Scripted players of the daily puzzle and the ladder.

They see the hint or the trick, and the throws so far. What each sentence says to watch is written
here apart from the rules, so an opponent that strays from its words loses them their score.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from random import Random
from statistics import fmean

from bot.core.gauntlet import habit_share
from bot.core.opponents.base import Opponent
from bot.core.rounds import Round, play_round, seal
from bot.core.rps import (
    MOVE_LETTERS,
    MOVES,
    ROUNDS,
    best_moves,
    counter,
    earnings,
    move_counts,
    payoff,
)
from bot.features.daily.rules.puzzle import Puzzle
from bot.features.ladder.rules import Rung

Past = list[int]
Watch = Callable[[Past, Past], int | None]


def _beat(pattern: str) -> Watch:
    return lambda moves, throws: "ABC".index(pattern[len(moves) % len(pattern)])


def _leader(moves: Past) -> int | None:
    return Counter(moves[::-1]).most_common(1)[0][0] if moves else None


def _on_last_round(read: Callable[[int, int], int]) -> Watch:
    return lambda moves, throws: read(moves[-1], throws[-1]) if moves else None


# Situations are numbered in the order of the closing question.
_WATCHES: dict[str, Watch] = {
    "favourite": _beat("A"),
    "halves": _beat("A" * 10 + "B" * 10),
    "thirds": _beat("A" * 7 + "B" * 7 + "C" * 6),
    "fives": _beat("AAAAABBBBB"),
    "swing": _beat("AB"),
    "pairs": _beat("AABB"),
    "waltz": _beat("ABC"),
    "skip": _beat("AAB"),
    "march": _beat("AAAB"),
    "drum": _beat("ABAC"),
    "doubles": _beat("AABBCC"),
    "last": _on_last_round(lambda move, throw: move),
    "switch": lambda moves, throws: len(set(moves[-2:])) - 1 if moves[1:] else None,
    "beaten": _on_last_round(lambda move, throw: move != counter(throw)),
    "result": _on_last_round(lambda move, throw: (1, 0, -1).index(payoff(move, throw))),
    "winner": _on_last_round(lambda move, throw: throw if throw == counter(move) else move),
    "echo": lambda moves, throws: moves[-2] if moves[1:] else None,
    "lately": lambda moves, throws: _leader(moves[-5:]),
    "overall": lambda moves, throws: _leader(moves),
}
_BLUFFS: dict[str, Callable[[Past], bool]] = {
    "finale": lambda results: ROUNDS - len(results) <= 5,
    "fifth": lambda results: len(results) + 1 in (5, 10, 15, 20),
    "cornered": lambda results: results.count(1) - results.count(-1) > 3,
    "stung": lambda results: results[-1:] == [1] and not results.count(1) % 3,
}


@dataclass(frozen=True)
class Attempt:
    rounds: list[Round]
    guessed_right: bool


@dataclass(frozen=True)
class HintReader:
    """Counters the commonest throw in situations like this one, allowing for bluffs."""

    recalls: int = ROUNDS
    """How many throws it remembers of each situation."""
    slips: float = 0
    """How often it loses track and throws at random."""
    reads_twist: bool = True

    def play(self, puzzle: Puzzle, rule: Sequence[int], random: Random) -> Attempt:
        opponent = puzzle.opponent(rule)
        bluffs = _BLUFFS.get(puzzle.twist) if self.reads_twist else None
        seen: dict[int | None, Past] = defaultdict(list)
        rounds: list[Round] = []
        moves: Past = []
        throws: Past = []
        results: Past = []
        for _ in range(ROUNDS):
            usual = seen[_WATCHES[puzzle.habit](moves, throws)]
            bluff = bluffs is not None and bluffs(results)
            expected = random.choice(best_moves(move_counts(usual[-self.recalls :])))
            move = expected if bluff else counter(expected)
            if random.random() < self.slips:
                move = random.choice(MOVES)
            played = play_round(opponent, seal(opponent, random), move)
            usual.append(counter(played.opponent_move) if bluff else played.opponent_move)
            rounds.append(played)
            moves.append(move)
            throws.append(played.opponent_move)
            results.append(played.result)
        return Attempt(rounds, _likeliest(list(puzzle.choices), seen, random) == tuple(rule))

    def attempts(self, puzzle: Puzzle, games: int, random: Random) -> list[Attempt]:
        return [self.play(puzzle, puzzle.draw_rule(random), random) for _ in range(games)]


READERS = {
    "Reads the hint": HintReader(),
    "Forgetful": HintReader(recalls=1, slips=0.1),
    "Ignores the twist": HintReader(reads_twist=False),
}


def mean_worth(attempts: Iterable[Attempt]) -> float:
    """The mean net score, taken from the odds so that it needs fewer games."""
    return fmean(habit_share(attempt.rounds).taken for attempt in attempts)


def _likeliest(
    rules: Sequence[tuple[int, ...]], seen: dict[int | None, Past], random: Random
) -> tuple[int, ...]:
    return max(
        random.sample(rules, len(rules)),
        key=lambda rule: sum(seen[situation].count(throw) for situation, throw in enumerate(rule)),
    )


_ALL_DIFFERENT = list(permutations(MOVES))
_ONE_COPIED = [rule for rule in _ALL_DIFFERENT if sum(rule[move] == move for move in MOVES) == 1]
# What each habit's trick says to watch, and which rules it leaves open.
_HABIT_TRICKS = {
    "stage-favourite": ("favourite", _ALL_DIFFERENT),
    "stage-turncoat": ("halves", _ALL_DIFFERENT),
    "stage-pendulum": ("swing", _ALL_DIFFERENT),
    "stage-waltzer": ("waltz", _ALL_DIFFERENT),
    "stage-drummer": ("drum", _ALL_DIFFERENT),
    "stage-shadow": ("last", _ONE_COPIED),
    "stage-hothead": ("result", _ALL_DIFFERENT),
    "stage-echo": ("echo", _ONE_COPIED),
    "stage-bookkeeper": ("overall", _ONE_COPIED),
    "stage-scout": ("lately", _ONE_COPIED),
}


def climb(rung: Rung, random: Random) -> int:
    """The net score of one game by a script that knows the rung's trick."""
    opponent = rung.opponent(rung.draw_rule(random))
    if rung.name in _HABIT_TRICKS:
        return _find_habit(opponent, *_HABIT_TRICKS[rung.name], random)
    moves: Past = []
    net = 0
    for _ in range(ROUNDS):
        moves.append(_LEARNER_TRICKS[rung.name](moves, random))
        net += play_round(opponent, seal(opponent, random), moves[-1]).result
    return net


def _find_habit(
    opponent: Opponent, cue: str, rules: Sequence[tuple[int, ...]], random: Random
) -> int:
    seen: dict[int | None, Past] = defaultdict(list)
    moves: Past = []
    throws: Past = []
    for _ in range(ROUNDS):
        situation = _WATCHES[cue](moves, throws)
        moves.append(counter(_likeliest(rules, seen, random)[situation or 0]))
        throws.append(play_round(opponent, seal(opponent, random), moves[-1]).opponent_move)
        seen[situation].append(throws[-1])
    return sum(map(payoff, moves, throws))


def _against_counts(moves: Past, random: Random) -> int:
    """Beats the answer to the commonest of `moves`."""
    answers = [counter(move) for move in best_moves(move_counts(moves))]
    return random.choice(best_moves(earnings(move_counts(answers))))


def _against_followers(moves: Past, random: Random) -> int:
    followers = [after for before, after in pairwise(moves) if before == moves[-1]]
    return _against_counts(followers, random)


def _by_heart(moves: Past, random: Random) -> int:
    """The best fixed throws that `kit.scripts` finds against a blank Mind reader."""
    return MOVE_LETTERS.index("RRSRPPPRPRPSPPSSRRRS"[len(moves)])


_LEARNER_TRICKS = {
    "frequency": _against_counts,
    "pattern": _against_followers,
    "mindreader": _by_heart,
}
