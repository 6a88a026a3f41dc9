"""What lies around one solution: beliefs, other equilibria, and threats that are not credible."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from bot.core.games.matrix_game import SIDES, Strategy
from bot.core.games.replies import expected_payoffs
from bot.core.games.trees.strategic_form import StrategicForm, pure, strategic_form
from bot.core.games.trees.tree import Mixes, Pair, Profile, Tree, expected

MOST_LISTED = 24
_MOST_CELLS = 600
"""How many cells of subgames' tables are solved before the search for equilibria is given up."""


@dataclass(frozen=True)
class Equilibria:
    profiles: list[Profile]
    infinite: bool


@dataclass(frozen=True)
class Threat:
    """A Nash equilibrium, and the information sets at which its player would not go through."""

    profile: Profile
    sets: list[tuple[int, ...]]


def beliefs(tree: Tree, profile: Profile, members: Sequence[int]) -> Strategy | None:
    """Bayes' rule within the set's smallest subgame. None if others' moves rule the set out."""
    player, paths = tree.nodes[members[0]].player, [tree.paths[at] for at in members]
    root = max({members[0], *(at for at, _ in paths[0])}.intersection(tree.subgames))
    weights = [
        math.prod(
            tree.mix(at, profile)[move]
            for at, move in path
            if at >= root and tree.nodes[at].player != player
        )
        for path in paths
    ]
    total = sum(weights)
    return tuple(Fraction(weight) / total for weight in weights) if total else None


def worth(tree: Tree, values: list[Pair], members: Sequence[int], belief: Strategy) -> Strategy:
    """What each move of an information set is worth to its player."""
    player = tree.nodes[members[0]].player
    by_move = zip(*(tree.children[at] for at in members), strict=True)
    return tuple(expected(belief, [values[at] for at in after])[player] for after in by_move)


def subgame_perfect(tree: Tree, known: Profile) -> Equilibria | None:
    """`known`, then every way to join extreme equilibria of the subgames. None if too large.

    At sets that a player's own moves in a subgame rule out, they play as in `known`.
    """
    found: dict[int, list[tuple[Pair, Mixes]]] = {}
    cells, infinite = 0, False
    for root in reversed(tree.subgames):
        below = {at: found.pop(at) for at in tree.subtree(root) if at in found}
        if math.prod(map(len, below.values())) > MOST_LISTED:
            return None
        found[root], node = [], tree.nodes[root]
        for choice in product(*below.values()):
            solved = {at: pair for at, (pair, _) in zip(below, choice, strict=True)}
            later = {which: mix for _, mixes in choice for which, mix in mixes.items()}
            here: list[tuple[Pair, Mixes]]
            if tree.is_one_turn(root):
                pairs = [solved.get(at, tree.nodes[at].payoffs) for at in tree.children[root]]
                here = _best_turns(tree, root, pairs)
                infinite |= node.player in SIDES and len(here) > 1
            else:
                form = strategic_form(tree, root, solved)
                if not form or not (table := form.table):
                    return None
                cells += math.prod(table.shape)
                if cells > _MOST_CELLS or not (solution := form.equilibria()).complete:
                    return None
                here = [
                    (expected_payoffs(table, e), form.behaviour(e)) for e in solution.equilibria
                ]
                infinite |= solution.infinite
            found[root] += [(pair, later | mixes) for pair, mixes in here]
    others = [_with(known, mixes) for _, mixes in found.get(0, ())]
    profiles = list(dict.fromkeys([known, *others]))
    return Equilibria(profiles, infinite) if len(profiles) <= MOST_LISTED else None


def _best_turns(tree: Tree, root: int, pairs: list[Pair]) -> list[tuple[Pair, Mixes]]:
    node = tree.nodes[root]
    if node.player not in SIDES:
        return [(expected(node.chances, pairs), {})]
    best = max(pair[node.player] for pair in pairs)
    return [
        (pair, {(node.player, node.information_set): pure(move, len(pairs))})
        for move, pair in enumerate(pairs)
        if pair[node.player] == best
    ]


def threats(form: StrategicForm, perfect: Sequence[Profile]) -> list[Threat]:
    """Nash equilibria that fail in some subgame: one for each path that none of `perfect` takes."""
    tree, found = form.tree, []
    seen = {tuple(tree.reach(profile)) for profile in perfect}
    # Later sets come first, so that a best reply can count on those after it.
    sets = sorted((each for sets in tree.information_sets for each in sets), reverse=True)
    for equilibrium in form.equilibria().equilibria:
        mixes = form.behaviour(equilibrium)
        profile = _with(perfect[0], mixes)
        if (path := tuple(tree.reach(profile))) in seen or len(seen) > 2 * MOST_LISTED:
            continue
        seen.add(path)
        empty, values = [], tree.values(profile)
        for members in sets:
            if not (belief := beliefs(tree, profile, members)):
                continue
            node, earned = tree.nodes[members[0]], worth(tree, values, members, belief)
            played = zip(tree.mix(members[0], profile), earned, strict=True)
            if all(each == max(earned) for share, each in played if share):
                continue
            if (which := (node.player, node.information_set)) in mixes:
                empty.append(members)
            else:
                profile = _with(profile, {which: pure(earned.index(max(earned)), len(earned))})
                values = tree.values(profile)
        if empty:
            found.append(Threat(profile, empty[::-1]))
    return found


def _with(profile: Profile, mixes: Mixes) -> Profile:
    return tuple(
        tuple(mixes.get((side, number), mix) for number, mix in enumerate(profile[side]))
        for side in SIDES
    )
