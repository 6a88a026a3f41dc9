"""A game tree as a game that two seats can play, and its stored form."""

import json
import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import accumulate
from typing import Any, ClassVar, Self

from bot.core.engine import CHANCE, Hand, Plan
from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import SIDES
from bot.core.games.trees import outline
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.solution import solve_tree
from bot.core.games.trees.tree import Node, Pair, Profile, Tree

MOST_MOVES = 5
"""Discord fits this many buttons in a row."""
POKER = ("kuhn-poker", "stripped-down-poker")
# A hand's luck is one 128-bit number, which must be far larger than this to deal evenly.
_MOST_DEALS = 10**18


@dataclass(frozen=True, eq=False)
class TreeGame:
    """A hand is a path through the tree.

    The engine's chance picks evenly, so its move is a numbered ticket, and each branch of a chance
    node holds its share of the tickets.
    """

    tree: Tree
    side: int
    """The tree's player who takes the first seat."""
    equilibrium: Profile
    """In the order of the tree's players. Solving is slow, so it is stored."""

    seats: ClassVar[int] = 2

    def to_act(self, hand: Hand) -> tuple[int, ...]:
        node = self.tree.nodes[self.node(hand)]
        if not node.moves:
            return ()
        return (CHANCE if node.player == CHANCE else self.side_of(node.player),)

    def options(self, hand: Hand, seat: int) -> range:
        node = self.tree.nodes[self.node(hand)]
        return range(_tickets(node) if seat == CHANCE else len(node.moves))

    def sees(self, hand: Hand, seat: int) -> int | None:
        """The first node that the seat cannot tell from the true one, so it gives nothing away.

        A tree does not say what a seat knows while it waits, so that is None except in poker.
        """
        tree, at, side = self.tree, self.node(hand), self.side_of(seat)
        if tree.nodes[at].player == side:
            return tree.information_sets[side][tree.nodes[at].information_set][0]
        if not self.is_poker:
            return None
        known = [(cards[side], bets) for cards, bets in self.cards_and_bets]
        return known.index(known[at])

    def payoffs(self, hand: Hand) -> Pair:
        return self.by_seat(self.tree.nodes[self.node(hand)].payoffs)

    def planned_move(self, plan: Plan, seat: int, seen: object) -> int:
        assert isinstance(seen, int)
        return plan[self.tree.nodes[seen].information_set]

    @cached_property
    def value(self) -> Fraction | None:
        sums = {sum(node.payoffs) for node in self.tree.nodes if not node.moves}
        return self.equilibrium_payoffs[0] if len(sums) == 1 else None

    @cached_property
    def key(self) -> str | None:
        identity = json.dumps([self.side, _nodes(self.tree)], default=str)
        return sha256(identity.encode()).hexdigest()[:32]

    def dumps(self) -> str | None:
        fields = {"nodes": _nodes(self.tree), "players": self.tree.players}
        solved = {"title": self.tree.title, "side": self.side, "equilibrium": self.equilibrium}
        return json.dumps(fields | solved, default=str, separators=(",", ":"))

    def sealed_name(self, plan: Plan, luck: int) -> str:
        """The plan by its options' numbers, and in poker the cards. All luck is in the salt."""
        name = "plan" + "".join(str(move + 1) for move in plan)
        if not self.is_poker:
            return name
        hand: Hand = ()
        while self.to_act(hand) == (CHANCE,):
            luck, ticket = divmod(luck, len(self.options(hand, CHANCE)))
            hand += (ticket,)
        return ":".join((name, *self.tree.history(self.node(hand)))).lower()

    def fields(self, hands: Iterable[Hand]) -> dict[str, object]:
        """The game and some finished hands, as exported JSON."""
        paths = [self.tree.history(self.node(hand)) for hand in hands]
        return {"tree": outline.write(self.tree), "tree_player": self.side + 1, "hands": paths}

    def node(self, hand: Hand) -> int:
        """The index of the node that a hand has come to."""
        return _node(self, hand)

    def side_of(self, seat: int) -> int:
        """The tree's player in a seat, and equally the seat of one of the tree's players."""
        return 1 - self.side if seat else self.side

    def by_seat(self, pair: Pair) -> Pair:
        return pair[self.side], pair[1 - self.side]

    @cached_property
    def swapped(self) -> Self:
        """The same game, with the two seats changed over."""
        return replace(self, side=1 - self.side)

    @cached_property
    def equilibrium_payoffs(self) -> Pair:
        return self.by_seat(self.tree.values(self.equilibrium)[0])

    @cached_property
    def distinct_payoffs(self) -> frozenset[Fraction]:
        return frozenset(payoff for node in self.tree.nodes for payoff in node.payoffs)

    @cached_property
    def preset(self) -> str:
        """The key of the preset that it is, if any."""
        return next((key for key, tree in TREE_PRESETS.items() if tree == self.tree), "")

    @property
    def is_poker(self) -> bool:
        return self.preset in POKER

    @cached_property
    def cards_and_bets(self) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        """In poker, each player's card ("" for none) and the bets so far, at each node."""
        found = []
        for at, path in enumerate(self.tree.paths):
            dealt = sum(self.tree.nodes[node].player == CHANCE for node, _move in path)
            history = self.tree.history(at)
            found.append(((*history[:dealt], "", "")[:2], history[dealt:]))
        return found


def solved_tree(tree: Tree, side: int) -> TreeGame:
    """The game in which the first seat plays `side`. Solving can be slow, so use the worker."""
    if reason := why_not_playable(tree):
        raise reason
    return TreeGame(tree, side, solve_tree(tree).strategies)


def why_not_playable(tree: Tree) -> UserError | None:
    widest = max(len(node.moves) if node.player in SIDES else 0 for node in tree.nodes)
    if widest > MOST_MOVES:
        sentence = N_("This tree has a turn with {count} moves, and only {most} fit on buttons.")
        return UserError(sentence, count=widest, most=MOST_MOVES)
    if not all(tree.information_sets):
        return UserError(N_("To play a tree, each of its two players needs a turn."))
    tickets = list(map(_tickets, tree.nodes))
    if any(math.prod(tickets[at] for at, _move in path) > _MOST_DEALS for path in tree.paths):
        return UserError(N_("This tree's chances have too many digits to deal. Round them."))
    return None


def load_tree(stored: str) -> TreeGame:
    fields = json.loads(stored)
    nodes = tuple(
        Node(
            player,
            tuple(moves),
            number,
            label,
            tuple(map(Fraction, odds)),
            (Fraction(a), Fraction(b)),
        )
        for player, moves, number, label, odds, (a, b) in fields["nodes"]
    )
    mixes = tuple(tuple(tuple(map(Fraction, mix)) for mix in own) for own in fields["equilibrium"])
    return TreeGame(Tree(nodes, tuple(fields["players"]), fields["title"]), fields["side"], mixes)


def _nodes(tree: Tree) -> list[tuple[Any, ...]]:
    """These are stored, so their order never changes."""
    return [
        (node.player, node.moves, node.information_set, node.label, node.chances, node.payoffs)
        for node in tree.nodes
    ]


def _tickets(node: Node) -> int:
    return math.lcm(*(chance.denominator for chance in node.chances))


@lru_cache(maxsize=8192)
def _node(game: TreeGame, hand: Hand) -> int:
    at = 0
    for move in hand:
        node, branch = game.tree.nodes[at], move
        if node.player == CHANCE:
            branch = bisect_right(list(accumulate(node.chances)), Fraction(move, _tickets(node)))
        at = game.tree.children[at][branch]
    return at
