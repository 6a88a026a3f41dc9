"""A class experiment: its game, how people get sides and partners, and each round's counts."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product, zip_longest
from random import Random
from typing import NamedTuple

from bot.core.engine import CHANCE, Game, Hand
from bot.core.games.dilemma import dilemma
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, Matrix, MatrixGame, Strategy, numbered
from bot.core.table_game import TableGame, game_fields, game_from, with_equilibria

MOST_OPTIONS = 5
MISSES_ALLOWED = 2
"""Someone who has missed this many rounds running is not waited for."""

# The chance that a scripted classmate repeats a pick, by its result.
_REPEATS_A_PICK = {1: 0.7, 0: 0.35, -1: 0.1}
_REPAYS_COOPERATION = 0.85

Mix = Sequence[float]


@dataclass(frozen=True, eq=False)
class Experiment:
    """A class's game. Its equilibria are slow to compute, so they are stored with it."""

    matrix: MatrixGame
    drawable: MatrixGame
    """The same matrix, with names that a picture can show."""
    equilibria: Sequence[Sequence[Mix]]
    """Each has a mix for each side. The first is the one that the bot plays."""

    @cached_property
    def game(self) -> TableGame:
        """The game that each pair plays. A seat's number is its side of the matrix."""
        labels = self.drawable.row_names, self.drawable.column_names
        return with_equilibria(self.matrix, ROW, labels, self._as_fractions())

    @cached_property
    def payoffs(self) -> list[Matrix]:
        """Indexed [side][its option][the other side's option]. A class rolls no dice."""
        rows, columns = map(self.options, SIDES)
        paid = {hand: _expected_payoffs(self.game, hand) for hand in product(rows, columns)}
        return [
            tuple(tuple(paid[row, column][ROW] for column in columns) for row in rows),
            tuple(tuple(paid[row, column][COLUMN] for row in rows) for column in columns),
        ]

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """Both sides, or only the first in a symmetric game, where anyone can meet anyone."""
        alike = (
            self.matrix.row_names == self.matrix.column_names
            and self.payoffs[ROW] == self.payoffs[COLUMN]
            and self.equilibria[0][ROW] == self.equilibria[0][COLUMN]
        )
        return (ROW,) if alike else SIDES

    def options(self, side: int) -> range:
        return self.game.options((), side)

    def total(self, side: int, cells: Mapping[tuple[int, int], int]) -> Fraction:
        """A person's points. `cells` counts how often each of their picks met each other pick."""
        earned = (self.payoffs[side][own][other] * times for (own, other), times in cells.items())
        return sum(earned, Fraction(0))

    def facing(self, side: int) -> int:
        return self.sides[-1] - side

    def result(self, side: int, pick: int, against: int) -> int:
        """+1 if nothing would have paid more against that pick, -1 if nothing less, else 0."""
        column = [row[against] for row in self.payoffs[side]]
        return (column[pick] == max(column)) - (column[pick] == min(column))

    def without_names(self) -> "Experiment":
        """The same experiment, with numbered options and no title."""
        old = self.matrix
        rows, columns = (numbered(side, old.shape[side]) for side in SIDES)
        # The game is symmetric only if the two sides' options have the same names.
        names = rows, rows if old.row_names == old.column_names else columns
        matrix = MatrixGame(old.row_payoffs, old.column_payoffs, *names)
        return replace(self, matrix=matrix, drawable=matrix)

    def _as_fractions(self) -> list[tuple[Strategy, Strategy]]:
        """The equilibria in the form that a `TableGame` takes."""
        return [
            (tuple(map(Fraction, rows)), tuple(map(Fraction, columns)))
            for rows, columns in self.equilibria
        ]

    def dumps(self) -> str:
        return json.dumps([game_fields(self.matrix), game_fields(self.drawable), self.equilibria])


@lru_cache(maxsize=64)
def loads(stored: str) -> Experiment:
    game, drawable, equilibria = json.loads(stored)
    return Experiment(game_from(game), game_from(drawable), equilibria)


class Assignment(NamedTuple):
    number: int
    side: int
    partner: int | None = None
    """With fixed partners, the number of theirs."""


class Pick(NamedTuple):
    assignment: Assignment
    option: int
    before: tuple[int, int] | None
    """Their pick in the round just before, and the one that it met."""


class Outcome(NamedTuple):
    pick: Pick
    partner: int | None
    """None for the equilibrium bot."""
    against: int


class RoundCounts(NamedTuple):
    """The whole room's picks in one round. It names no one, so it is kept if a player deletes."""

    counts: Sequence[Sequence[int]]
    """People's picks of each option, for each of the experiment's sides."""
    with_bot: int
    after_win: Sequence[int]
    """How many kept their pick, and out of how many."""
    after_loss: Sequence[int]


