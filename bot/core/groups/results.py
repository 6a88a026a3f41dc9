"""People's moves in a group game, beside what theory and learners would have done."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from bot.core.engine import Hand
from bot.core.groups.game import GroupGame
from bot.core.groups.learner import practised


class Move(NamedTuple):
    game: GroupGame
    """It has as many seats as the mover's group had."""
    role: int
    seen: int | None
    move: int


class Comparison(NamedTuple):
    """Average moves. Theory and the learners are given the same values and offers as the people."""

    people: float
    theory: float | None
    learners: float


def moves_in(game: GroupGame, hand: Hand, without: Collection[int] = ()) -> list[Move]:
    """The moves of a finished hand, but for those of the seats in `without`."""
    return [
        Move(game, seat % game.roles, game.sees(hand, seat), move)
        for seat, move in enumerate(game.moves(hand))
        if seat not in without
    ]


def compare(moves: Sequence[Move]) -> Comparison:
    """Slow the first time for a game, since its learner must practise."""
    situations = Counter((each.game, each.role, each.seen) for each in moves)
    learners = {game: practised(game) for game in {each.game for each in moves}}
    theory = [game.benchmark(role, seen) for game, role, seen in situations]
    known = [each for each in theory if each is not None]
    learnt = [learners[game].average(role, seen) for game, role, seen in situations]
    return Comparison(
        fmean(each.move for each in moves),
        fmean(known, situations.values()) if known == theory else None,
        fmean(learnt, situations.values()),
    )
