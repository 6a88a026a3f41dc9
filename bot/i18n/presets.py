"""The well-known games in the reader's language. What is stored is their English."""

from dataclasses import replace

from bot.core.games.game import DEFAULT_SIDES, Game
from bot.core.games.presets import PRESETS
from bot.i18n.catalogues import _


def preset(key: str) -> Game:
    return in_language(PRESETS[key])


def in_language(game: Game) -> Game:
    """A preset with its words translated. In any other table, what was typed stays as it is."""
    row, column = game.sides
    if not any(game.title == known.title and game == known for known in PRESETS.values()):
        return replace(game, sides=(_(row), _(column))) if game.sides == DEFAULT_SIDES else game
    return replace(
        game,
        title=_(game.title),
        sides=(_(row), _(column)),
        row_names=tuple(map(_, game.row_names)),
        column_names=tuple(map(_, game.column_names)),
    )