def deal(
    experiment: Experiment,
    seated: Sequence[Assignment],
    numbers: Sequence[int],
    fixed: bool,
    away: Collection[int] = (),
) -> list[Assignment]:
    """Return `seated`, then an assignment for each of `numbers`. `away` have stopped picking.

    With fixed partners, a newcomer joins someone whose partner is missing or away. Any other
    newcomer takes the side with fewer people present.
    """
    assignments = {assignment.number: assignment for assignment in seated}
    present = [assignment for assignment in seated if assignment.number not in away]
    sizes = [sum(assignment.side == side for assignment in present) for side in experiment.sides]
    alone = [p for p in present if fixed and (p.partner not in assignments or p.partner in away)]
    for number in numbers:
        if fixed and not alone and number == numbers[-1]:
            # Someone who is away may come back, and is a better partner than no one.
            alone = [
                assignment
                for assignment in assignments.values()
                if assignment.partner not in assignments
            ]
        if alone:
            partner = alone.pop(0)
            if partner.partner in assignments:
                assignments[partner.partner] = assignments[partner.partner]._replace(partner=None)
            assignments[partner.number] = partner._replace(partner=number)
            assignments[number] = Assignment(
                number, experiment.facing(partner.side), partner.number
            )
        else:
            assignments[number] = Assignment(number, sizes.index(min(sizes)))
            alone = [assignments[number]] if fixed else []
        sizes[assignments[number].side] += 1
    return list(assignments.values())


def play(
    experiment: Experiment, picks: Sequence[Pick], fixed: bool, random: Random
) -> list[Outcome]:
    """Random pairs are drawn among those who picked, so that as few as possible meet the bot."""
    if fixed:
        by_number: dict[int | None, Pick] = {pick.assignment.number: pick for pick in picks}
        met = [(pick, by_number.get(pick.assignment.partner)) for pick in picks]
    else:
        met = list(_at_random(experiment, picks, random))

    def outcome(pick: Pick, other: Pick | None) -> Outcome:
        if other:
            return Outcome(pick, other.assignment.number, other.option)
        mix = experiment.equilibria[0][1 - pick.assignment.side]
        return Outcome(pick, None, random.choices(range(len(mix)), mix)[0])

    return [outcome(pick, other) for pick, other in met]


def tally(experiment: Experiment, outcomes: Sequence[Outcome]) -> RoundCounts:
    counts = [[0] * len(experiment.options(side)) for side in experiment.sides]
    after = {result: [0, 0] for result in (1, 0, -1)}
    for (assignment, option, before), _partner, _against in outcomes:
        counts[assignment.side][option] += 1
        if before:
            kept = after[experiment.result(assignment.side, *before)]
            kept[0] += option == before[0]
            kept[1] += 1
    return RoundCounts(counts, sum(each.partner is None for each in outcomes), after[1], after[-1])


def humanlike_pick(
    experiment: Experiment, side: int, last: tuple[int, int] | None, random: Random
) -> int:
    """Mostly repeat a winning pick and, in a dilemma, mostly copy the last partner."""
    options = experiment.options(side)
    if found := dilemma(experiment.matrix):
        own, other = found.sides[side], found.sides[1 - side]
        betrayed = last is not None and last[1] == other.defect
        return own.defect if betrayed or random.random() > _REPAYS_COOPERATION else own.cooperate
    if last is None:
        return random.choice(options)
    if random.random() < _REPEATS_A_PICK[experiment.result(side, *last)]:
        return last[0]
    return random.choice([option for option in options if option != last[0]])


def _expected_payoffs(game: Game, hand: Hand) -> Sequence[Fraction]:
    """Average over chance's moves, once every person has moved."""
    if not game.to_act(hand):
        return game.payoffs(hand)
    paid = [_expected_payoffs(game, (*hand, move)) for move in game.options(hand, CHANCE)]
    return [sum(each, Fraction(0)) / len(paid) for each in zip(*paid, strict=True)]


def _at_random(
    experiment: Experiment, picks: Sequence[Pick], random: Random
) -> Iterator[tuple[Pick, Pick | None]]:
    shuffled = random.sample(picks, len(picks))
    if len(experiment.sides) == 1:
        halves = [shuffled[::2], shuffled[1::2]]
    else:
        halves = [[pick for pick in shuffled if pick.assignment.side == side] for side in SIDES]
    for pair in zip_longest(*halves):
        yield from ((own, other) for own, other in (pair, pair[::-1]) if own)
