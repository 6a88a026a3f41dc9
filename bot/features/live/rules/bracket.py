"""A knockout: the draw, and how its matches are won. Entrants are numbered from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any

from bot.core.table_game import ROCK_PAPER_SCISSORS

GAME = ROCK_PAPER_SCISSORS
"""The game of every match. It is symmetric, so either entrant can take either seat."""
MOST_ENTRANTS = 256
MOST_TIES = 5
"""At this many ties a match goes to whoever leads, or else to the toss of a coin."""


class Ending(StrEnum):
    WON = "won"
    TIES = "ties"
    TOSS = "toss"
    FORFEIT = "forfeit"
    BYE = "bye"


@dataclass(frozen=True)
class BracketMatch:
    entrants: tuple[int | None, int | None]
    throws: tuple[tuple[int, int], ...] = ()
    ending: Ending | None = None
    winner: int | None = None
    """If the match has ended, None means that no one turned up."""

    @property
    def results(self) -> list[int]:
        """For each throw, +1, 0 or -1 as the first entrant won, tied or lost."""
        return [(own > other) - (own < other) for own, other in map(GAME.payoffs, self.throws)]

    @property
    def score(self) -> tuple[int, int]:
        return self.results.count(1), self.results.count(-1)

    def seen_by(self, entrant: int) -> "BracketMatch":
        """The same match, with this entrant first."""
        first, second = self.entrants
        if first == entrant:
            return self
        return replace(self, entrants=(second, first), throws=tuple((b, a) for a, b in self.throws))


Stage = tuple[BracketMatch, ...]
Bracket = tuple[Stage, ...]
"""The stages that have begun. The last is being played, unless it is a final that has ended."""


def draw(entrants: int) -> Bracket:
    """The first stage, with its byes spread evenly. Shuffle people before numbering them."""
    matches = 1 << (entrants - 1).bit_length() - 1
    byes, numbers = 2 * matches - entrants, iter(range(1, entrants + 1))
    has_bye = ((at + 1) * byes // matches > at * byes // matches for at in range(matches))
    return (tuple(_new_match(next(numbers), None if bye else next(numbers)) for bye in has_bye),)


def play(bracket: Bracket, picks: Mapping[int, int], wins: int, random: Random) -> Bracket:
    """Play one throw in every open match, and start the next stage if that ends them all.

    Someone who has had nothing but byes has never thrown, and does not become champion.
    """
    *stages, last = bracket
    stages.append(
        tuple(each if each.ending else _throw(each, picks, wins, random) for each in last)
    )
    while len(stages[-1]) > 1 and all(match.ending for match in stages[-1]):
        winners = [match.winner for match in stages[-1]]
        stages.append(tuple(map(_new_match, winners[::2], winners[1::2])))
    champion = stages[-1][0].winner if len(stages[-1]) == 1 else None
    if champion and all(
        match.ending is Ending.BYE for match in matches_of(tuple(stages), champion)
    ):
        stages[-1] = (replace(stages[-1][0], winner=None),)
    return tuple(stages)


def must_throw(bracket: Bracket) -> list[int]:
    """The entrants whose matches are open. There are none once the knockout is over."""
    return [each for match in bracket[-1] if not match.ending for each in match.entrants if each]


def still_in(bracket: Bracket) -> int:
    return sum(bool(match.winner) if match.ending else 2 for match in bracket[-1])


def matches_of(bracket: Bracket, entrant: int) -> list[BracketMatch]:
    """An entrant's match in each stage that they reached, with them first."""
    own = (match for stage in bracket for match in stage if entrant in match.entrants)
    return [match.seen_by(entrant) for match in own]


def to_json(bracket: Bracket) -> list[Any]:
    return [[[m.entrants, m.throws, m.ending, m.winner] for m in stage] for stage in bracket]


def from_json(stages: Sequence[Any]) -> Bracket:
    return tuple(
        tuple(
            BracketMatch(
                (first, second), tuple(map(tuple, throws)), ending and Ending(ending), winner
            )
            for (first, second), throws, ending, winner in stage
        )
        for stage in stages
    )


def _new_match(first: int | None, second: int | None) -> BracketMatch:
    if first and second:
        return BracketMatch((first, second))
    return BracketMatch((first, second), ending=Ending.BYE, winner=first or second)


def _throw(
    match: BracketMatch, picks: Mapping[int, int], wins: int, random: Random
) -> BracketMatch:
    present = [each for each in match.entrants if each is not None and each in picks]
    if len(present) < 2:
        return replace(match, ending=Ending.FORFEIT, winner=next(iter(present), None))
    first, second = present
    match = replace(match, throws=(*match.throws, (picks[first], picks[second])))
    won, lost = match.score
    leader = first if won > lost else second
    if max(won, lost) == wins:
        return replace(match, ending=Ending.WON, winner=leader)
    if match.results.count(0) < MOST_TIES:
        return match
    if won == lost:
        return replace(match, ending=Ending.TOSS, winner=random.choice(present))
    return replace(match, ending=Ending.TIES, winner=leader)
