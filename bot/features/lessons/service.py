"""Which quizzes a reader has passed (their ticks), and the game that lessons use as an example."""

from datetime import datetime

from sqlalchemy import insert, select

from bot.core.errors import NotYourGameError
from bot.core.rounds import Round
from bot.db.database import Queries
from bot.db.tables.play import CASUAL, MatchRow, matches
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.tables import lesson_ticks
from bot.i18n import N_
from bot.services.context import Context
from bot.services.matches import Match, Status, to_match, visible_match
from bot.services.players import ensure_player
from bot.services.stores import Store


async def chosen_game(
    ctx: Context, viewer_id: int, guild_id: int | None, match_id: int
) -> Match | None:
    """The match with this id, if it is a finished casual game that the viewer may see."""
    try:
        match = await visible_match(ctx, viewer_id, guild_id, match_id)
    except NotYourGameError:
        return None
    return match if match.kind == CASUAL and not match.is_open else None


async def last_rounds(ctx: Context, player_id: int) -> tuple[Round, ...]:
    """The rounds of the last casual game that the player finished or gave up, if any."""
    latest_first = (
        select(matches)
        .filter_by(player_id=player_id, kind=CASUAL)
        .where(matches.c.status != Status.OPEN)
        .order_by(matches.c.seq.desc())
    )
    async with ctx.db.read() as connection:
        row = (await connection.execute(latest_first.limit(1))).first()
    return to_match(MatchRow.of(row)).rounds if row else ()


async def ticked(ctx: Context, player_id: int) -> list[str]:
    """The topics whose quiz the player has got right, the latest last."""
    async with ctx.db.read() as connection:
        times = await _ticks(connection, player_id)
    return sorted((topic for topic in LESSONS if topic in times), key=times.__getitem__)


async def tick(ctx: Context, player_id: int, topic: str) -> None:
    async with ctx.db.write(player_id) as connection:
        if topic not in await _ticks(connection, player_id):
            await ensure_player(connection, player_id)
            row = {"player_id": player_id, "topic": topic, "ticked_at": ctx.now()}
            await connection.execute(insert(lesson_ticks).values(row))


async def _ticks(connection: Queries, player_id: int) -> dict[str, datetime]:
    rows = await connection.execute(select(lesson_ticks).filter_by(player_id=player_id))
    return {row.topic: row.ticked_at for row in rows}


async def _export(connection: Queries, player_id: int) -> dict[str, object]:
    times = await _ticks(connection, player_id)
    return {"lessons": {topic: time.isoformat() for topic, time in sorted(times.items())}}


STORE = Store((lesson_ticks,), _export, person_loses=N_("The quizzes that you got right"))
