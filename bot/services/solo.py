"""Private games that start blank and stand beside a casual one: puzzles and ladder rungs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.core.errors import N_, NotYourGameError
from bot.core.opponents.base import Opponent
from bot.core.rps import ROUNDS
from bot.db.database import Queries
from bot.db.tables.play import MatchRow, PlayerRow
from bot.services import matches
from bot.services.context import Context
from bot.services.matches import Match, Status


async def begin(
    ctx: Context,
    connection: Queries,
    player: PlayerRow,
    guild_id: int | None,
    kind: str,
    opponent: Opponent,
    settings: Mapping[str, Any],
) -> Match:
    return await matches.begin_match(
        ctx,
        connection,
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
    """The game, with or without pictures as its player prefers today."""
    charts = player.preferences.get("charts", True)
    if charts != row.charts:
        await matches.change(connection, row.id, charts=charts)
    return replace(matches.to_match(row), charts=charts)


async def own_row(connection: Queries, player_id: int, kind: str, match_id: int) -> MatchRow:
    row = matches.existing(await matches.find_row(connection, match_id))
    if (row.player_id, row.kind) != (player_id, kind):
        raise NotYourGameError(N_("That is someone else's game."))
    return row


def awaits(row: MatchRow, number: int) -> bool:
    """Whether round `number` is the one to be played. A click on any other changes nothing."""
    return row.status == Status.OPEN and number == len(row.moves) + 1 <= ROUNDS
