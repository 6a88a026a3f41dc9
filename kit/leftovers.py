"""What an erasure leaves behind, in today's tables and any added later."""

import asyncio

import pytest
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


async def cut_off(monkeypatch, erasing):
    """Await it, but have it die at its first pause between two short writes."""

    async def die():
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr("bot.services.stores.make_way", die)
        with pytest.raises(asyncio.CancelledError):
            await erasing
