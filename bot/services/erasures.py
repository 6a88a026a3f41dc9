"""An erasure takes many writes. It is noted first, so that a timer finishes one that is cut off."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import delete, insert, select, update

from bot.db.database import UnavailableError
from bot.db.tables.erasures import erasures
from bot.services.context import Context

Kind = Literal["person", "server"]

_LEASE = timedelta(seconds=15)
_RENEWAL_SECONDS = 3


@asynccontextmanager
async def under_way(ctx: Context, kind: Kind, subject_id: int) -> AsyncIterator[None]:
    """Unless its body ends well, the erasure falls due among the `unfinished`."""
    key = {"kind": kind, "subject_id": subject_id}
    forget_it = delete(erasures).filter_by(**key)
    async with ctx.db.write(subject_id) as connection:
        await connection.execute(forget_it)
        await connection.execute(insert(erasures).values(due_at=ctx.now() + _LEASE, **key))

    async def renew() -> None:
        later = update(erasures).filter_by(**key).values(due_at=ctx.now() + _LEASE)
        with suppress(UnavailableError):
            async with ctx.db.write(subject_id) as connection:
                await connection.execute(later)

    # A second run beside this one could outlast it, and take what is played afterwards.
    async def keep_timers_off() -> None:
        while True:
            await asyncio.sleep(_RENEWAL_SECONDS)
            await asyncio.shield(renew())

    renewing = asyncio.create_task(keep_timers_off())
    try:
        yield
        async with ctx.db.write(subject_id) as connection:
            await connection.execute(forget_it)
    finally:
        renewing.cancel()


async def unfinished(ctx: Context, kind: Kind) -> list[tuple[int, datetime]]:
    """As a timer wants them."""
    query = select(erasures).filter_by(kind=kind).order_by(erasures.c.due_at)
    async with ctx.db.read() as connection:
        return [(row.subject_id, row.due_at) for row in await connection.execute(query)]
