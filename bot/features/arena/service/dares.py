"""Dares: a bot posted as a puzzle, at which each friend has one try."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import insert, select, update

from bot.core.errors import UserError
from bot.core.opponents.base import Opponent
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.arena.rules import text
from bot.features.arena.rules.dares import cracked, has_habit
from bot.features.arena.rules.designs import THROWS, Design
from bot.features.arena.service import drafts
from bot.features.arena.service.drafts import FEATURE, Member
from bot.features.arena.tables import dares, entries, tries
from bot.i18n import _
from bot.services import ledgers, matches, outbox, solo
from bot.services.context import Context
from bot.services.matches import Match
from bot.services.players import ensure_player

DARE = "dare"
"""The kind of its matches, and the part of its post's subject."""
_REPOST_AFTER = timedelta(hours=1)


class Dare(NamedTuple):
    id: int
    guild_id: int
    author_id: int
    author: str | None
    design: Design


class Try(NamedTuple):
    dare: Dare
    match: Match


class Tally(NamedTuple):
    finished: int
    crackers: list[str | None]


async def would_reveal_entry(ctx: Context, member: Member) -> bool:
    """Whether the draft has the rule of a bot that they have waiting in any league."""
    waiting = select(entries.c.design).filter_by(player_id=member.id, seat=None)
    async with ctx.db.read() as connection:
        design = await drafts.load(connection, member, THROWS.key)
        return any(design.plays_like(text.read(each)) for each in await connection.scalars(waiting))


async def post(ctx: Context, member: Member) -> None:
    async with ctx.db.write(member.id) as connection:
        design = await drafts.load(connection, member, THROWS.key)
        if not has_habit(design):
            raise UserError(_("This bot is too random to crack. Give it a habit under **Build**."))
        same = {"player_id": member.id, "channel_id": member.channel_id}
        lately = dares.c.posted_at > ctx.now() - _REPOST_AFTER
        written = text.write(design)
        if await connection.scalar(
            select(dares.c.id).filter_by(**same, design=written).where(lately)
        ):
            raise UserError(_("You have just posted this bot here. Change it for a new dare."))
        await ensure_player(connection, member.id)
        dare_id = ctx.new_id()
        new = {"guild_id": member.guild_id, "name": member.name, "posted_at": ctx.now()}
        await connection.execute(insert(dares).values(id=dare_id, design=written, **same, **new))
        await outbox.send(ctx, connection, subject(dare_id), member.channel_id)
        await outbox.resume(ctx, connection, member.channel_id, FEATURE)


async def start(ctx: Context, member: Member, dare_id: int) -> Try:
    """Start the member's try, or resume it, or show how it ended."""
    own = {"dare_id": dare_id, "player_id": member.id}
    async with ctx.db.write(member.id) as connection:
        dare = _existing(await _find(connection, dare_id))
        player = await ensure_player(connection, member.id)
        if match_id := await connection.scalar(select(tries.c.match_id).filter_by(**own)):
            row = matches.existing(await matches.find_row(connection, match_id))
            return Try(dare, await solo.resume(connection, player, row))
        if await ledgers.count(connection, ledger_name(dare_id), member.id):
            raise UserError(_("You had your try at this dare before you deleted your data."))
        match = await solo.begin(
            ctx, connection, player, dare.guild_id, DARE, ROCK_PAPER_SCISSORS, _bot(dare), {}
        )
        await connection.execute(insert(tries).values(**own, match_id=match.id, name=member.name))
        return Try(dare, match)


async def act(ctx: Context, player_id: int, match_id: int, number: int, move: int) -> Try:
    async with ctx.db.write(player_id) as connection:
        row = await matches.own_row(connection, player_id, match_id, DARE)
        dare_id = await connection.scalar(select(tries.c.dare_id).filter_by(match_id=match_id))
        dare = _existing(await _find(connection, dare_id or 0))
        match = await matches.act(ctx, connection, row, _bot(dare), number, move)
        if not match.is_open:
            own = update(tries).filter_by(match_id=match_id, cracked=None)
            if (await connection.execute(own.values(cracked=cracked(match.rounds)))).rowcount:
                await outbox.edit(ctx, connection, subject(dare.id))
        return Try(dare, match)


async def standing(ctx: Context, dare_id: int) -> tuple[Dare, Tally] | None:
    """A dare, and how everyone but its author has done."""
    query = select(tries.c.name, tries.c.cracked, players.c.hidden).join_from(tries, players)
    query = query.where(tries.c.dare_id == dare_id, tries.c.cracked.is_not(None))
    async with ctx.db.read() as connection:
        if not (dare := await _find(connection, dare_id)):
            return None
        others = query.where(tries.c.player_id != dare.author_id).order_by(tries.c.name)
        rows = (await connection.execute(others)).all()
    return dare, Tally(len(rows), [None if row.hidden else row.name for row in rows if row.cracked])


async def server_of(ctx: Context, dare_id: int) -> int:
    """The id of the dare's server, or 0 once it is deleted."""
    async with ctx.db.read() as connection:
        return await connection.scalar(select(dares.c.guild_id).filter_by(id=dare_id)) or 0


def subject(dare_id: int) -> outbox.Subject:
    return outbox.Subject(FEATURE, dare_id, DARE)


def ledger_name(dare_id: int) -> str:
    """The ledger of those who tried the dare, and then deleted their data."""
    return f"dare:{dare_id}"


async def _find(connection: Queries, dare_id: int) -> Dare | None:
    query = select(dares, players.c.hidden).join_from(dares, players).where(dares.c.id == dare_id)
    if not (row := (await connection.execute(query)).first()):
        return None
    design = text.read(row.design)
    if row.hidden:
        return Dare(
            row.id, row.guild_id, row.player_id, None, replace(design, name=_("Secret bot"))
        )
    return Dare(row.id, row.guild_id, row.player_id, row.name, design)


def _bot(dare: Dare) -> Opponent:
    """The match stores this name, since a learner's own is part of its design."""
    bot = dare.design.player()
    bot.name = DARE
    return bot


def _existing(dare: Dare | None) -> Dare:
    if dare is None:
        raise UserError(_("This dare has been deleted."))
    return dare
