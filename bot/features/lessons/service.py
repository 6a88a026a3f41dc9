"""The game that lessons use as their example."""

from sqlalchemy import select

from bot.core.engine import Round
from bot.core.errors import NotYourGameError
from bot.db.tables.play import MatchRow, matches
from bot.services.context import Context
from bot.services.matches import Kind, Match, Status, to_match, visible_match


async def chosen_game(
    ctx: Context, viewer_id: int, guild_id: int | None, match_id: int
) -> Match | None:
    """That game, if it is casual, over, and still there for this viewer to see."""
    try:
        match = await visible_match(ctx, viewer_id, guild_id, match_id)
    except NotYourGameError:
        return None
    return match if match.is_casual and not match.is_open else None


async def last_rounds(ctx: Context, player_id: int) -> tuple[Round, ...]:
    """The rounds of the last casual game that the player finished or gave up, if any."""
    latest_first = (
        select(matches)
        .filter_by(player_id=player_id, kind=Kind.CASUAL)
        .where(matches.c.status != Status.OPEN)
        .order_by(matches.c.seq.desc())
    )
    async with ctx.db.read() as connection:
        row = (await connection.execute(latest_first.limit(1))).first()
    return to_match(MatchRow.of(row)).rounds if row else ()
