"""A channel's league for one game: entering it, playing it when it is due, and reading it."""

from collections.abc import AsyncIterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, func, insert, select, update

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.arena.rules import league, text
from bot.features.arena.rules.designs import Design
from bot.features.arena.rules.house import HOUSE
from bot.features.arena.service import drafts
from bot.features.arena.service.drafts import FEATURE, Member
from bot.features.arena.tables import entries, leagues
from bot.features.tournaments.tables import tournaments
from bot.i18n import _
from bot.services import outbox
from bot.services.context import Context
from bot.services.due import soonest
from bot.services.players import avatar_url, ensure_player, note_avatar
from bot.services.worker import Worker

PART = "league"
_WEEK = timedelta(days=7)
_MOST_UPCOMING = 5
_TEST_SEED, _TEST_GAMES = 1, 10
# This is looked up each time, since an admin can start, move or close a week at any moment.
_WEEK_CLOSES = (
    select(func.min(tournaments.c.closes_at))
    .where(tournaments.c.channel_id == leagues.c.channel_id, tournaments.c.week.is_not(None))
    .where(tournaments.c.closes_at > leagues.c.opened_at)
    .scalar_subquery()
)
_DUE = func.coalesce(leagues.c.closed_at, _WEEK_CLOSES, leagues.c.due_at).label("due")
_WAITING = select(leagues.c.id, _DUE).filter_by(played_at=None)
_ENTERED = exists().where(entries.c.league_id == leagues.c.id)
_ENTRANTS = select(entries, players.c.hidden, players.c.avatar).join_from(entries, players)


class Lobby(NamedTuple):
    """A league that takes entries. It holds no design but the viewer's own."""

    id: int
    due_at: datetime
    names: dict[int, str | None]
    """Who has entered, by their entry's id. Someone who is hidden has no name."""
    own: Design | None


class Competitor(NamedTuple):
    name: str
    design: Design | None = None
    """None once its entry has been deleted or removed."""
    entry_id: int = 0
    """0 for a house bot."""
    owner: str | None = None
    avatar_url: str | None = None


@dataclass(frozen=True)
class Played:
    """A league's outcome, in the reader's language. A test is a league whose `id` is 0."""

    id: int
    guild_id: int
    game: str
    seed: int
    bots: list[Competitor]
    results: league.Results

    def replay(self, a: int, b: int) -> list[league.Pair]:
        """The first game between two seats."""
        first, second = self.bots[a].design, self.bots[b].design
        if not (first and second):
            raise UserError(_("That bot has been removed."))
        return league.moves(first, second, (a, b), self.seed)


async def test(ctx: Context, member: Member, game: str) -> Played:
    """The draft, in seat 0, in a league with the house bots alone."""
    design = await drafts.current(ctx, member, game)
    designs = (design, *HOUSE[game])
    play = partial(league.play, place_all=True)
    results = await ctx.worker.run(member.id, play, designs, _TEST_SEED, _TEST_GAMES)
    return Played(0, 0, game, _TEST_SEED, [Competitor(design.name, design), *_house(game)], results)


async def lobby(ctx: Context, member: Member, game: str) -> Lobby | None:
    query = _WAITING.filter_by(channel_id=member.channel_id, game=game, closed_at=None)
    async with ctx.db.read() as connection:
        if not (found := (await connection.execute(query)).first()):
            return None
        entered = _ENTRANTS.where(entries.c.league_id == found.id).order_by(entries.c.name)
        rows = (await connection.execute(entered)).all()
    own = next((text.read(row.design) for row in rows if row.player_id == member.id), None)
    return Lobby(
        found.id, found.due, {row.id: None if row.hidden else row.name for row in rows}, own
    )


async def latest(ctx: Context, member: Member, game: str) -> int | None:
    """The id of the last league that was played here."""
    query = select(leagues.c.id).filter_by(channel_id=member.channel_id, game=game)
    query = query.where(leagues.c.played_at.is_not(None)).order_by(leagues.c.played_at.desc())
    async with ctx.db.read() as connection:
        found: int | None = await connection.scalar(query.limit(1))
    return found


async def enter(ctx: Context, member: Member, game: str) -> None:
    """Enter a copy of the draft, in place of any earlier entry. The first opens the league."""
    here = {"channel_id": member.channel_id, "game": game}
    async with ctx.db.write(member.id) as connection:
        await ctx.db.lock(connection, member.channel_id)
        # If everyone has withdrawn, the week starts again.
        await connection.execute(delete(leagues).filter_by(**here, closed_at=None).where(~_ENTERED))
        league_id = await connection.scalar(select(leagues.c.id).filter_by(**here, closed_at=None))
        if league_id is None:
            league_id, now = ctx.new_id(), ctx.now()
            new = {"id": league_id, "guild_id": member.guild_id, "seed": ctx.random.getrandbits(30)}
            times = {"opened_at": now, "due_at": now + _WEEK}
            await connection.execute(insert(leagues).values(**here, **new, **times))
        own = {"league_id": league_id, "player_id": member.id}
        await connection.execute(delete(entries).filter_by(**own))
        others = select(func.count()).where(entries.c.league_id == league_id)
        if (await connection.scalar(others) or 0) >= league.MOST_ENTRIES:
            full = _(
                "This league is full, with {most} bots. Enter in another channel, or next time.",
                most=league.MOST_ENTRIES,
            )
            raise UserError(full)
        await ensure_player(connection, member.id)
        await note_avatar(connection, member.id, member.avatar)
        design = text.write(await drafts.load(connection, member, game))
        entry = {"id": ctx.new_id(), "name": member.name, "design": design}
        await connection.execute(insert(entries).values(**own, **entry))


