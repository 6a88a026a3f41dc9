"""Reads any game that a match or a duel has stored."""

from functools import lru_cache

from bot.core.groups.seated import PREFIX, SeatedGame, load_seated
from bot.core.table_game import ROCK_PAPER_SCISSORS, TableGame, load_table
from bot.core.tree_game import TreeGame, load_tree

TwoSeatGame = TableGame | TreeGame
"""What a duel can be."""
StoredGame = TwoSeatGame | SeatedGame


@lru_cache(maxsize=256)
def load_game(stored: str | None) -> StoredGame:
    """The game that `dumps` wrote. Each click needs it, and parsing the fractions is slow."""
    if stored is None:
        return ROCK_PAPER_SCISSORS
    if stored.startswith(PREFIX):
        return load_seated(stored)
    return load_tree(stored) if stored.startswith("{") else load_table(stored)


def load_two_seat_game(stored: str | None) -> TwoSeatGame:
    game = load_game(stored)
    assert not isinstance(game, SeatedGame)
    return game
