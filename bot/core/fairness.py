"""Commitments, which prove that a throw was fixed before the player moved.

Players keep these hashes, so the text's format can never change.
"""

from hashlib import sha256

from bot.core.rps import MOVE_KEYS
from bot.core.table_game import TableGame, roll


def sealed_text(
    match_id: int, number: int, throw: int, salt: bytes, table: TableGame | None = None
) -> str:
    """What is hashed for round `number`, counting from 1. The salt defeats trying each throw."""
    # A table's options go by number, since a typed name could break the command that checks this.
    sealed = f"option{throw + 1}" if table else MOVE_KEYS[throw]
    if table and table.has_luck:
        sealed += f":roll{roll(salt)}"
    return f"rpsbot:{match_id}:{number}:{sealed}:{salt.hex()}"


def commitment(text: str) -> str:
    return sha256(text.encode("ascii")).hexdigest()
