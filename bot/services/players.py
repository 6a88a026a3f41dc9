"""The player's row, which is the parent of everything stored about a person."""

from typing import Any

from sqlalchemy import Row, insert, select, update

from bot.db.database import Queries
from bot.db.tables.play import PlayerRow, players


async def ensure_player(connection: Queries, player_id: int) -> PlayerRow:
    """The player's row, created if it is missing. Call it in a write that has locked the player."""
    found = await connection.execute(select(players).where(players.c.id == player_id))
    if row := found.first():
        return PlayerRow.of(row)
    made = await connection.execute(insert(players).values(id=player_id).returning(players))
    return PlayerRow.of(made.one())


async def note_avatar(connection: Queries, player_id: int, avatar: str | None) -> None:
    """Store the hash of the player's avatar. Call it in a write that has locked the player."""
    await connection.execute(update(players).filter_by(id=player_id).values(avatar=avatar))


def avatar_url(row: Row[*tuple[Any, ...]]) -> str | None:
    """The avatar of a row with `player_id`, `hidden` and `avatar`. A hidden player has none."""
    if row.hidden or not row.avatar:
        return None
    return f"https://cdn.discordapp.com/avatars/{row.player_id}/{row.avatar}.png?size=256"
