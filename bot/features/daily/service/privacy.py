"""Exports and erases the daily puzzle's data about a person or a server."""

from sqlalchemy import delete, select, union, update

from bot.core.rps import MOVE_LETTERS
from bot.db.database import Queries
from bot.db.tables import outbox as outbox_tables
from bot.features.daily.rules.calendar import day_of
from bot.features.daily.service import posts
from bot.features.daily.service.play import used_attempts
from bot.features.daily.tables import attempts, board_names, daily_channels
from bot.i18n import N_
from bot.services import ledgers, outbox
from bot.services.context import Context
from bot.services.stores import Store, in_short_writes


async def _export(connection: Queries, player_id: int) -> dict[str, object]:
    """Export the attempts. Their rounds and rules are exported with the player's games."""
    query = select(attempts).filter_by(player_id=player_id).order_by(attempts.c.day)
    names = select(board_names).filter_by(player_id=player_id).order_by(board_names.c.guild_id)
    return {
        "daily_attempts": [
            {
                "day": row.day.isoformat(),
                "game_id": str(row.match_id),
                "server_id": row.guild_id and str(row.guild_id),
                "lapses_at": row.lapses_at and row.lapses_at.isoformat(),
                "guess": row.guess and "".join(MOVE_LETTERS[move] for move in row.guess),
                "points": row.points,
            }
            for row in await connection.execute(query)
        ],
        "board_names": [
            {"server_id": str(row.guild_id), "name": row.name}
            for row in await connection.execute(names)
        ],
    }


async def _erase(ctx: Context, connection: Queries, player_id: int) -> None:
    """Record that today's attempt is used. Deleting the player's row deletes the attempts."""
    await posts.redraw_naming(ctx, connection, player_id)
    today = day_of(ctx.now())
    if await connection.scalar(select(attempts.c.day).filter_by(player_id=player_id, day=today)):
        await ledgers.add(ctx, connection, used_attempts(today), player_id)


async def _erase_server(ctx: Context, guild_id: int) -> None:
    sent, failures = outbox_tables.posts, outbox_tables.failures
    own = sent.c.subject_id == guild_id
    channels = union(
        select(sent.c.channel_id).filter_by(feature=posts.FEATURE).where(own),
        select(daily_channels.c.channel_id).filter_by(guild_id=guild_id),
    )
    async with ctx.db.write(guild_id) as connection:
        await connection.execute(delete(failures).where(failures.c.channel_id.in_(channels)))
        await connection.execute(delete(daily_channels).filter_by(guild_id=guild_id))
        # The posts are blanked, since nothing could take a name off them afterwards.
        await outbox.close(ctx, connection, guild_id, posts.FEATURE, own)
    await in_short_writes(ctx, delete(board_names).filter_by(guild_id=guild_id))
    # The attempts lose only the server's id, since players keep their streaks.
    await in_short_writes(ctx, update(attempts).filter_by(guild_id=guild_id).values(guild_id=None))


STORE = Store(
    (attempts, daily_channels, board_names),
    _export,
    _erase,
    person_loses=N_("Your daily puzzles and your streak"),
    server_loses=N_("The daily puzzle's posts, board and server streak, and the ladder board"),
    on_hide=posts.redraw_naming,
    set_up_in=daily_channels,
    erase_server=_erase_server,
)