async def withdraw(ctx: Context, member: Member, game: str) -> None:
    here = select(leagues.c.id).filter_by(channel_id=member.channel_id, game=game, closed_at=None)
    own = delete(entries).filter_by(player_id=member.id).where(entries.c.league_id.in_(here))
    async with ctx.db.write(member.channel_id) as connection:
        await connection.execute(own)


async def remove(ctx: Context, guild_id: int, entry_id: int) -> None:
    """Delete an entry for an admin. In a played league, its scores stay under no name."""
    ours = entries.c.league_id.in_(select(leagues.c.id).filter_by(guild_id=guild_id))
    entry = delete(entries).filter_by(id=entry_id).where(ours)
    async with ctx.db.write() as connection:
        if league_id := await connection.scalar(entry.returning(entries.c.league_id)):
            await outbox.edit(ctx, connection, subject(league_id))


async def run_now(ctx: Context, member: Member, league_id: int) -> None:
    async with ctx.db.write(member.channel_id) as connection:
        if not await connection.scalar(_WAITING.filter_by(id=league_id).where(_ENTERED)):
            raise UserError(_("That league has been played, or has no entries left."))
        await _close(ctx, connection, league_id, member.channel_id)
        ctx.wake_timers()


async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
    return await soonest(ctx, _WAITING, _MOST_UPCOMING)


async def play_if_due(ctx: Context, league_id: int) -> None:
    """Close the league, play it, and queue its post. After a kill, it replays from its seed."""
    due = select(leagues).filter_by(id=league_id, played_at=None).where(ctx.now() >= _DUE)
    async with ctx.db.read() as connection:
        if not (row := (await connection.execute(due)).first()):
            return
    async with ctx.db.write(row.channel_id) as connection:
        await _close(ctx, connection, league_id, row.channel_id)
        own = select(entries).filter_by(league_id=league_id).order_by(entries.c.id)
        if not (entered := (await connection.execute(own)).all()):
            await connection.execute(delete(leagues).filter_by(id=league_id))
            return
    designs = [*(text.read(entry.design) for entry in entered), *HOUSE[row.game]]
    results = await play_in_pieces(ctx.worker, league_id, designs, row.seed)
    unplayed = update(leagues).filter_by(id=league_id, played_at=None)
    played = unplayed.values(played_at=ctx.now(), results=asdict(results))
    seats = [{"entry": entry.id, "seat": seat} for seat, entry in enumerate(entered)]
    # The players are locked since deleting one's data changes their entry, and then the post.
    async with ctx.db.write(*(entry.player_id for entry in entered)) as connection:
        await ctx.db.lock(connection, row.channel_id)
        if (await connection.execute(played)).rowcount:
            await connection.execute(update(entries).filter_by(id=bindparam("entry")), seats)
            await outbox.send(ctx, connection, subject(league_id), row.channel_id)
            await outbox.resume(ctx, connection, row.channel_id, FEATURE)


async def server_of(ctx: Context, league_id: int) -> int:
    """The id of the league's server, or 0 once it is deleted."""
    async with ctx.db.read() as connection:
        return await connection.scalar(select(leagues.c.guild_id).filter_by(id=league_id)) or 0


async def played(ctx: Context, guild_id: int, league_id: int) -> Played | None:
    query = select(leagues).filter_by(id=league_id, guild_id=guild_id)
    async with ctx.db.read() as connection:
        row = (await connection.execute(query)).first()
        if not (row and row.results):
            return None
        entered = (await connection.execute(_ENTRANTS.where(entries.c.league_id == row.id))).all()
    results, house = league.Results(**row.results), _house(row.game)
    bots = [Competitor(_("Removed bot"))] * (len(results.means) - len(house))
    for entry in entered:
        design = text.read(entry.design)
        if entry.hidden:
            # A bot's name often gives its owner away.
            design = replace(design, name=_("Bot {number}", number=entry.seat + 1))
        owner = None if entry.hidden else entry.name
        bots[entry.seat] = Competitor(design.name, design, entry.id, owner, avatar_url(entry))
    return Played(row.id, guild_id, row.game, row.seed, bots + house, results)


def subject(league_id: int) -> outbox.Subject:
    return outbox.Subject(FEATURE, league_id, PART)


def _house(game: str) -> list[Competitor]:
    return [Competitor(_(each.name), replace(each, name=_(each.name))) for each in HOUSE[game]]


async def _close(ctx: Context, connection: Queries, league_id: int, channel_id: int) -> None:
    still_open = update(leagues).filter_by(id=league_id, channel_id=channel_id, closed_at=None)
    await connection.execute(still_open.values(closed_at=ctx.now()))


async def play_in_pieces(
    worker: Worker, league_id: int, designs: list[Design], seed: int
) -> league.Results:
    """Play in the second process, in short pieces, so that no one's command waits for it."""
    games = league.games_for(len(designs))

    async def pieces() -> AsyncIterator[list[league.Pair]]:
        for piece in league.pieces(len(designs), games):
            yield piece

    start: league.Meetings = {}
    step = partial(league.meet, designs, seed, games)
    meetings = await worker.fold(league_id, step, start, pieces())
    return league.rank(meetings, len(designs), games, league.entries_among(designs))
