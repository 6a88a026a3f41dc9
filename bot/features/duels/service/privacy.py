"""What duels hold about a person: exporting it, and erasing it."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.rules import MOVE_LETTERS
from bot.features.duels.service import remembered
from bot.features.duels.service.play import end
from bot.features.duels.service.state import SIDES, UNDER_WAY, Status, involving, to_duel
from bot.features.duels.tables import duels, ratings
from bot.services.context import Context
from bot.services.players import AnyRow


async def export(connection: AsyncConnection, player_id: int) -> dict[str, object]:
    """Leaves out who the rivals were, and any throw that is still secret."""
    own = select(duels).where(involving(player_id)).order_by(duels.c.created_at)
    exported = []
    for row in await connection.execute(own):
        side = int(row.rival_id == player_id)
        moves = ["".join(MOVE_LETTERS[move] for move in each.moves) for each in to_duel(row).sides]
        exported.append(
            {
                "server": row.guild_id and str(row.guild_id),
                "side": SIDES[side],
                "name": (row.challenger_name, row.rival_name)[side],
                "status": _status(row, side),
                "first_to": row.wins,
                "moves": moves[side],
                "other_moves": moves[1 - side],
                "won": None if row.winner is None else row.winner == side,
                "rated": row.rated,
                "created_at": row.created_at,
                "ended_at": row.ended_at,
            }
        )
    rated = await connection.execute(select(ratings).filter_by(player_id=player_id))
    return {
        "duels": exported,
        "duel_ratings": [
            {
                "server": str(row.guild_id),
                "name": row.name,
                "mu": row.mu,
                "sigma": row.sigma,
                "rating": row.rating,
                "rivals_met": row.rivals_met,
            }
            for row in rated
        ],
    }


async def erase(ctx: Context, connection: AsyncConnection, player_id: int) -> None:
    """Blank the player's side of each duel, which stays as the other player's record."""
    # In one order, or two rivals who delete at once can deadlock.
    own_ids = select(duels.c.id).where(involving(player_id)).order_by(duels.c.id)
    await connection.execute(own_ids.with_for_update())
    # Only what began in the instant since `play.leave_all`.
    running = select(duels).where(involving(player_id), duels.c.status.in_(UNDER_WAY))
    for row in (await connection.execute(running)).all():
        status = Status.VOID if row.status == Status.PLAYING else Status.WITHDRAWN
        await end(ctx, connection, row, status)
    await remembered.keep(ctx, connection, player_id)
    for side in SIDES:
        own = update(duels).where(duels.c[f"{side}_id"] == player_id)
        await connection.execute(own.values({f"{side}_id": None, f"{side}_name": None}))


def _status(row: AnyRow, side: int) -> str:
    """As it was for this side."""
    if row.status == Status.WON and row.winner != side:
        return "lost"
    if row.status == Status.FORFEITED and row.winner == side:
        return "won by forfeit"
    return str(row.status)
