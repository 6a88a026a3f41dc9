"""Simulated entrants who look for a tournament opponent's habit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from bot.core.gauntlet import ALL_ROUNDS, HABITS, draw_stages
from bot.core.luck import score_distribution
from bot.core.rounds import play_round, seal
from bot.core.rps import MOVES, ROUNDS, counter, payoff

# What a person might watch, given their own moves and the throws so far.
Watch = Callable[[list[int], list[int]], Hashable]


def _commonest(moves: list[int]) -> int | None:
    # A person does not know how it breaks a tie, so here a tie is just another situation.
    counts = Counter(moves).most_common(2)
    tied = len(counts) == 2 and counts[0][1] == counts[1][1]
    return counts[0][0] if counts and not tied else None


# What each hint says to watch, by a phrase of it. Spotters see nothing else of the opponent.
_WATCHES: dict[str, Watch] = {
    "favourite throw.": lambda moves, throws: None,
    "half way": lambda moves, throws: len(moves) < ROUNDS / 2,
    "two throws": lambda moves, throws: len(moves) % 2,
    "three rounds": lambda moves, throws: len(moves) % 3,
    "four rounds": lambda moves, throws: len(moves) % 4,
    "your last throw": lambda moves, throws: tuple(moves[-1:]),
    "before last": lambda moves, throws: tuple(moves[-2:-1]),
    "who won": lambda moves, throws: payoff(moves[-1], throws[-1]) if moves else None,
    "last five": lambda moves, throws: _commonest(moves[-5:]),
    "so far": lambda moves, throws: _commonest(moves),
}


@dataclass(frozen=True)
class Spotter:
    """Counts what was thrown in situations like this one, and counters the commonest."""

    reads_hints: bool = True
    """If not, it follows whichever way of watching has called the most throws."""
    slips: float = 0
    """How often it loses track and throws at random."""

    def play(self, name: str, rule: Sequence[int], random: Random) -> int:
        opponent = HABITS[name].opponent(rule)
        watches = [
            watch
            for phrase, watch in _WATCHES.items()
            if phrase in HABITS[name].description or not self.reads_hints
        ]
        seen: dict[Hashable, Counter[int]] = defaultdict(Counter)
        called: Counter[Watch] = Counter()
        moves: list[int] = []
        throws: list[int] = []
        for _ in range(ROUNDS):
            counts = {watch: seen[watch, watch(moves, throws)] for watch in watches}
            guesses = {watch: _guess(counts[watch], random) for watch in watches}
            move = counter(guesses[max(watches, key=called.__getitem__)])
            if random.random() < self.slips:
                move = random.choice(MOVES)
            throw = play_round(opponent, seal(opponent, random), move).opponent_move
            for watch in watches:
                called[watch] += guesses[watch] == throw
                counts[watch][throw] += 1
            moves.append(move)
            throws.append(throw)
        return sum(map(payoff, moves, throws))


SPOTTERS = {
    "Reads the hints": Spotter(),
    "Slips one round in five": Spotter(slips=0.2),
    "Ignores the hints": Spotter(reads_hints=False),
}


def weekly_scores(spotter: Spotter, weeks: int, random: Random) -> list[int]:
    scores, stages = [], []
    for _ in range(weeks):
        stages = draw_stages(random, stages)
        rules = {name: random.choice(HABITS[name].rules) for name in stages}
        scores.append(sum(spotter.play(name, rule, random) for name, rule in rules.items()))
    return scores


def share_won(scores: Iterable[int], rivals: int, random: Random) -> float:
    """The share of weeks won outright against `rivals` random entrants.

    Their scores come from the exact distribution for random play, which no opponent can alter.
    """
    possible, chances = range(-ALL_ROUNDS, ALL_ROUNDS + 1), score_distribution(ALL_ROUNDS).tolist()
    return fmean(score > max(random.choices(possible, chances, k=rivals)) for score in scores)


def _guess(counts: Counter[int], random: Random) -> int:
    return max(random.sample(MOVES, len(MOVES)), key=counts.__getitem__)
