"""Every feature. A new one is a folder under `features`, and one line here."""

from importlib import import_module

from sqlalchemy import MetaData

from bot.chat.feature import Feature
from bot.db.schema import metadata
from bot.db.tables import SHARED

# `/help` lists commands in this order, and a person is erased in it: duels lock other players,
# which must come before tournaments lock channels.
_NAMES = (
    "play",
    "daily",
    "ladder",
    "arena",
    "autoplay",
    "duels",
    "stats",
    "lessons",
    "solve",
    "tournaments",
    "leaderboard",
    "live",
    "homework",
    "privacy",
    "help",
    "admin",
)

FEATURES: tuple[Feature, ...] = tuple(
    import_module(f"bot.features.{name}.commands").FEATURE for name in _NAMES
)
STORES = tuple(feature.store for feature in FEATURES if feature.store)

SCHEMA = MetaData(naming_convention=metadata.naming_convention)
"""The shared tables, and those that features declare."""
for _table in (*SHARED, *(table for store in STORES for table in store.tables)):
    _table.to_metadata(SCHEMA)
