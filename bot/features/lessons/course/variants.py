"""Tables and trees that lessons make from the presets and the group games."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.core.games.matrix_game import MatrixGame, Strategy, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.repeated import grim_or_defect
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.tree import Node, Tree
from bot.core.groups.game import GroupGame
from bot.i18n import _
from bot.screens.words.presets import preset, tree_in_language


def with_payoffs(key: str, payoffs: MatrixGame) -> MatrixGame:
    """A preset's title and names, with the numbers of `payoffs`."""
    return replace(
        PRESETS[key], row_payoffs=payoffs.row_payoffs, column_payoffs=payoffs.column_payoffs
    )


def symmetric_game(rows: Sequence[Sequence[Fraction | int]]) -> MatrixGame:
    """The game in which both sides have the payoffs `rows`."""
    return from_payoffs(rows, zip(*rows, strict=True))


def of_chances(key: str, rows: Sequence[Sequence[Fraction]]) -> MatrixGame:
    """A sport's preset, with these chances that the row side scores."""
    return with_payoffs(key, from_payoffs(rows, [[1 - odds for odds in row] for row in rows]))


def repeated_dilemma(again: Fraction) -> MatrixGame:
    """The average totals of two plans, if `again` is the chance of another round."""
    plans = _("Trust till betrayed"), _("Always confess")
    game = grim_or_defect(preset("prisoners-dilemma"), again)
    return replace(game, row_names=plans, column_names=plans)


def with_endings(key: str, payoffs: Iterable[tuple[int, int]], chances: Strategy = ()) -> Tree:
    """A preset tree in the reader's language, with these payoffs and, if given, these chances."""
    tree, endings = tree_in_language(TREE_PRESETS[key]), iter(payoffs)

    def changed(node: Node) -> Node:
        if node.moves:
            return replace(node, chances=node.chances and (chances or node.chances))
        first, second = map(Fraction, next(endings))
        return replace(node, payoffs=(first, second))

    return replace(tree, nodes=tuple(map(changed, tree.nodes)))


def you_and_rival(
    title: str, names: Iterable[str], rows: Sequence[Sequence[Fraction | int]]
) -> MatrixGame:
    game, options, sides = symmetric_game(rows), tuple(names), (_("You"), _("Rival"))
    return replace(game, title=title, row_names=options, column_names=options, sides=sides)


def for_two(title: str, game: GroupGame, moves: Sequence[int]) -> MatrixGame:
    """A group game as a table, for two players who have only these moves."""
    pair = replace(game, seats=2)
    rows = [[pair.payoff((own, other), 0) for other in moves] for own in moves]
    return you_and_rival(title, map(str, moves), rows)
