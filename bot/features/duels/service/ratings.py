"""Each server's duel ratings, and players' records."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.seasons import Season
from bot.db.tables.play import players
from bot.features.duels.rules import (
    FEWEST_RATED_WINS,
    RATED_DUELS_A_PAIR,
    RIVALS_TO_BE_RANKED,
    Skill,
    after_duel,
)
from bot.features.duels.service import remembered
from bot.features.duels.service.state import Duel, involving, to_duel, won_by
from bot.features.duels.tables import duels, ratings
from bot.services.boards import Board, read_board
from bot.services.context import Context
from bot.services.players import AnyRow


@dataclass(frozen=True)
class Rating:
    value: int
    provisional: bool

    def __str__(self) -> str:
        return f"{self.value}" + " (provisional)" * self.provisional


@dataclass(frozen=True)
class Record:
    wins: int
    losses: int
    rating: Rating | None


@dataclass(frozen=True)
class Aftermath:
    """What a duel's last card says of each side. A hidden player's figures are left out."""

    hidden: tuple[bool, ...]
    ratings: tuple[Rating | None, ...]
    head_to_head: tuple[int, int] | None


async def rate(connection: AsyncConnection, row: AnyRow, winner: int, now: datetime) -> bool:
    """Move both ratings if this duel counts, and say whether it did. Both players are locked."""
    if row.guild_id is None or row.wins < FEWEST_RATED_WINS or not to_duel(row).results:
        return False
    sides = [(row.challenger_id, row.challenger_name), (row.rival_id, row.rival_name)]
    earlier = select(duels.c.ended_at).filter_by(guild_id=row.guild_id, rated=True)
    earlier = earlier.where(involving(row.challenger_id), involving(row.rival_id))
    times = (await connection.scalars(earlier)).all()
    this_season = sum(Season.of(time) == Season.of(now) for time in times)
    if this_season + await remembered.rated_duels(connection, row, now) >= RATED_DUELS_A_PAIR:
        return False

    sides = [sides[winner], sides[1 - winner]]
    stored = [await _rating_row(connection, row.guild_id, player_id) for player_id, _ in sides]
    before = [Skill(old.mu, old.sigma) if old else Skill() for old in stored]
    for (player_id, name), old, skill in zip(sides, stored, after_duel(*before), strict=True):
        key = {"guild_id": row.guild_id, "player_id": player_id}
        other_id = row.rival_id if player_id == row.challenger_id else row.challenger_id
        known = times or await remembered.has_met(
            connection, row.guild_id, player_id, other_id, now
        )
        met = old.rivals_met + (not known) if old else 1
        statement = update(ratings).filter_by(**key) if old else insert(ratings).values(key)
        values = {"name": name, "rivals_met": met, "rating": skill.rating, **skill._asdict()}
        await connection.execute(statement.values(values))
    return True


async def record(ctx: Context, player_id: int, guild_id: int | None, *, here_only: bool) -> Record:
    """A player's duels, everywhere or in this server only, and their rating here."""
    where = [involving(player_id), *([duels.c.guild_id == guild_id] if here_only else [])]
    async with ctx.db.read() as connection:
        wins, losses = await _wins_and_losses(connection, player_id, *where)
        return Record(wins, losses, await _rating(connection, guild_id, player_id))


async def board(ctx: Context, guild_id: int | None, viewer_id: int, page: int) -> Board:
    """Provisional players rank below the rest. A line's `played` is the people they have met."""
    order = (ratings.c.rivals_met < RIVALS_TO_BE_RANKED, ratings.c.rating.desc())
    ranking = select(
        ratings.c.player_id,
        ratings.c.name,
        func.rank().over(order_by=order).label("place"),
        ratings.c.rating.label("score"),
        ratings.c.rivals_met.label("played"),
    ).where(ratings.c.guild_id == guild_id)
    async with ctx.db.read() as connection:
        return await read_board(connection, ranking, page, viewer_id)


async def aftermath(ctx: Context, duel: Duel) -> Aftermath:
    first, second = ids = [side.player_id for side in duel.sides]
    async with ctx.db.read() as connection:
        hiding = select(players.c.id).where(players.c.id.in_(ids), players.c.hidden)
        hidden_ids = set(await connection.scalars(hiding))
        shown = [None if each in hidden_ids else each for each in ids]
        head_to_head = None
        if first and second and not hidden_ids:
            # This server's only, since the card is public.
            pair = involving(first), involving(second), duels.c.guild_id == duel.guild_id
            head_to_head = await _wins_and_losses(connection, first, *pair)
        return Aftermath(
            tuple(each in hidden_ids for each in ids),
            tuple([await _rating(connection, duel.guild_id, each) for each in shown]),
            head_to_head,
        )


async def _wins_and_losses(
    connection: AsyncConnection, player_id: int, *where: ColumnElement[bool]
) -> tuple[int, int]:
    counts = select(func.count(duels.c.winner), func.count().filter(won_by(player_id)))
    decided, wins = (await connection.execute(counts.where(*where))).one()
    return wins, decided - wins


async def _rating(
    connection: AsyncConnection, guild_id: int | None, player_id: int | None
) -> Rating | None:
    row = await _rating_row(connection, guild_id, player_id)
    return Rating(row.rating, row.rivals_met < RIVALS_TO_BE_RANKED) if row else None


async def _rating_row(
    connection: AsyncConnection, guild_id: int | None, player_id: int | None
) -> AnyRow | None:
    query = select(ratings).filter_by(guild_id=guild_id, player_id=player_id)
    return (await connection.execute(query)).first()
