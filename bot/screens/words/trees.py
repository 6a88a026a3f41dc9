"""A tree's situations and plans in words. They hold typed names, so a card must escape them."""

from collections.abc import Sequence
from fractions import Fraction

from bot.core.games.matrix_game import Strategy
from bot.core.games.trees.tree import Pair, Profile, Tree
from bot.i18n import _, listed
from bot.screens.words.amounts import figures

_LONGEST_FRACTION = 11
_LONGEST_HISTORY, _LONGEST_EXACT_HISTORY = 5, 40


def fraction(value: Fraction, *, exact: bool = False, longest: int = _LONGEST_FRACTION) -> str:
    """'−1/18', or '≈0.1235' for one that is too long to take in."""
    if exact or len(str(value)) <= longest:
        return figures(str(value))
    rounded = f"{float(value):.{4 if longest > 6 else 3}g}"
    return figures(rounded if Fraction(rounded) == value else f"≈{rounded}")


def pair(payoffs: Pair, *, exact: bool = False) -> str:
    return "({}, {})".format(*(fraction(each, exact=exact) for each in payoffs))


def history(tree: Tree, members: Sequence[int], *, exact: bool = False) -> str:
    """The moves that lead to any of these nodes, such as 'King/Queen › Bet'."""
    histories = [tree.history(at) for at in members]
    if len(set(map(len, histories))) > 1:
        return listed((history(tree, [at], exact=exact) for at in members), "or")
    steps = ["/".join(dict.fromkeys(moves)) for moves in zip(*histories, strict=True)]
    if len(steps) > (_LONGEST_EXACT_HISTORY if exact else _LONGEST_HISTORY):
        steps = [_("{count} moves", count=len(steps) - 2), *steps[-2:]]
    return " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(steps)


def situation(tree: Tree, members: Sequence[int], *, exact: bool = False) -> str:
    """An information set's label, or else the moves that lead to it."""
    if (label := tree.nodes[members[0]].label) and not label.isdigit():
        return label[0].upper() + label[1:]
    if not members[0]:
        return _("At the start")
    return _("After {moves}", moves=history(tree, members, exact=exact))


def played(moves: Sequence[str], mix: Strategy, *, exact: bool = False) -> str:
    """'Bet', or 'Bet (1/3) or Fold (2/3)'."""
    if 1 in mix:
        return moves[mix.index(Fraction(1))]
    used = [(move, share) for move, share in zip(moves, mix, strict=True) if share]
    return listed((f"{move} ({fraction(share, exact=exact)})" for move, share in used), "or")


def plan(
    tree: Tree, profile: Profile, player: int, *, exact: bool = False
) -> list[tuple[str, str]]:
    """Each situation in which the player has a choice, and their move. Those reached come first."""
    reach = tree.reach(profile)
    on_path, off_path = [], []
    for members, mix in zip(tree.information_sets[player], profile[player], strict=True):
        if len(mix) > 1:
            where = situation(tree, members, exact=exact)
            moves = played(tree.nodes[members[0]].moves, mix, exact=exact)
            if any(reach[at] for at in members):
                on_path.append((where, moves))
            else:
                off_path.append((_("{situation} (not reached)", situation=where), moves))
    return on_path + off_path
