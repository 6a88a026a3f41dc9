"""Every table. Importing this package completes `metadata`."""

from bot.db.schema import metadata
from bot.db.tables import duels, ledgers, outbox, play, tournaments

__all__ = ["duels", "ledgers", "metadata", "outbox", "play", "tournaments"]
