"""The channels to which a server confines public cards."""

from collections.abc import Collection

from sqlalchemy import delete, insert, select

from bot.db.tables.play import public_channels
from bot.services.context import Context


async def allowed_channels(ctx: Context, guild_id: int) -> list[int]:
    """The chosen channels. If the list is empty, every channel may have public cards."""
    query = select(public_channels.c.channel_id).filter_by(guild_id=guild_id)
    async with ctx.db.read() as connection:
        return sorted(await connection.scalars(query))


async def set_allowed_channels(ctx: Context, guild_id: int, channel_ids: Collection[int]) -> None:
    rows = [{"guild_id": guild_id, "channel_id": channel_id} for channel_id in channel_ids]
    async with ctx.db.write(guild_id) as connection:
        await connection.execute(delete(public_channels).filter_by(guild_id=guild_id))
        if rows:
            await connection.execute(insert(public_channels), rows)
