"""What live events hold about a person or a server: handing it over, and erasing it."""

from dataclasses import replace

from sqlalchemy import delete, select, update

from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame, numbered
from bot.core.games.presets import PRESETS
from bot.core.rps import MOVE_KEYS
from bot.core.table_game import game_fields
from bot.db.database import Queries
from bot.db.tables.outbox import failures, posts
from bot.features.live.rules import bracket, experiment
from bot.features.live.service import room, rounds
from bot.features.live.tables import IS_OPEN, Event, Seat, events, plays, seats
from bot.i18n import N_
from bot.services import outbox
from bot.services.context import Context
from bot.services.stores import Store, make_way


async def export(connection: Queries, player_id: int) -> dict[str, object]:
    joined = []
    own = select(seats).filter_by(player_id=player_id).order_by(seats.c.joined_at)
    for seat in map(Seat.of, (await connection.execute(own)).all()):
        event = Event.of(
            (await connection.execute(select(events).filter_by(id=seat.event_id))).one()
        )
        played = await _rounds(connection, event, seat) if event.experiment else _run(event, seat)
        mine = {"name": seat.name, "joined_at": seat.joined_at, "number": seat.number}
        mine |= {"open_pick": seat.pick, "awaited": seat.awaited, "missed_in_a_row": seat.missed}
        joined.append(_about(event) | mine | played)
    hosted = select(events).filter_by(host_id=player_id).order_by(events.c.opened_at)
    return {
        "live_events_joined": joined,
        "live_events_hosted": [_about(Event.of(row)) for row in await connection.execute(hosted)],
    }


async def redraw_open(ctx: Context, connection: Queries, player_id: int) -> None:
    """Redraw the shared card of each open event that they are in."""
    joined = select(events).join(seats).where(seats.c.player_id == player_id, IS_OPEN)
    for row in (await connection.execute(joined)).all():
        await room.redraw(ctx, connection, Event.of(row))


async def leave_all(ctx: Context, player_id: int) -> None:
    """Give up any seat in an open event, so that its round does not wait for them."""
    query = select(events.c.channel_id).join(seats).where(seats.c.player_id == player_id, IS_OPEN)
    async with ctx.db.read() as connection:
        channel_ids = (await connection.scalars(query)).all()
    for channel_id in channel_ids:
        async with ctx.db.write(channel_id) as writing:
            if event := await room.find_open(writing, channel_id):
                await writing.execute(
                    delete(seats).filter_by(event_id=event.id, player_id=player_id)
                )
                await rounds.close_if_all_picked(ctx, writing, event)


async def erase(_ctx: Context, connection: Queries, player_id: int) -> None:
    """Classes that they hosted stay in the students' records, without the words they typed."""
    hosted = select(events.c.id, events.c.experiment).filter_by(host_id=player_id)
    for event_id, stored in await connection.execute(hosted):
        if stored and (found := experiment.loads(stored)).game not in PRESETS.values():
            game = _numbers_only(found.game)
            bare = replace(found, game=game, drawable=game).dumps()
            await connection.execute(update(events).filter_by(id=event_id).values(experiment=bare))


def _numbers_only(game: MatrixGame) -> MatrixGame:
    rows = numbered(ROW, game.shape[ROW])
    # Whether a class has one side or two depends on whether their options have the same names.
    columns = rows if game.row_names == game.column_names else numbered(COLUMN, game.shape[COLUMN])
    return MatrixGame(game.row_payoffs, game.column_payoffs, rows, columns)


async def erase_server(ctx: Context, guild_id: int) -> None:
    query = select(events.c.id, events.c.channel_id).filter_by(guild_id=guild_id)
    async with ctx.db.read() as connection:
        found = (await connection.execute(query)).all()
    for event_id, channel_id in found:
        async with ctx.db.write(channel_id) as writing:
            await outbox.close(ctx, writing, guild_id, room.FEATURE, posts.c.subject_id == event_id)
            await writing.execute(
                delete(failures).filter_by(channel_id=channel_id, feature=room.FEATURE)
            )
            await writing.execute(delete(events).filter_by(id=event_id))
        await make_way()


def _about(event: Event) -> dict[str, object]:
    return {
        "kind": "class" if event.experiment else "knockout",
        "server_id": str(event.guild_id),
        "channel_id": str(event.channel_id),
        "opened_at": event.opened_at,
        "status": event.status,
        "round": event.round,
        "players": event.dealt,
        "table": game_fields(experiment.loads(event.experiment).game) if event.experiment else None,
        "planned_rounds" if event.experiment else "first_to": event.length,
        "seconds": event.seconds,
        "fixed_partners": event.fixed_partners,
    }


async def _rounds(connection: Queries, event: Event, seat: Seat) -> dict[str, object]:
    game = experiment.loads(event.experiment or "").game
    query = select(plays).filter_by(seat_id=seat.id).order_by(plays.c.round)
    played = [
        {"round": row.round, "pick": None}
        if row.pick is None
        else {
            "round": row.round,
            "pick": game.options(seat.side)[row.pick],
            "against": game.options(1 - seat.side)[row.against],
            "with_bot": row.partner is None,
            "partner": row.partner,
        }
        for row in await connection.execute(query)
    ]
    side = game.sides[seat.side]
    return {
        "game": game.title,
        "side": side,
        "partner": seat.partner,
        "total": seat.total,
        "rounds": played,
    }


def _run(event: Event, seat: Seat) -> dict[str, object]:
    return {
        "matches": [
            {
                "throws": [[MOVE_KEYS[move] for move in pair] for pair in match.throws],
                "ending": match.ending,
                "went_through": match.winner == seat.number,
            }
            for match in bracket.run_of(bracket.from_json(event.record), seat.number or 0)
        ]
    }


STORE = Store(
    (events, seats, plays),
    export,
    erase,
    person_loses=N_("Your live events, and your access to the data of classes that you hosted"),
    server_loses=N_("Live events, and every class's data. An open event ends with no results."),
    on_hide=redraw_open,
    before_erase=leave_all,
    erase_server=erase_server,
    played_at=events.c.opened_at,
)
