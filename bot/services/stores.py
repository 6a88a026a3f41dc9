"""What a feature stores, and how that is handed over or erased."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from sqlalchemy import Table
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.context import Context


@dataclass(frozen=True)
class Store:
    tables: tuple[Table, ...]
    export: Callable[[AsyncConnection, int], Awaitable[dict[str, object]]]
    """A person's rows, ready for JSON, under keys that no other feature uses."""
    erase: Callable[[Context, AsyncConnection, int], Awaitable[None]] | None = None
    """Runs with the person locked, just before their row goes and takes its children with it."""
