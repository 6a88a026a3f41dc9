"""What a feature stores, and how that is exported or erased."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime

from sqlalchemy import Column, Delete, Select, Table, Update, select, tuple_

from bot.db.database import Queries
from bot.services.context import Context

# Every other server's clicks wait for a write on SQLite, so each is kept short.
_ROWS_PER_WRITE = 100


@dataclass(frozen=True)
class Store:
    tables: tuple[Table, ...]
    """A server's id is always in a column called `guild_id`."""
    export: Callable[[Queries, int], Awaitable[dict[str, object]]]
    """A person's rows, ready for JSON, under keys that no other feature uses."""
    erase: Callable[[Context, Queries, int], Awaitable[None]] | None = None
    """Runs with the person locked, just before their row is deleted with its child rows."""
    _: KW_ONLY
    person_loses: str
    """Its line in the warning before a person deletes their data. Mark it with `N_`."""
    server_loses: str | None = None
    """Its line in the warning before a server is erased. It goes with `erase_server`."""
    on_hide: Callable[[Context, Queries, int], Awaitable[None]] | None = None
    """Runs in the write that hides a person or shows them again, to redraw posts that name them."""
    before_erase: Callable[[Context, int], Awaitable[None]] | None = None
    """Runs before the person is locked, for work that is slow or locks others. May run twice."""
    erase_server: Callable[[Context, int], Awaitable[None]] | None = None
    """Runs before the server's games and ledgers are deleted. It must be safe to repeat."""
    played_at: Column[datetime] | None = None
    """Shows when people last played in a server."""
    set_up_in: Table | None = None
    """A row here shows that an admin set the bot up in a server."""

    def __post_init__(self) -> None:
        names_servers = any("guild_id" in table.c for table in self.tables)
        if (names_servers or self.erase_server) and not (self.erase_server and self.server_loses):
            raise ValueError("A store of servers' data needs `erase_server` and `server_loses`")


async def make_way() -> None:
    """Pause between writes, so that another process, which polls every 5 ms, can get the lock."""
    await asyncio.sleep(0.01)


async def in_short_writes(ctx: Context, statement: Delete | Update, *locks: int) -> None:
    """Run the statement on a few rows at a time, until its `where` (best indexed) matches none."""
    assert statement.whereclause is not None
    key = statement.table.primary_key
    some = select(*key).where(statement.whereclause).limit(_ROWS_PER_WRITE).correlate(None)
    step = statement.where(tuple_(*key).in_(some))
    while True:
        async with ctx.db.write(*locks) as connection:
            changed = (await connection.execute(step)).rowcount
        if changed < _ROWS_PER_WRITE:
            return
        await make_way()


async def in_batches(
    ctx: Context, ids: Select[int], size: int = _ROWS_PER_WRITE
) -> AsyncIterator[Sequence[int]]:
    """Yield the ids in batches small enough for one write. The query is a read, so may be slow."""
    async with ctx.db.read() as connection, connection.stream_scalars(ids) as found:
        batches = [batch async for batch in found.partitions(size)]
    for number, batch in enumerate(batches):
        if number:
            await make_way()
        yield batch
