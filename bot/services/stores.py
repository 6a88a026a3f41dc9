"""What a feature stores, and how that is handed over or erased."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime

from sqlalchemy import Column, Table, select

from bot.db.database import Queries
from bot.services.context import Context

# Every other server's clicks wait for a write on SQLite, so each is kept short.
_ROWS_A_WRITE = 200


@dataclass(frozen=True)
class Store:
    tables: tuple[Table, ...]
    """A server's id is always in a column called `guild_id`."""
    export: Callable[[Queries, int], Awaitable[dict[str, object]]]
    """A person's rows, ready for JSON, under keys that no other feature uses."""
    erase: Callable[[Context, Queries, int], Awaitable[None]] | None = None
    """Runs with the person locked, just before their row goes and takes its children with it."""
    _: KW_ONLY
    before_erase: Callable[[Context, int], Awaitable[None]] | None = None
    """Runs before the person is locked, for what must lock other people at the same time."""
    erase_server: Callable[[Context, int], Awaitable[None]] | None = None
    """Runs before the server's games and ledgers go, and must be safe to run again."""
    played_at: Column[datetime] | None = None
    """Shows when people last played in a server."""
    set_up_in: Table | None = None
    """A row here shows that an admin set the bot up in a server."""


async def ids_in_server(ctx: Context, table: Table, guild_id: int) -> AsyncIterator[Sequence[int]]:
    """A write's worth at a time. Found in a read, since large tables have no index by server."""
    async with ctx.db.read() as connection:
        ids = (await connection.scalars(select(table.c.id).filter_by(guild_id=guild_id))).all()
    for start in range(0, len(ids), _ROWS_A_WRITE):
        yield ids[start : start + _ROWS_A_WRITE]
