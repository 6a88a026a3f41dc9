"""Commitments, which prove that a throw was fixed before the player moved.

Players keep these hashes, so the text's format can never change.
"""

from hashlib import sha256

from bot.core.rules import MOVE_KEYS


def sealed_text(match_id: int, number: int, throw: int, salt: bytes) -> str:
    """What is hashed for round `number`, counting from 1. The salt defeats trying all three."""
    return f"rpsbot:{match_id}:{number}:{MOVE_KEYS[throw]}:{salt.hex()}"


def commitment(text: str) -> str:
    return sha256(text.encode("ascii")).hexdigest()
