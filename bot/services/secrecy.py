"""When a match's opponent must be kept from its player, on cards and in exports alike."""

from bot.core.opponents.catalog import MYSTERY
from bot.db.tables.play import CASUAL_KINDS
from bot.services.matches import Match


def is_secret(match: Match) -> bool:
    """Whether the opponent's settings, odds and memory are secret.

    Outside casual play they are secret until the match ends, so a new mode is safe by default.
    """
    if match.opponent == MYSTERY:
        return "guess" not in match.settings
    return match.is_open and match.kind not in CASUAL_KINDS
