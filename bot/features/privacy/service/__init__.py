"""Export, delete or hide everything that is stored about one person."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import delete, select, update

from bot.db.tables.play import matches, players
from bot.features.duels.service.play import leave_all
from bot.features.privacy.service.files import export_files
from bot.services.context import Context
from bot.services.matches import Status
from bot.services.players import AnyRow, ensure_player
from bot.services.stores import Store

# Zips to under 4 MiB of Discord's 10, and lets other heavy work in between the parts.
_GAMES_IN_A_PART = 2500
_ROWS_BETWEEN_CLICKS = 100


async def export(
    ctx: Context, stores: Sequence[Store], player_id: int
) -> AsyncIterator[dict[str, bytes]]:
    """Files by name, a message's worth at a time. Nothing, if nothing is stored."""
    rows: list[AnyRow] = []
    async with ctx.db.read() as connection:
        player = (await connection.execute(select(players).filter_by(id=player_id))).first()
        about: dict[str, object] = {"player": player and {**player._asdict(), "id": str(player_id)}}
        # Someone who was only ever challenged to a duel is stored without being a player.
        for store in stores:
            about |= await store.export(connection, player_id)
        if not any(about.values()):
            return
        games = select(matches).filter_by(player_id=player_id).order_by(matches.c.seq)
        async with connection.stream(games) as result:
            async for some in result.partitions(_ROWS_BETWEEN_CLICKS):
                rows += some

    facing = {row.opponent for row in rows if row.status == Status.OPEN}
    for number, start in enumerate(range(0, len(rows) or 1, _GAMES_IN_A_PART), 1):
        name = "rpsbot" if len(rows) <= _GAMES_IN_A_PART else f"rpsbot-{number}"
        part = rows[start : start + _GAMES_IN_A_PART]
        yield await ctx.worker.run(player_id, export_files, about, part, facing, name)


async def erase(ctx: Context, stores: Sequence[Store], player_id: int) -> None:
    # Apart from the rest, since a forfeit must lock both players at once.
    await leave_all(ctx, player_id)
    async with ctx.db.write(player_id) as connection:
        for store in stores:
            if store.erase:
                await store.erase(ctx, connection, player_id)
        # The player's games go with this row.
        await connection.execute(delete(players).filter_by(id=player_id))


async def set_hidden(ctx: Context, player_id: int, hidden: bool) -> None:
    async with ctx.db.write(player_id) as connection:
        if hidden:
            await ensure_player(connection, player_id)
        await connection.execute(update(players).filter_by(id=player_id).values(hidden=hidden))
