"""A two-player game in extensive form, with perfect recall, and the limits on its size."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from bot.core.engine import CHANCE
from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import MAX_DIGITS, SIDES, Strategy

MAX_NODES = 500
END = -2
"""The `player` of a node at which the game is over."""
DEFAULT_PLAYERS = (N_("Player 1"), N_("Player 2"))

Pair = tuple[Fraction, Fraction]
Profile = tuple[tuple[Strategy, ...], ...]
"""For each player, a mix for each of their information sets."""
Mixes = dict[tuple[int, int], Strategy]
"""Part of a profile: a mix for some (player, information set)."""
Move = tuple[int, int]
"""A node's index, and the index of one of its moves."""
NOTHING: Pair = (Fraction(0), Fraction(0))


@dataclass(frozen=True)
class Node:
    player: int
    """0, 1, `CHANCE` or `END`."""
    moves: tuple[str, ...] = ()
    information_set: int = 0
    """Each player's sets are numbered from 0, in the order in which the text first has them."""
    label: str = ""
    """The information set's name. A set of several nodes always has one."""
    chances: Strategy = ()
    payoffs: Pair = NOTHING
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Tree:
    """`nodes` are in depth-first order, so the root is 0 and a subtree is a run of indices.

    A tree with imperfect recall, faulty chances or overlong numbers raises `UserError`.
    """

    nodes: tuple[Node, ...]
    players: tuple[str, str] = DEFAULT_PLAYERS
    title: str = ""

    def __post_init__(self) -> None:
        self._check_numbers()
        for player in SIDES:
            for first, *others in self.information_sets[player]:
                for other in others:
                    if self.last_moves[other][player] != self.last_moves[first][player]:
                        raise UserError(
                            N_(
                                "Lines {first} and {line} are one information set, so {player} "
                                "would have to forget something that they did or saw. I solve "
                                "games with perfect recall."
                            ),
                            first=self.nodes[first].line,
                            line=self.nodes[other].line,
                            player=self.players[player],
                        )

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        """For each node, where each of its moves leads."""
        found, subtrees = [], list[int]()
        for index, node in reversed(list(enumerate(self.nodes))):
            found.append(tuple(subtrees.pop() for _ in node.moves))
            subtrees.append(index)
        return tuple(reversed(found))

    @cached_property
    def paths(self) -> tuple[tuple[Move, ...], ...]:
        """For each node, the moves that lead to it from the root."""
        found: list[tuple[Move, ...]] = [()] * len(self.nodes)
        for index, children in enumerate(self.children):
            for move, child in enumerate(children):
                found[child] = (*found[index], (index, move))
        return tuple(found)

    @cached_property
    def information_sets(self) -> tuple[tuple[tuple[int, ...], ...], ...]:
        """For each player, the nodes of each of their sets."""
        found: tuple[dict[int, list[int]], ...] = ({}, {})
        for index, node in enumerate(self.nodes):
            if node.player in SIDES:
                found[node.player].setdefault(node.information_set, []).append(index)
        return tuple(tuple(tuple(sets[number]) for number in sorted(sets)) for sets in found)

    @cached_property
    def last_moves(self) -> tuple[dict[int, tuple[int, int] | None], ...]:
        """For each node, each player's latest information set and their move there, if any."""
        found: list[dict[int, tuple[int, int] | None]] = [dict.fromkeys(SIDES)] * len(self.nodes)
        for index, node in enumerate(self.nodes):
            for move, child in enumerate(self.children[index]):
                found[child] = found[index] | {node.player: (node.information_set, move)}
        return tuple(found)

    @cached_property
    def subgames(self) -> tuple[int, ...]:
        """The nodes that start a subgame, which cuts no information set. Endings are left out."""
        cut: set[int] = set()
        for sets in self.information_sets:
            for members in sets:
                lines = [{member, *(node for node, _ in self.paths[member])} for member in members]
                cut |= set.union(*lines) - set.intersection(*lines)
        return tuple(at for at, node in enumerate(self.nodes) if node.moves and at not in cut)

    def is_one_turn(self, root: int) -> bool:
        """Whether each move of a subgame's root ends the game or starts a smaller subgame."""
        return all(at in self.subgames or not self.children[at] for at in self.children[root])

    def subtree(self, root: int) -> range:
        last = root
        while self.children[last]:
            last = self.children[last][-1]
        return range(root, last + 1)

    def history(self, index: int) -> tuple[str, ...]:
        """The names of the moves that lead to a node."""
        return tuple(self.nodes[node].moves[move] for node, move in self.paths[index])

    def mix(self, index: int, profile: Profile) -> Strategy:
        """The probability of each move at a node."""
        node = self.nodes[index]
        return profile[node.player][node.information_set] if node.player in SIDES else node.chances

    def reach(self, profile: Profile) -> list[Fraction]:
        """The probability that play comes to each node."""
        found = [Fraction(1)] * len(self.nodes)
        for index, children in enumerate(self.children):
            for child, probability in zip(children, self.mix(index, profile), strict=True):
                found[child] = found[index] * probability
        return found

    def values(self, profile: Profile) -> list[Pair]:
        """What both players expect from each node on."""
        found = [node.payoffs for node in self.nodes]
        for index, children in reversed(list(enumerate(self.children))):
            if children:
                found[index] = expected(self.mix(index, profile), [found[at] for at in children])
        return found

    def renamed(self, rename: Callable[[str], str]) -> Self:
        """The same game with every name passed through `rename`, as for a translation."""
        nodes = tuple(
            replace(
                node, moves=tuple(map(rename, node.moves)), label=node.label and rename(node.label)
            )
            for node in self.nodes
        )
        first, second = map(rename, self.players)
        return type(self)(nodes, (first, second), self.title and rename(self.title))

    def _check_numbers(self) -> None:
        denominator, largest = 1, Fraction(1)
        for node in self.nodes:
            denominator = math.lcm(denominator, *(each.denominator for each in node.payoffs))
            largest = max(largest, *map(abs, node.payoffs))
            odds = math.lcm(*(each.denominator for each in node.chances))
            if max(largest * denominator, odds) >= 10**MAX_DIGITS:
                raise UserError(
                    N_(
                        "By line {line}, the numbers need more than {most} digits over a common "
                        "denominator. Round them."
                    ),
                    line=node.line,
                    most=MAX_DIGITS,
                )
            if node.player == CHANCE and min(node.chances) < 0:
                raise UserError(N_("Line {line} has a chance below 0."), line=node.line)
            if node.player == CHANCE and sum(node.chances) != 1:
                raise UserError(
                    N_("The chances on line {line} add up to {total}, and they must add up to 1."),
                    line=node.line,
                    total=str(sum(node.chances)),
                )


def expected(mix: Strategy, pairs: list[Pair]) -> Pair:
    first, second = (
        sum((weight * pair[side] for weight, pair in zip(mix, pairs, strict=True)), Fraction(0))
        for side in SIDES
    )
    return first, second


def check_size(nodes: int, line: int) -> None:
    if nodes > MAX_NODES:
        raise UserError(
            N_("On line {line}, the tree passes the limit of {most} nodes, endings included."),
            line=line,
            most=MAX_NODES,
        )
