"""Posts about one finished entry, and the facts that the results tell about a week."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, select, update

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.db.tables.outbox import posts
from bot.db.tables.play import players
from bot.features.tournaments.service import channels
from bot.features.tournaments.service.channels import FEATURE, PostKind
from bot.features.tournaments.tables import FINISHED, Tournament, entries, tournaments
from bot.i18n import _
from bot.services import outbox
from bot.services.context import Context
from bot.services.due import soonest
from bot.services.players import avatar_url

ENTRY_POSTS = (PostKind.LEADER, PostKind.SHARED)
_BETWEEN_LEADERS = timedelta(days=1)
_MOST_UPCOMING = 20
_COUNTS = FINISHED & ~entries.c.removed


class Finish(NamedTuple):
    """A finished entry as the channel may see it. A hidden player has no name or avatar."""

    name: str | None
    avatar_url: str | None
    stage_scores: list[int]


class Toughest(NamedTuple):
    """The opponent that most finishers failed to beat."""

    opponent: str
    fooled: int
    finishers: int


async def note_finish(
    ctx: Context, connection: Queries, tournament: Tournament, match_id: int
) -> None:
    """If this entry has taken the lead, announce it a day after the last leader at the soonest."""
    if await _leader(connection, tournament) == match_id:
        channel = await channels.find_channel(connection, tournament.channel_id)
        last = channel.leader_posted_at if channel else None
        due_at = last + _BETWEEN_LEADERS if last else ctx.now()
        own = update(tournaments).filter_by(id=tournament.id)
        await connection.execute(own.values(leader_due_at=due_at))
        ctx.wake_timers()


async def leaders_due(ctx: Context) -> list[tuple[int, datetime]]:
    """Channels, each with the time at which to announce its new leader."""
    due_at = tournaments.c.leader_due_at
    query = select(tournaments.c.channel_id, due_at).where(due_at.is_not(None))
    return await soonest(ctx, query, _MOST_UPCOMING)


async def announce_leader(ctx: Context, channel_id: int) -> None:
    """Announce whoever leads by now, unless the channel has heard of them already."""
    async with ctx.db.write(channel_id) as connection:
        due = update(tournaments).filter_by(channel_id=channel_id).values(leader_due_at=None)
        due = due.where(tournaments.c.leader_due_at <= ctx.now()).returning(tournaments)
        for tournament in map(Tournament.of, (await connection.execute(due)).all()):
            if not (tournament.is_open and (match_id := await _leader(connection, tournament))):
                continue
            part = _part(PostKind.LEADER, match_id)
            told = select(posts.c.id).filter_by(
                feature=FEATURE, subject_id=tournament.id, part=part
            )
            if not await connection.scalar(told):
                await channels.change_channel(connection, channel_id, leader_posted_at=ctx.now())
                await channels.post(ctx, connection, tournament, part)


async def share(ctx: Context, player_id: int, guild_id: int, tournament_id: int) -> None:
    """Post the player's finished entry in its channel, unless it is there already."""
    own = select(entries.c.match_id).filter_by(tournament_id=tournament_id, player_id=player_id)
    async with ctx.db.read() as connection:
        tournament = await channels.find(connection, guild_id, tournament_id)
        match_id = await connection.scalar(own.where(_COUNTS))
    if match_id is None:
        raise UserError(_("You have no finished entry in that tournament."))
    part = _part(PostKind.SHARED, match_id)
    if await outbox.known_messages(ctx, outbox.Subject(FEATURE, tournament_id, part)):
        raise UserError(_("You have already shared this score."))
    async with ctx.db.write(tournament.channel_id) as connection:
        await channels.post(ctx, connection, tournament, part)


async def finish_in(ctx: Context, post: outbox.Post) -> Finish | None:
    """The entry that a post is about, or None if it has been removed or deleted."""
    match_id = int(post.subject.part.partition("-")[2])
    query = select(entries, players.c.hidden, players.c.avatar).join(players)
    async with ctx.db.read() as connection:
        found = await connection.execute(query.where(entries.c.match_id == match_id, _COUNTS))
        row = found.first()
    if row is None:
        return None
    return Finish(None if row.hidden else row.name, avatar_url(row), row.stage_scores)


async def redraw_posts(ctx: Context, connection: Queries, player_id: int) -> None:
    """Redraw any posts about the player's finished entries."""
    own = select(entries.c.tournament_id, entries.c.match_id).filter_by(player_id=player_id)
    own = own.where(FINISHED).order_by(entries.c.tournament_id)
    for tournament_id, match_id in (await connection.execute(own)).all():
        for kind in ENTRY_POSTS:
            subject = outbox.Subject(FEATURE, tournament_id, _part(kind, match_id))
            await outbox.edit(ctx, connection, subject)


async def toughest(ctx: Context, tournament: Tournament) -> Toughest | None:
    """None unless one opponent fooled more finishers than any other did."""
    stages = range(len(tournament.stages))
    unbeaten = (func.count().filter(entries.c.stage_scores[n].as_integer() <= 0) for n in stages)
    query = select(func.count(), *unbeaten).where(entries.c.tournament_id == tournament.id, _COUNTS)
    async with ctx.db.read() as connection:
        finishers, *fooled = (await connection.execute(query)).one()
    most = max(fooled)
    if finishers < 2 or fooled.count(most) > 1:
        return None
    return Toughest(tournament.stages[fooled.index(most)], most, finishers)


async def _leader(connection: Queries, tournament: Tournament) -> int | None:
    """The last stage's id of the best finished entry. None for a tie, or a lone finisher."""
    best = select(entries.c.match_id, entries.c.score).filter_by(tournament_id=tournament.id)
    best = best.where(_COUNTS).order_by(entries.c.score.desc()).limit(2)
    top = (await connection.execute(best)).all()
    return top[0].match_id if len(top) == 2 and top[0].score > top[1].score else None


def _part(kind: PostKind, match_id: int) -> str:
    """An entry's post is keyed by its last stage's id, so that the outbox holds no user id."""
    return f"{kind}-{match_id}"
