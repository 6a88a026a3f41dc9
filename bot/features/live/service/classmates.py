"""Scripted classmates, with which one person can try an event in the demo."""

from datetime import timedelta

from bot.features.live.service import playing, room, rounds
from bot.features.live.service.formats import format_of
from bot.features.live.tables import EventStatus
from bot.services.context import Context

CLASSMATES = 11

# This keeps the event slow enough to watch once the person has been knocked out.
_THINKING_TIME = timedelta(seconds=3)


async def attend(ctx: Context, channel_id: int) -> None:
    """Have them join the channel's lobby, or pick in its round. Call it regularly."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find_open(connection, channel_id)
        if event is None:
            return
        everyone = await room.all_seats(connection, event)
        scripted = [seat for seat in everyone if seat.player_id is None]
        yet_to_pick = [seat for seat in everyone if seat.awaited and seat.pick is None]
        due = [seat for seat in yet_to_pick if seat.player_id is None]
        alone = len(due) == len(yet_to_pick)
        if event.status == EventStatus.LOBBY and not scripted:
            for number in range(1, CLASSMATES + 1):
                await playing.take_seat(ctx, connection, event, None, f"Bot {number}")
        elif event.status == EventStatus.PLAYING and due:
            if alone and ctx.now() < event.timed_from + _THINKING_TIME:
                return
            event_format = format_of(event)
            picks = [
                {"seat": seat.id, "pick": event_format.scripted_pick(view, ctx.random)}
                for seat, view in zip(due, await event_format.views(connection, due), strict=True)
            ]
            await room.change_seats(connection, picks)
            await rounds.close_if_all_picked(ctx, connection, event)
