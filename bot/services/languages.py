"""A server's language: its admins' choice, or else the one that Discord has for it."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select

from bot.db.database import Queries
from bot.db.tables.servers import server_languages
from bot.i18n import ENGLISH, nearest, set_locale
from bot.services.context import Context


class Setting(NamedTuple):
    language: str = ENGLISH
    chosen: bool = False


async def of_server(ctx: Context, guild_id: int | None) -> str:
    """The stored language, for timed work, which has no interaction to read the locale from."""
    return (await setting(ctx, guild_id)).language if guild_id else ENGLISH


def as_column(guild_id: ColumnElement[int]) -> ColumnElement[str]:
    """A server's language as a SQL expression, for use in another query."""
    stored = select(server_languages.c.language).where(server_languages.c.guild_id == guild_id)
    return func.coalesce(stored.scalar_subquery(), ENGLISH)


async def set_server_locale(ctx: Context, guild_id: int | None) -> None:
    """Use a server's language for the rest of this task."""
    set_locale(await of_server(ctx, guild_id))


async def setting(ctx: Context, guild_id: int, in_discord: str | None = None) -> Setting:
    """The server's setting. Unless an admin has chosen one, the locale `in_discord` is stored."""
    async with ctx.db.read() as connection:
        stored = await _stored(connection, guild_id)
    if stored.chosen or in_discord is None or stored.language == nearest(in_discord):
        return stored
    async with ctx.db.write(guild_id) as connection:
        stored = await _stored(connection, guild_id)
        if not stored.chosen:
            stored = Setting(nearest(in_discord))
            await _store(connection, guild_id, stored)
    return stored


async def change(ctx: Context, guild_id: int, to: Setting) -> None:
    async with ctx.db.write(guild_id) as connection:
        await _store(connection, guild_id, to)


async def _stored(connection: Queries, guild_id: int) -> Setting:
    query = select(server_languages).filter_by(guild_id=guild_id)
    row = (await connection.execute(query)).first()
    # The host may have removed a catalogue since.
    return Setting(nearest(row.language), row.chosen) if row else Setting()


async def _store(connection: Queries, guild_id: int, new: Setting) -> None:
    await connection.execute(delete(server_languages).filter_by(guild_id=guild_id))
    if new != Setting():
        row = {"guild_id": guild_id, **new._asdict()}
        await connection.execute(insert(server_languages).values(row))
