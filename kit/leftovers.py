"""Finds a user's id wherever it is stored, in today's tables and any added later."""

from sqlalchemy import select

from bot.app import SCHEMA


async def columns_holding(world, user_id):
    """Each "table.column" with the id in it, as a number or inside text, JSON or bytes."""
    return {
        str(column)
        for table in SCHEMA.sorted_tables
        for row in await world.rows(select(table))
        for column, value in zip(table.columns, row, strict=True)
        if str(user_id) in repr(value)
    }
