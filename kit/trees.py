"""Random trees, and a check of subgame perfection that shares no code with the solver."""

import random
from fractions import Fraction

from bot.core.games.trees.tree import Profile, Tree


def random_efg(rng: random.Random, size: int, *, spread: int = 3, seen: float = 0.5) -> str:
    """A tree of at most `size` nodes. A player sees each move of others with probability `seen`."""
    lines = ['EFG 2 R "" { "A" "B" }']
    sets: dict[object, int] = {}

    def grow(budget: int, depth: int, known: tuple[tuple[object, ...], ...]) -> None:
        # Who moves depends on the depth alone, so that many nodes share an information set.
        mover, count, public = turns[depth]
        if budget <= count:
            payoffs = rng.randint(-spread, spread), rng.randint(-spread, spread)
            lines.append('t "" {} "" {{ {} {} }}'.format(len(lines), *payoffs))
            return
        if mover == 2:
            weights = [rng.randint(0, spread) for _ in range(count - 1)] + [1]
            odds = " ".join(f'"" {Fraction(weight, sum(weights))}' for weight in weights)
            lines.append(f'c "" {len(lines)} "" {{ {odds} }} 0')
        else:
            number = sets.setdefault((mover, depth, known[mover]), len(sets) + 1)
            moves = '"" ' * count
            lines.append(f'p "" {mover + 1} {number} "" {{ {moves}}} 0')
        shares = [rng.uniform(0.3, 1) for _ in range(count)]
        for move, share in enumerate(shares):
            told = tuple(
                (*known[side], move) if side == mover or public[side] else known[side]
                for side in (0, 1)
            )
            grow(1 + int((budget - 1 - count) * share / sum(shares)), depth + 1, told)

    turns = [
        (rng.choice((0, 0, 1, 1, 2)), rng.choice((2, 2, 3)), [rng.random() < seen for _ in "AB"])
        for _ in range(size)
    ]
    grow(size, 0, ((), ()))
    return "\n".join(lines)


def regrets(tree: Tree, strategies: Profile, *, everywhere: bool = True) -> list[Fraction]:
    """What each player would gain by a best reply, in every subgame or in the whole game alone."""
    nodes, children = tree.nodes, tree.children
    below = [{at} for at in range(len(nodes))]
    for at in reversed(range(len(nodes))):
        below[at].update(*(below[child] for child in children[at]))
    which = [(node.player, node.information_set) for node in nodes]

    def mix(at: int) -> tuple[Fraction, ...]:
        node = nodes[at]
        return tuple(node.chances or strategies[node.player][node.information_set])

    def played(at: int, side: int) -> Fraction:
        if not children[at]:
            return Fraction(nodes[at].payoffs[side])
        branches = zip(mix(at), children[at], strict=True)
        return sum((p * played(child, side) for p, child in branches if p), Fraction(0))

    def best(weights: dict[int, Fraction], side: int) -> Fraction:
        """The most that `side` can earn from these nodes, which all follow the same own moves."""
        total, stack = Fraction(0), list(weights.items())
        waiting: dict[object, dict[int, Fraction]] = {}
        while stack:
            at, weight = stack.pop()
            if not children[at]:
                total += weight * nodes[at].payoffs[side]
            elif nodes[at].player == side:
                waiting.setdefault(which[at], {})[at] = weight
            else:
                stack += [(c, weight * p) for p, c in zip(mix(at), children[at], strict=True)]
        for members in waiting.values():
            total += max(
                best({children[at][move]: weight for at, weight in members.items()}, side)
                for move in range(len(children[next(iter(members))]))
            )
        return total

    found = []
    for root in range(len(nodes) if everywhere else 1):
        inside = {which[at] for at in below[root] if nodes[at].player >= 0}
        if not any(which[at] in inside for at in range(len(nodes)) if at not in below[root]):
            found += [best({root: Fraction(1)}, side) - played(root, side) for side in (0, 1)]
    return found
