"""Commitments, which prove that the opponent's move was fixed before the player moved.

Players keep these hashes, so the text's format can never change.
"""

from hashlib import sha256

from bot.core.engine import MatchGame, Plan


def sealed_text(game: MatchGame, match_id: int, number: int, plan: Plan, salt: bytes) -> str:
    """What is hashed for round `number`, counting from 1. The salt prevents brute force."""
    return f"rpsbot:{match_id}:{number}:{game.sealed_name(plan, int.from_bytes(salt))}:{salt.hex()}"


def commitment(text: str) -> str:
    return sha256(text.encode("ascii")).hexdigest()
