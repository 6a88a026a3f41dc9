"""Recent rounds, packed into one byte each, newest first.

A situation is the last few rounds as one integer, so a bit mask selects the fields to compare.
"""

import numpy as np
from numpy.typing import NDArray

WINDOW = 1000
"""The number of rounds remembered."""
DEPTH = 4
"""The most rounds that a situation can span."""

# The two-bit fields of a round. SHIFT is the player's move minus their previous one, and RESULT
# is their move minus the opponent's, both modulo 3: so 0 is a tie, 1 their win and 2 their loss.
PLAYER, OWN, SHIFT, RESULT = 0b11, 0b11 << 2, 0b11 << 4, 0b11 << 6
UNKNOWN = 3
"""The value of any field before the first round, and of the first round's shift."""

_BEFORE_THE_START = b"\xff" * DEPTH
_FIELD_VALUES = {
    field: np.array([(byte & field) // (field & -field) for byte in range(256)])
    for field in (PLAYER, OWN, SHIFT, RESULT)
}


def extended(history: bytes, own: int, player: int) -> bytes:
    """The history after one more round."""
    shift = (player - last_move(history)) % 3 if history else UNKNOWN
    latest = player | own << 2 | shift << 4 | (player - own) % 3 << 6
    return bytes([latest]) + history[: WINDOW - 1]


def last_move(history: bytes) -> int:
    """The player's last move, which shifts are measured from. It is rock before round 1."""
    return history[0] & PLAYER if history else 0


def values(rounds: bytes, field: int) -> NDArray[np.int_]:
    """One field of each round."""
    return _FIELD_VALUES[field].take(np.frombuffer(rounds, np.uint8))


def situations(history: bytes) -> NDArray[np.uint32]:
    """The situation before the next round, then the situation before each past round."""
    overlapping: NDArray[np.uint32] = np.ndarray(
        len(history) + 1, "<u4", history + _BEFORE_THE_START, strides=1
    )
    return overlapping.copy()


def longest_repeat(history: bytes, fields: int, longest: int = 20) -> tuple[int, int]:
    """The length of the longest run that is now repeating, and the round that last followed it.

    Only `fields` are compared. The length is 0 if no earlier round matches the last one.
    """
    seen = (np.frombuffer(history, np.uint8) & fields).tobytes()
    length, start = 0, 1
    while length < longest and (found := seen.find(seen[: length + 1], start)) > 0:
        length, start = length + 1, found
    return length, start - 1
