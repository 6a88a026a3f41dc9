"""What duels hold about a person or a server: exporting it, and erasing it."""

from sqlalchemy import ColumnElement, delete, select, update

from bot.core.opponents.catalog import SIDE_NAMES
from bot.core.rps import MOVE_LETTERS
from bot.core.table_game import game_fields
from bot.core.tree_game import TreeGame
from bot.db.database import Queries
from bot.db.tables.outbox import posts
from bot.features.duels.rules import SIDES, UNDER_WAY, Status, without_typed_words
from bot.features.duels.service import play, remembered
from bot.features.duels.tables import Duel, RatingRow, duels, involving, ratings
from bot.i18n import N_
from bot.services import outbox
from bot.services.context import Context
from bot.services.stores import Store, in_batches, in_short_writes

# This is small, because each rival costs several statements in the ledgers.
_DUELS_A_WRITE = 10


async def export(connection: Queries, player_id: int) -> dict[str, object]:
    """Leaves out who the rivals were, and any pick that is still secret."""
    own = select(duels).where(involving(player_id)).order_by(duels.c.created_at)
    exported = []
    for duel in map(Duel.of, await connection.execute(own)):
        side = int(duel.rival_id == player_id)
        # The export has letters for the default game's moves, and numbers for a stored table's.
        symbols, table = ("12345", _table(duel, player_id)) if duel.game else (MOVE_LETTERS, {})
        moves = ["".join(symbols[move] for move in each.moves) for each in duel.sides]
        exported.append(
            {
                "server": duel.guild_id and str(duel.guild_id),
                "channel": duel.channel_id and str(duel.channel_id),
                "message": duel.message_id and str(duel.message_id),
                "side": SIDES[side],
                "name": duel.sides[side].name,
                "status": _status(duel, side),
                "first_to": duel.wins or None,
                "moves": moves[side],
                "other_moves": moves[1 - side],
                "won": None if duel.winner is None else duel.winner == side,
                "rated": duel.rated,
                "created_at": duel.created_at,
                "ended_at": duel.ended_at,
            }
            | table
        )
    rated = await connection.execute(select(ratings).filter_by(player_id=player_id))
    return {
        "duels": exported,
        "duel_ratings": [
            {
                "server": str(each.guild_id),
                "name": each.name,
                "mu": each.mu,
                "sigma": each.sigma,
                "rating": each.rating,
                "rivals_met": each.rivals_met,
            }
            for each in map(RatingRow.of, rated)
        ],
    }


async def before_erase(ctx: Context, player_id: int) -> None:
    over = select(duels.c.id).where(involving(player_id), duels.c.status.not_in(UNDER_WAY))
    async for ids in in_batches(ctx, over, _DUELS_A_WRITE):
        some = duels.c.id.in_(ids)
        async with ctx.db.write(player_id) as connection:
            await _lock_rows(connection, some)
            await _anonymise(ctx, connection, player_id, some & involving(player_id))
    await play.leave_all(ctx, player_id)


async def erase(ctx: Context, connection: Queries, player_id: int) -> None:
    await _lock_rows(connection, involving(player_id))
    # This catches any duel that began after `before_erase` ran.
    await _call_off(ctx, connection, involving(player_id))
    await _anonymise(ctx, connection, player_id, involving(player_id))
    ctx.wake_timers()


async def _call_off(ctx: Context, connection: Queries, which: ColumnElement[bool]) -> None:
    running = select(duels).where(which, duels.c.status.in_(UNDER_WAY))
    for duel in map(Duel.of, await connection.execute(running)):
        status = Status.VOID if duel.status == Status.PLAYING else Status.WITHDRAWN
        await play.end(ctx, connection, duel, status)


async def _lock_rows(connection: Queries, which: ColumnElement[bool]) -> None:
    # Rows are locked in order of id, so that two rivals who delete at once cannot deadlock.
    await connection.execute(select(duels.c.id).where(which).order_by(duels.c.id).with_for_update())


async def _anonymise(
    ctx: Context, connection: Queries, player_id: int, theirs: ColumnElement[bool]
) -> None:
    """Remove the player's id and name from these duels, which stay in their rivals' records."""
    await remembered.keep(ctx, connection, player_id, theirs)
    on_tables = select(duels).where(theirs, duels.c.game.is_not(None))
    for duel in map(Duel.of, await connection.execute(on_tables)):
        bare = without_typed_words(duel.terms.game).dumps()
        await connection.execute(update(duels).filter_by(id=duel.id).values(game=bare))
    for side in SIDES:
        own = update(duels).where(theirs, duels.c[f"{side}_id"] == player_id)
        await connection.execute(own.values({f"{side}_id": None, f"{side}_name": None}))


async def erase_server(ctx: Context, guild_id: int) -> None:
    """Open duels are called off, because their cards are closed and no one could finish them."""
    nowhere = dict.fromkeys(("guild_id", "channel_id", "message_id"))
    async for ids in in_batches(ctx, select(duels.c.id).filter_by(guild_id=guild_id)):
        async with ctx.db.write(*ids) as connection:
            some = duels.c.id.in_(ids)
            await _call_off(ctx, connection, some)
            await _redraw(ctx, connection, some)
            await outbox.close(ctx, connection, guild_id, play.FEATURE, posts.c.subject_id.in_(ids))
            await connection.execute(update(duels).where(some).values(nowhere))
    await in_short_writes(ctx, delete(ratings).filter_by(guild_id=guild_id))


async def _on_hide(ctx: Context, connection: Queries, player_id: int) -> None:
    await _redraw(ctx, connection, involving(player_id) & duels.c.status.in_(UNDER_WAY))


async def _redraw(ctx: Context, connection: Queries, which: ColumnElement[bool]) -> None:
    with_cards = select(duels).where(which, duels.c.message_id.is_not(None))
    for row in (await connection.execute(with_cards)).all():
        card = outbox.Subject(play.FEATURE, row.id)
        await outbox.edit_message(ctx, connection, card, row.channel_id, row.message_id)


def _table(duel: Duel, player_id: int) -> dict[str, object]:
    table = duel.terms_for(player_id).game
    if isinstance(table, TreeGame):
        # The deals of the hands still to come are secret, so only finished hands are given.
        return table.fields(duel.hands)
    return {
        "table": game_fields(table.matrix),
        "table_side": SIDE_NAMES[table.side],
        "rolls": list(duel.rolls or b""),
    }


def _status(duel: Duel, side: int) -> str:
    """The duel's status from this side's point of view."""
    if duel.status == Status.WON and duel.winner != side:
        return "lost"
    if duel.status == Status.FORFEITED and duel.winner == side:
        return "won by forfeit"
    return duel.status


STORE = Store(
    (duels, ratings),
    export,
    erase,
    person_loses=N_("Your duel record and ratings"),
    server_loses=N_("Duel ratings. Open duels and challenges are called off."),
    on_hide=_on_hide,
    before_erase=before_erase,
    erase_server=erase_server,
    played_at=duels.c.created_at,
)
