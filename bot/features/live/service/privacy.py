"""Exports and erases what live events hold about a person or a server."""

from sqlalchemy import delete, select

from bot.db.database import Queries
from bot.db.tables.outbox import failures, posts
from bot.features.live.service import room, rounds
from bot.features.live.service.formats import format_of
from bot.features.live.tables import IS_OPEN, Event, LiveSeat, events, group_rounds, plays, seats
from bot.i18n import N_
from bot.services import outbox
from bot.services.context import Context
from bot.services.stores import Store, make_way


async def export(connection: Queries, player_id: int) -> dict[str, object]:
    joined = []
    own = select(seats).filter_by(player_id=player_id).order_by(seats.c.joined_at)
    for seat in map(LiveSeat.of, (await connection.execute(own)).all()):
        event = await room.by_id(connection, seat.event_id)
        if event is None:
            continue
        played = await format_of(event).export_seat(connection, seat)
        mine = {"name": seat.name, "joined_at": seat.joined_at, "number": seat.number}
        mine |= {"open_pick": seat.pick, "awaited": seat.awaited, "missed_in_a_row": seat.missed}
        mine |= {"last_picked_in_round": seat.picked_in, "card_was_unreachable": seat.unreached}
        joined.append(_about(event) | mine | played)
    hosted = select(events).filter_by(host_id=player_id).order_by(events.c.opened_at)
    return {
        "live_events_joined": joined,
        "live_events_hosted": [_about(Event.of(row)) for row in await connection.execute(hosted)],
    }


async def redraw_cards(ctx: Context, connection: Queries, player_id: int) -> None:
    """Redraw the shared cards that may name them: those of open events, and knockouts' results."""
    joined = select(events).join(seats).where(seats.c.player_id == player_id)
    for row in (await connection.execute(joined.order_by(events.c.id))).all():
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


async def erase(ctx: Context, connection: Queries, player_id: int) -> None:
    """Classes that they hosted stay in the students' records, without the words they typed."""
    hosted = select(events).filter_by(host_id=player_id)
    for row in (await connection.execute(hosted)).all():
        await format_of(Event.of(row)).erase_typed_text(connection)
    await redraw_cards(ctx, connection, player_id)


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
        **format_of(event).export_settings(),
        "server_id": str(event.guild_id),
        "channel_id": str(event.channel_id),
        "opened_at": event.opened_at,
        "status": event.status,
        "round": event.round,
        "players": event.dealt,
        "seconds": event.seconds,
        "fixed_partners": event.fixed_partners,
    }


STORE = Store(
    (events, seats, plays, group_rounds),
    export,
    erase,
    person_loses=N_("Your live events, and your access to the data of classes that you hosted"),
    server_loses=N_("Live events, and every class's data. An open event ends with no results."),
    on_hide=redraw_cards,
    before_erase=leave_all,
    erase_server=erase_server,
    played_at=events.c.opened_at,
)
