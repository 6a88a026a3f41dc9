"""Who has agreed to be named on a server's daily post, and on its daily and ladder boards."""

from sqlalchemy import delete, insert, select, update

from bot.core.errors import UserError
from bot.features.daily.rules.calendar import day_of
from bot.features.daily.service import posts
from bot.features.daily.tables import board_names
from bot.i18n import _
from bot.services.context import Context
from bot.services.players import ensure_player


async def agree(ctx: Context, player_id: int, guild_id: int, name: str) -> None:
    own = {"player_id": player_id, "guild_id": guild_id}
    async with ctx.db.write(player_id) as connection:
        if (await ensure_player(connection, player_id)).hidden:
            raise UserError(
                _("You are hidden. Run `/privacy hide` and press **Stop hiding**, then try again.")
            )
        await connection.execute(delete(board_names).filter_by(**own))
        await connection.execute(insert(board_names).values(**own, name=name))
        await posts.redraw(ctx, connection, guild_id, day_of(ctx.now()))


async def withdraw(ctx: Context, player_id: int, guild_id: int) -> None:
    own = delete(board_names).filter_by(player_id=player_id, guild_id=guild_id)
    async with ctx.db.write(player_id) as connection:
        if (await connection.execute(own)).rowcount:
            await posts.redraw_naming(ctx, connection, player_id, guild_id)


async def refresh(ctx: Context, player_id: int, guild_id: int, name: str) -> bool:
    """Return whether the player has agreed, and if so store the name that they have now."""
    own = {"player_id": player_id, "guild_id": guild_id}
    async with ctx.db.read() as connection:
        stored = await connection.scalar(select(board_names.c.name).filter_by(**own))
    if stored not in (None, name):
        async with ctx.db.write(player_id) as connection:
            await connection.execute(update(board_names).filter_by(**own).values(name=name))
    return stored is not None
