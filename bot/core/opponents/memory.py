"""An opponent's memory as stored bytes: a checked cache of the games that it has played."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.core.opponents.base import Opponent
from bot.core.opponents.catalog import SIDE_NAMES, create, create_for
from bot.core.table_game import TableGame

_CHECKSUM_BYTES = 4


class PastGame(NamedTuple):
    settings: Mapping[str, float]
    moves: Sequence[int]
    throws: Sequence[int]


def blank(name: str, settings: Mapping[str, float], table: TableGame | None) -> Opponent:
    """An opponent for the other side of `table`, or with None for rock-paper-scissors."""
    if table:
        return create_for(table.game, name, SIDE_NAMES[1 - table.side], **settings)
    return create(name, **settings)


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
    name: str, packed: bytes | None, games: Iterable[PastGame], table: TableGame | None = None
) -> bytes:
    """A packed memory, or None for a blank one, after these games under their own settings."""
    opponent = blank(name, {}, table)
    unpack(opponent, packed)
    for game in games:
        state, opponent = opponent.save(), blank(name, game.settings, table)
        opponent.load(state)
        opponent.begin_game()
        for move, throw in zip(game.moves, game.throws, strict=True):
            opponent.observe(throw, move)
    return pack(opponent)


def _checksum(opponent: Opponent, state: bytes) -> bytes:
    label = f"{opponent.name}:{opponent.version}".encode()
    return zlib.crc32(state, zlib.crc32(label)).to_bytes(_CHECKSUM_BYTES)
