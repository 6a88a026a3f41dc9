"""The player's row, which is the parent of everything stored about a person."""

from sqlalchemy import insert, select

from bot.db.database import Queries
from bot.db.tables.play import PlayerRow, players


async def ensure_player(connection: Queries, player_id: int) -> PlayerRow:
    """The player's row, created if it is missing. Call it in a write that has locked the player."""
    found = await connection.execute(select(players).where(players.c.id == player_id))
    if row := found.first():
        return PlayerRow.of(row)
    made = await connection.execute(insert(players).values(id=player_id).returning(players))
    return PlayerRow.of(made.one())
