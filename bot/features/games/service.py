"""Starts a game on a table, and takes the guess at a mystery partner. The rest is casual play's."""

from dataclasses import dataclass, replace

from bot.core.errors import N_, UserError
from bot.core.games.dilemma import dilemma
from bot.core.games.matrix_game import MatrixGame
from bot.core.opponents import memory
from bot.core.opponents.catalog import (
    DEFAULT_OPPONENT,
    PARTNERS,
    SIDE_NAMES,
    TABLE_OPPONENTS,
    quick_settings,
)
from bot.core.table_game import TableGame
from bot.features.play import service as casual
from bot.services import matches as store
from bot.services.context import Context
from bot.services.matches import MYSTERY, Kind, Match, to_match
from bot.services.memories import rebuilding_memory, recall
from bot.services.players import ensure_player


@dataclass(frozen=True)
class Clash:
    """A game on a table is open, and a different one was asked for."""

    open: Match


def check_opponent(game: MatrixGame, opponent: str) -> None:
    if (opponent == MYSTERY or opponent in PARTNERS) and not dilemma(game):
        raise UserError(
            N_(
                "That partner plays only a prisoner's dilemma with two options a side. "
                "Choose that game, or another opponent."
            )
        )


@rebuilding_memory
async def start(
    ctx: Context,
    player_id: int,
    table: TableGame,
    opponent: str,
    *,
    guild_id: int | None,
    may_be_public: bool,
    leaving: casual.Leaving | None = None,
) -> Match | Clash:
    """Resume the open game or start one. With no `opponent`, any open game of `table` will do."""
    check_opponent(table.game, opponent)
    async with ctx.db.write(player_id) as connection:
        row = await casual.open_row(connection, player_id, Kind.TABLE)
        if row and leaving and leaving.covers(row):
            await casual.leave(ctx, connection, row)
            row = None
        saved = (await ensure_player(connection, player_id)).preferences
        if row and row.game_key == table.key and opponent in ("", row.opponent):
            return await casual.resume(connection, row, saved, guild_id)
        if row:
            return Clash(to_match(row))

        filed_as = opponent or (MYSTERY if dilemma(table.game) else DEFAULT_OPPONENT)
        name = ctx.random.choice(list(PARTNERS)) if filed_as == MYSTERY else filed_as
        settings = quick_settings(table.game, name, SIDE_NAMES[1 - table.side])
        previous = await store.last_remembered(connection, player_id, name, game_key=table.key)
        private, charts = casual.how_shown(saved)
        return await store.begin_match(
            ctx,
            connection,
            recall(previous, settings) if previous else memory.blank(name, settings, table),
            player_id=player_id,
            guild_id=guild_id,
            kind=Kind.TABLE,
            settings={"partner": name} if filed_as == MYSTERY else settings,
            fresh=not TABLE_OPPONENTS[name].remembers,
            private=private or not may_be_public,
            charts=charts,
            previous=previous,
            table=table,
            name=filed_as,
        )


async def open_match(ctx: Context, player_id: int) -> Match | None:
    async with ctx.db.read() as connection:
        row = await casual.open_row(connection, player_id, Kind.TABLE)
    return to_match(row) if row else None


async def guess(ctx: Context, player_id: int, match_id: int, partner: str) -> Match:
    """Name an ended game's mystery partner, which reveals it. Only the first guess counts."""
    async with ctx.db.write(player_id) as connection:
        match = to_match(await casual.own_row(connection, player_id, match_id, Kind.TABLE))
        if match.is_open or not match.is_secret or partner not in PARTNERS:
            return match
        settings = {**match.settings, "guess": partner}
        await store.change(connection, match_id, settings=settings)
    return replace(match, settings=settings)
