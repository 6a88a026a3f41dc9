"""The one bot that a person is working on for each game."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.core.invisible import without_invisible
from bot.db.database import Queries
from bot.features.arena.rules import text
from bot.features.arena.rules.designs import LONGEST_NAME, Design
from bot.features.arena.rules.house import TEMPLATES
from bot.features.arena.tables import drafts
from bot.i18n import _
from bot.services.context import Context
from bot.services.players import ensure_player

FEATURE = "arena"


class Member(NamedTuple):
    """Someone, and where they are. `guild_id` is 0 outside a server."""

    id: int
    name: str
    avatar: str | None
    guild_id: int
    channel_id: int


async def current(ctx: Context, member: Member, game: str) -> Design:
    async with ctx.db.read() as connection:
        return await load(connection, member, game)


async def load(connection: Queries, member: Member, game: str) -> Design:
    """Their draft or, until they change anything, the first template under a name of their own."""
    own = select(drafts.c.design).filter_by(player_id=member.id, game=game)
    if stored := await connection.scalar(own):
        return text.read(stored)
    name = _("{name}'s bot", name=without_invisible(member.name)[:14])
    return replace(TEMPLATES[game][0], name=text.clean_name(name[:LONGEST_NAME]))


async def change(
    ctx: Context, member: Member, game: str, edit: Callable[[Design], Design]
) -> Design:
    own = {"player_id": member.id, "game": game}
    async with ctx.db.write(member.id) as connection:
        design = edit(await load(connection, member, game))
        await ensure_player(connection, member.id)
        await connection.execute(delete(drafts).filter_by(**own))
        await connection.execute(insert(drafts).values(**own, design=text.write(design)))
    return design
