"""Records each erasure before its many writes, so that a timer can finish an interrupted one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import delete, insert, select, update

from bot.db.database import UnavailableError
from bot.db.tables.erasures import erasures
from bot.services.context import Context
from bot.services.due import soonest

Kind = Literal["person", "server"]

_LEASE = timedelta(seconds=15)
_RENEWAL_SECONDS = 3


@asynccontextmanager
async def under_way(ctx: Context, kind: Kind, subject_id: int) -> AsyncIterator[None]:
    """Hold a lease on the erasure. If the body fails, `unfinished` keeps listing it."""
    key = {"kind": kind, "subject_id": subject_id}
    remove_record = delete(erasures).filter_by(**key)
    async with ctx.db.write(subject_id) as connection:
        await connection.execute(remove_record)
        await connection.execute(insert(erasures).values(due_at=ctx.now() + _LEASE, **key))

    async def renew() -> None:
        later = update(erasures).filter_by(**key).values(due_at=ctx.now() + _LEASE)
        with suppress(UnavailableError):
            async with ctx.db.write(subject_id) as connection:
                await connection.execute(later)

    # If the lease ran out, a timer would start a second run, which could erase newer games.
    async def keep_renewing() -> None:
        while True:
            await asyncio.sleep(_RENEWAL_SECONDS)
            await asyncio.shield(renew())

    renewing = asyncio.create_task(keep_renewing())
    try:
        yield
        async with ctx.db.write(subject_id) as connection:
            await connection.execute(remove_record)
    finally:
        renewing.cancel()


async def unfinished(ctx: Context, kind: Kind) -> list[tuple[int, datetime]]:
    """For a timer: the id of each subject, and when its lease ends."""
    query = select(erasures.c.subject_id, erasures.c.due_at).filter_by(kind=kind)
    return await soonest(ctx, query, None)
