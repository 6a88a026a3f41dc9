"""An opponent's memory as bytes with a checksum. Replaying its games can always rebuild it."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.core.engine import OPPONENT, Hand
from bot.core.groups.seated import SeatedGame
from bot.core.opponents.base import Opponent
from bot.core.opponents.catalog import TABLE_OPPONENTS, complete_settings, create
from bot.core.opponents.groups import GroupLearner
from bot.core.opponents.trees import TREE_OPPONENTS
from bot.core.stored_games import StoredGame
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.core.tree_game import TreeGame

_CHECKSUM_BYTES = 4


class PastGame(NamedTuple):
    settings: Mapping[str, float]
    player_moves: Sequence[int]
    opponent_moves: Sequence[int]
    hands: Sequence[Hand] = ()
    """In place of the moves, for a game that is not a table."""


def blank(name: str, settings: Mapping[str, float], game: StoredGame) -> Opponent:
    """An opponent for the second seat of `game`, which has learnt nothing yet."""
    if isinstance(game, SeatedGame):
        return GroupLearner(game)
    if isinstance(game, TreeGame):
        return TREE_OPPONENTS[name](game)
    if name not in TABLE_OPPONENTS:
        return create(name, **settings)
    complete = complete_settings(name, settings, TABLE_OPPONENTS)
    return TABLE_OPPONENTS[name](game.view(OPPONENT), **complete)


def pack(opponent: Opponent) -> bytes:
    state = opponent.save()
    return _checksum(opponent, state) + state


def unpack(opponent: Opponent, packed: object) -> bool:
    """Load a memory into `opponent`. False if it is missing, damaged or from another version."""
    if not isinstance(packed, bytes):
        return False
    checksum, state = packed[:_CHECKSUM_BYTES], packed[_CHECKSUM_BYTES:]
    if checksum != _checksum(opponent, state):
        return False
    opponent.load(state)
    return True


def replay(
    name: str,
    packed: bytes | None,
    games: Iterable[PastGame],
    game: StoredGame = ROCK_PAPER_SCISSORS,
) -> bytes:
    """Update a packed memory (None is blank) by replaying games, each with its own settings."""
    opponent = blank(name, {}, game)
    unpack(opponent, packed)
    for past in games:
        state, opponent = opponent.save(), blank(name, past.settings, game)
        opponent.load(state)
        observe_game(opponent, past)
    return pack(opponent)


def observe_game(opponent: Opponent, past: PastGame) -> None:
    opponent.begin_game()
    for player_move, opponent_move in zip(past.player_moves, past.opponent_moves, strict=True):
        opponent.observe(opponent_move, player_move)
    for hand in past.hands:
        opponent.observe_hand(hand)


def _checksum(opponent: Opponent, state: bytes) -> bytes:
    label = f"{opponent.name}:{opponent.version}".encode()
    return zlib.crc32(state, zlib.crc32(label)).to_bytes(_CHECKSUM_BYTES)
