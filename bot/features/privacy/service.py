"""Export, delete or hide everything that is stored about one person."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, RowMapping, delete, exists, select, update

from bot.db.tables.play import OPEN_AND_CASUAL, OPEN_ON_A_TABLE, matches, players
from bot.features.privacy.game_files import export_files
from bot.i18n import _
from bot.services import erasures
from bot.services.context import Context
from bot.services.matches import Status
from bot.services.players import ensure_player
from bot.services.stores import Store, in_short_writes

# This many zip to under 4 MiB (Discord allows 10). Other worker jobs can run between parts.
_GAMES_IN_A_PART = 2500
# Discord allows a user install five follow-ups. A deferred click needs one for every part, and
# one is kept for reporting an error.
_PARTS_IN_AN_ANSWER = 4
_ROWS_PER_FETCH = 100


@dataclass(frozen=True)
class ExportPart:
    """One message's worth of an export."""

    number: int
    files: dict[str, bytes]
    rest_after: int | None
    """If games remain after this answer's last part, the `seq` of the last game that was sent."""


async def export(
    ctx: Context, stores: Sequence[Store], player_id: int, first: int, after: int
) -> AsyncIterator[ExportPart]:
    """Yield the games whose `seq` is above `after`, in parts numbered from `first`.

    It stops at `_PARTS_IN_AN_ANSWER` parts, and yields none if nothing is stored.
    """
    rows: list[RowMapping] = []
    most = _GAMES_IN_A_PART * _PARTS_IN_AN_ANSWER
    async with ctx.db.read() as connection:
        player = (await connection.execute(select(players).filter_by(id=player_id))).first()
        about: dict[str, object] = {"player": player and {**player._asdict(), "id": str(player_id)}}
        # Someone who was only ever challenged to a duel is stored without being a player.
        for store in stores:
            about |= await store.export(connection, player_id)
        if not any(about.values()):
            return
        playing = select(matches.c.opponent).filter_by(player_id=player_id)
        facing = set(await connection.scalars(playing.where(OPEN_AND_CASUAL)))
        facing.update(await connection.scalars(playing.where(OPEN_ON_A_TABLE)))
        games = select(matches).filter_by(player_id=player_id).where(matches.c.seq > after)
        async with connection.stream(games.order_by(matches.c.seq).limit(most + 1)) as result:
            async for some in result.mappings().partitions(_ROWS_PER_FETCH):
                rows += some

    is_whole = first == 1 and len(rows) <= _GAMES_IN_A_PART
    for number, start in enumerate(range(0, min(len(rows), most) or 1, _GAMES_IN_A_PART), first):
        name, end = "rpsbot" if is_whole else f"rpsbot-{number}", start + _GAMES_IN_A_PART
        files = await ctx.worker.run(player_id, export_files, about, rows[start:end], facing, name)
        yield ExportPart(number, files, rows[end - 1]["seq"] if end == most < len(rows) else None)


def losses(stores: Sequence[Store]) -> list[str]:
    """What `erase` deletes, one line for each kind of data, in the reader's language."""
    return [
        _("Your games, statistics and settings, and all that opponents have learnt about you"),
        *(_(store.person_loses) for store in stores),
    ]


async def erase(ctx: Context, stores: Sequence[Store], player_id: int) -> None:
    """Delete old games in short writes, then all the rest, new games included, in one write."""
    # Games that hold a memory go last. Otherwise a click meanwhile would start to rebuild it.
    past = delete(matches).filter_by(player_id=player_id, memory=None)
    past = past.where(matches.c.status != Status.OPEN, *_unreferenced(stores))
    async with erasures.under_way(ctx, "person", player_id):
        # Hide the player first, so that no one sees a half-deleted record.
        await set_hidden(ctx, stores, player_id, True)
        await in_short_writes(ctx, past, player_id)
        for store in stores:
            if store.before_erase:
                await store.before_erase(ctx, player_id)
        async with ctx.db.write(player_id) as connection:
            for store in stores:
                if store.erase:
                    await store.erase(ctx, connection, player_id)
            # This cascades to the player's remaining games.
            await connection.execute(delete(players).filter_by(id=player_id))


def _unreferenced(stores: Sequence[Store]) -> list[ColumnElement[bool]]:
    """Conditions for games that no feature's row refers to.

    Deleting any other game would cascade to that row before it had been counted in a ledger.
    """
    keys = (key for store in stores for table in store.tables for key in table.foreign_keys)
    return [~exists().where(key.parent == matches.c.id) for key in keys if key.references(matches)]


async def set_hidden(ctx: Context, stores: Sequence[Store], player_id: int, hidden: bool) -> None:
    async with ctx.db.write(player_id) as connection:
        if hidden:
            await ensure_player(connection, player_id)
        await connection.execute(update(players).filter_by(id=player_id).values(hidden=hidden))
        for store in stores:
            if store.on_hide:
                await store.on_hide(ctx, connection, player_id)
