"""Every table. Importing this package completes `metadata`."""

from bot.db.schema import metadata
from bot.db.tables import duels, ledgers, play, tournaments

__all__ = ["duels", "ledgers", "metadata", "play", "tournaments"]
