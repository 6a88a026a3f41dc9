"""Queries for timers, which list ids with their due times."""

from datetime import datetime
from typing import Any

from sqlalchemy import Column, Select, func, select

from bot.services.context import Context


async def soonest(
    ctx: Context, query: Select[Any, Any], most: int | None
) -> list[tuple[int, datetime]]:
    """The first rows, by time, of a query for an id and a time."""
    first = query.order_by(query.selected_columns[1]).limit(most)
    async with ctx.db.read() as connection:
        return [(key, due_at) for key, due_at in await connection.execute(first)]


async def earliest(ctx: Context, column: Column[Any]) -> list[tuple[int, datetime]]:
    """For a timer whose one job handles everything that is due, so that its id is 0."""
    async with ctx.db.read() as connection:
        due_at = await connection.scalar(select(func.min(column)))
    return [(0, due_at)] if due_at else []
