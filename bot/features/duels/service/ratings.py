"""Each server's duel ratings, and players' records."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, func, insert, select, update

from bot.core.seasons import Season
from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.duels.rules import FEWEST_RATED_WINS as FEWEST_RATED_WINS
from bot.features.duels.rules import RATED_DUELS_A_PAIR, Skill, after_duel
from bot.features.duels.rules import RIVALS_TO_BE_RANKED as RIVALS_TO_BE_RANKED
from bot.features.duels.service import remembered
from bot.features.duels.tables import Duel, RatingRow, duels, involving, ratings
from bot.services.context import Context
from bot.services.rankings import Board, read_board

_ABOVE_ANY_RATING = 10**6
_EARLIER_LISTED = 3


class Rating(NamedTuple):
    value: int
    provisional: bool


class DuelRecord(NamedTuple):
    wins: int
    losses: int
    rating: Rating | None


class Standings(NamedTuple):
    """Both players' records, for their card. A hidden player's figures are left out."""

    hidden: tuple[bool, ...]
    ratings: tuple[Rating | None, ...]
    head_to_head: tuple[int, int] | None
    earlier: list[Duel]
    """The pair's latest few duels before this one, newest first."""


async def rate(connection: Queries, duel: Duel, winner: int, now: datetime) -> bool:
    """Update both ratings if this duel counts, and return whether it did. Lock both first."""
    guild_id, sides = duel.guild_id, (duel.sides[winner], duel.sides[1 - winner])
    if guild_id is None or duel.wins < FEWEST_RATED_WINS or not duel.hands:
        return False
    pair = [side.player_id for side in sides if side.player_id]
    earlier = select(duels.c.ended_at).filter_by(guild_id=guild_id, rated=True)
    times = (await connection.scalars(earlier.where(*map(involving, pair)))).all()
    played = sum(Season.of(time) == Season.of(now) for time in times)
    if played + await remembered.rated_duels(connection, guild_id, pair, now) >= RATED_DUELS_A_PAIR:
        return False

    stored = [await _rating_row(connection, guild_id, player_id) for player_id in pair]
    skills = after_duel(*(Skill(old.mu, old.sigma) if old else Skill() for old in stored))
    for side, own, other, old, skill in zip(sides, pair, pair[::-1], stored, skills, strict=True):
        key = {"guild_id": guild_id, "player_id": own}
        known = times or await remembered.has_met(connection, guild_id, own, other, now)
        met = old.rivals_met + (not known) if old else 1
        statement = update(ratings).filter_by(**key) if old else insert(ratings).values(key)
        values = {"name": side.name, "rivals_met": met, "rating": skill.rating, **skill._asdict()}
        await connection.execute(statement.values(values))
    return True


async def record(
    ctx: Context, player_id: int, guild_id: int | None, *, here_only: bool
) -> DuelRecord:
    """A player's duels, everywhere or in this server only, and their rating here."""
    where = [involving(player_id), *([duels.c.guild_id == guild_id] if here_only else [])]
    async with ctx.db.read() as connection:
        wins, losses = await _wins_and_losses(connection, player_id, *where)
        return DuelRecord(wins, losses, await _rating(connection, guild_id, player_id))


async def board(ctx: Context, guild_id: int | None, viewer_id: int, page: int) -> Board:
    """Provisional players rank below the rest. A line's `played` is the people they have met."""
    ranked = case((ratings.c.rivals_met >= RIVALS_TO_BE_RANKED, _ABOVE_ANY_RATING), else_=0)
    ranking = select(
        ratings.c.player_id,
        ratings.c.name,
        (ranked + ratings.c.rating).label("merit"),
        ratings.c.rating.label("score"),
        ratings.c.rivals_met.label("played"),
    ).where(ratings.c.guild_id == guild_id)
    return await read_board(ctx, ranking, page, viewer_id)


async def hidden(ctx: Context, duel: Duel) -> tuple[bool, ...]:
    """Whether each side is hidden."""
    ids = [side.player_id for side in duel.sides]
    hiding = select(players.c.id).where(players.c.id.in_(ids), players.c.hidden)
    async with ctx.db.read() as connection:
        hidden_ids = set(await connection.scalars(hiding))
    return tuple(each in hidden_ids for each in ids)


async def standings(ctx: Context, duel: Duel) -> Standings:
    hiding = await hidden(ctx, duel)
    first, second = shown = [
        None if is_hidden else side.player_id
        for side, is_hidden in zip(duel.sides, hiding, strict=True)
    ]
    head_to_head, earlier = None, []
    async with ctx.db.read() as connection:
        if duel.wins and first and second:
            # The card is public, so only this server's duels are counted.
            pair = involving(first), involving(second), duels.c.guild_id == duel.guild_id
            head_to_head = await _wins_and_losses(connection, first, *pair)
            decided = select(duels).where(*pair, duels.c.wins > 0, duels.c.winner.is_not(None))
            before = decided.where(duels.c.ended_at <= duel.created_at, duels.c.id != duel.id)
            latest = before.order_by(duels.c.ended_at.desc()).limit(_EARLIER_LISTED)
            earlier = [*map(Duel.of, await connection.execute(latest))]
        rated = tuple([await _rating(connection, duel.guild_id, each) for each in shown])
    return Standings(hiding, rated, head_to_head, earlier)


async def _wins_and_losses(
    connection: Queries, player_id: int, *where: ColumnElement[bool]
) -> tuple[int, int]:
    winner_id = case({0: duels.c.challenger_id, 1: duels.c.rival_id}, value=duels.c.winner)
    counts = select(func.count(duels.c.winner), func.count().filter(winner_id == player_id))
    decided, wins = (await connection.execute(counts.where(*where, duels.c.wins > 0))).one()
    return wins, decided - wins


async def _rating(
    connection: Queries, guild_id: int | None, player_id: int | None
) -> Rating | None:
    row = await _rating_row(connection, guild_id, player_id)
    return Rating(row.rating, row.rivals_met < RIVALS_TO_BE_RANKED) if row else None


async def _rating_row(
    connection: Queries, guild_id: int | None, player_id: int | None
) -> RatingRow | None:
    query = select(ratings).filter_by(guild_id=guild_id, player_id=player_id)
    return next(map(RatingRow.of, await connection.execute(query)), None)
