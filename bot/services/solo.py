"""Private matches against a blank opponent: puzzles, ladder rungs and tournament stages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.core.engine import MatchGame
from bot.core.opponents.base import Opponent
from bot.db.database import Queries
from bot.db.tables.play import MatchRow, PlayerRow
from bot.services import matches
from bot.services.context import Context
from bot.services.matches import Match


async def begin(
    ctx: Context,
    connection: Queries,
    player: PlayerRow,
    guild_id: int | None,
    kind: str,
    game: MatchGame,
    opponent: Opponent,
    settings: Mapping[str, Any],
) -> Match:
    return await matches.begin(
        ctx,
        connection,
        game,
        opponent,
        player_id=player.id,
        guild_id=guild_id,
        kind=kind,
        settings=settings,
        fresh=True,
        private=True,
        charts=player.preferences.get("charts", True),
    )


async def resume(connection: Queries, player: PlayerRow, row: MatchRow) -> Match:
    """The match, updated to its player's current preference for pictures."""
    charts = player.preferences.get("charts", True)
    if charts != row.charts:
        await matches.change(connection, row.id, charts=charts)
    return replace(matches.to_match(row), charts=charts)
