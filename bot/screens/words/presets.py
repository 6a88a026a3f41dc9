"""The well-known games in the reader's language. They are stored in English."""

from dataclasses import replace

from bot.core.games.matrix_game import DEFAULT_SIDES, MatrixGame
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.presets import PRESETS
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.tree import DEFAULT_PLAYERS, Tree
from bot.i18n.catalogues import _


def preset(key: str) -> MatrixGame:
    return in_language(PRESETS[key])


def in_language(game: MatrixGame) -> MatrixGame:
    """Translate `game` if it has a preset's names. Names that someone typed stay as they are."""
    row, column = game.sides
    if not any(_words(game) == _words(known) for known in PRESETS.values()):
        return replace(game, sides=(_(row), _(column))) if game.sides == DEFAULT_SIDES else game
    return replace(
        game,
        title=_(game.title),
        sides=(_(row), _(column)),
        row_names=tuple(map(_, game.row_names)),
        column_names=tuple(map(_, game.column_names)),
    )


def table_alt_text(table: ParsedTable) -> str:
    """The table's text, with the names of unnamed sides translated as in its picture."""
    corner = " \\ ".join
    return table.text.replace(corner(DEFAULT_SIDES), corner(map(_, DEFAULT_SIDES)), 1)


def tree_in_language(tree: Tree) -> Tree:
    """Translate a preset. In any other tree, only players who were given no name are translated."""
    if tree in TREE_PRESETS.values():
        return tree.renamed(_)
    if tree.players == DEFAULT_PLAYERS:
        return replace(tree, players=(_(tree.players[0]), _(tree.players[1])))
    return tree


def _words(game: MatrixGame) -> tuple[object, ...]:
    return game.title, game.sides, game.row_names, game.column_names
