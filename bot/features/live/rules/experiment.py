"""A class experiment: its table, its sides and pairs, and what each round adds up to."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from bot.core.games.matrix_game import COLUMN, ROW, SIDES, Matrix, MatrixGame
from bot.core.table_game import game_fields, game_from

MOST_OPTIONS = 5
MISSES_ALLOWED = 2
"""Someone who has missed this many rounds running is not waited for."""

Mix = Sequence[float]


@dataclass(frozen=True, eq=False)
class Experiment:
    """What is slow to work out is found once, and stored with the game."""

    game: MatrixGame
    drawable: MatrixGame
    """The same, with names that a picture can show."""
    equilibria: Sequence[Sequence[Mix]]
    """Each has a mix for each side. The first is the one that the bot plays."""

    @cached_property
    def payoffs(self) -> list[Matrix]:
        """Indexed [side][its option][the other side's option]."""
        return [self.game.payoffs(side) for side in SIDES]

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """Only the first if the two cannot be told apart, and then anyone can meet anyone."""
        alike = (
            self.game.row_names == self.game.column_names
            and self.payoffs[ROW] == self.payoffs[COLUMN]
            and self.equilibria[0][ROW] == self.equilibria[0][COLUMN]
        )
        return (ROW,) if alike else SIDES

    def facing(self, side: int) -> int:
        return self.sides[-1] - side

    def result(self, side: int, pick: int, against: int) -> int:
        """+1 if nothing would have paid more against that pick, -1 if nothing less, else 0."""
        column = [row[against] for row in self.payoffs[side]]
        return (column[pick] == max(column)) - (column[pick] == min(column))

    def dumps(self) -> str:
        return json.dumps([game_fields(self.game), game_fields(self.drawable), self.equilibria])


@lru_cache(maxsize=64)
def loads(stored: str) -> Experiment:
    game, drawable, equilibria = json.loads(stored)
    return Experiment(game_from(game), game_from(drawable), equilibria)


class Place(NamedTuple):
    number: int
    side: int
    partner: int | None = None
    """With fixed partners, the number of theirs."""


class Pick(NamedTuple):
    place: Place
    option: int
    before: tuple[int, int] | None
    """Their pick in the round just before, and the one that it met."""


class Outcome(NamedTuple):
    pick: Pick
    partner: int | None
    """None for the equilibrium bot."""
    against: int


class Tally(NamedTuple):
    """One round of the whole room. It names no one, so it outlasts a deleted player."""

    counts: Sequence[Sequence[int]]
    """People's picks of each option, for each of the experiment's sides."""
    with_bot: int
    after_win: Sequence[int]
    """How many kept their pick, and out of how many."""
    after_loss: Sequence[int]


def deal(
    experiment: Experiment,
    seated: Sequence[Place],
    numbers: Sequence[int],
    fixed: bool,
    away: Collection[int] = (),
) -> list[Place]:
    """`seated`, then a place for each of `numbers`. `away` are those who have stopped picking.

    With fixed partners, a newcomer joins someone whose partner is missing or away. Any other
    newcomer takes the side with fewer people present.
    """
    places = {place.number: place for place in seated}
    present = [place for place in seated if place.number not in away]
    sizes = [sum(place.side == side for place in present) for side in experiment.sides]
    alone = [p for p in present if fixed and (p.partner not in places or p.partner in away)]
    for number in numbers:
        if fixed and not alone and number == numbers[-1]:
            # Someone who is away may come back, and is a better partner than no one.
            alone = [place for place in places.values() if place.partner not in places]
        if alone:
            partner = alone.pop(0)
            if partner.partner in places:
                places[partner.partner] = places[partner.partner]._replace(partner=None)
            places[partner.number] = partner._replace(partner=number)
            places[number] = Place(number, experiment.facing(partner.side), partner.number)
        else:
            places[number] = Place(number, sizes.index(min(sizes)))
            alone = [places[number]] if fixed else []
        sizes[places[number].side] += 1
    return list(places.values())


def play(
    experiment: Experiment, picks: Sequence[Pick], fixed: bool, random: Random
) -> list[Outcome]:
    """Random pairs are drawn among those who picked, so that as few as possible meet the bot."""
    if fixed:
        by_number: dict[int | None, Pick] = {pick.place.number: pick for pick in picks}
        met = [(pick, by_number.get(pick.place.partner)) for pick in picks]
    else:
        met = list(_at_random(experiment, picks, random))

    def outcome(pick: Pick, other: Pick | None) -> Outcome:
        if other:
            return Outcome(pick, other.place.number, other.option)
        mix = experiment.equilibria[0][1 - pick.place.side]
        return Outcome(pick, None, random.choices(range(len(mix)), mix)[0])

    return [outcome(pick, other) for pick, other in met]


def tally(experiment: Experiment, outcomes: Sequence[Outcome]) -> Tally:
    counts = [[0] * experiment.game.shape[side] for side in experiment.sides]
    after = {result: [0, 0] for result in (1, 0, -1)}
    for (place, option, before), _partner, _against in outcomes:
        counts[place.side][option] += 1
        if before:
            kept = after[experiment.result(place.side, *before)]
            kept[0] += option == before[0]
            kept[1] += 1
    return Tally(counts, sum(each.partner is None for each in outcomes), after[1], after[-1])


def _at_random(
    experiment: Experiment, picks: Sequence[Pick], random: Random
) -> Iterator[tuple[Pick, Pick | None]]:
    shuffled = random.sample(picks, len(picks))
    if len(experiment.sides) == 1:
        halves = [shuffled[::2], shuffled[1::2]]
    else:
        halves = [[pick for pick in shuffled if pick.place.side == side] for side in SIDES]
    for pair in zip_longest(*halves):
        yield from ((own, other) for own, other in (pair, pair[::-1]) if own)
