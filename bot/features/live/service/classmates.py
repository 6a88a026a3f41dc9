"""Scripted classmates, with which one person can try an event in the demo."""

from datetime import timedelta
from random import Random

from bot.core.games.dilemma import dilemma
from bot.db.database import Queries
from bot.features.live.rules import experiment
from bot.features.live.service import playing, room, rounds, views
from bot.features.live.tables import Event, Seat, Status
from bot.services.context import Context

CLASSMATES = 11

# Slow enough to watch, once the person has been knocked out.
_THINKING_TIME = timedelta(seconds=3)
_KEEPS_A_PICK = {1: 0.7, 0: 0.35, -1: 0.1}
_REPAYS_COOPERATION = 0.85


async def attend(ctx: Context, channel_id: int) -> None:
    """Have them join the channel's lobby, or pick in its round. Call it every so often."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find_open(connection, channel_id)
        if event is None:
            return
        everyone = await room.all_seats(connection, event)
        scripted = [seat for seat in everyone if seat.player_id is None]
        yet_to_pick = [seat for seat in everyone if seat.awaited and seat.pick is None]
        due = [seat for seat in yet_to_pick if seat.player_id is None]
        alone = len(due) == len(yet_to_pick)
        if event.status == Status.LOBBY and not scripted:
            for number in range(1, CLASSMATES + 1):
                await playing.take_seat(ctx, connection, event, None, f"Bot {number}")
        elif event.status == Status.PLAYING and due:
            if alone and ctx.now() < event.timed_from + _THINKING_TIME:
                return
            picks = [
                {"seat": seat.id, "pick": await _pick(connection, event, seat, ctx.random)}
                for seat in due
            ]
            await room.change_seats(connection, picks)
            await rounds.close_if_all_picked(ctx, connection, event)


async def _pick(connection: Queries, event: Event, seat: Seat, random: Random) -> int:
    """Like people, they mostly keep a winning pick, and in a dilemma mostly repay in kind."""
    options = playing.options(event, seat)
    if event.experiment is None:
        return random.choice(options)
    table, last = (
        experiment.loads(event.experiment),
        (await views.own(connection, event, seat)).last,
    )
    if found := dilemma(table.game):
        own, other = found.sides[seat.side], found.sides[1 - seat.side]
        betrayed = last is not None and last.against == other.defect
        return own.defect if betrayed or random.random() > _REPAYS_COOPERATION else own.cooperate
    if last is None or last.pick is None or last.against is None:
        return random.choice(options)
    if random.random() < _KEEPS_A_PICK[table.result(seat.side, last.pick, last.against)]:
        return last.pick
    return random.choice([option for option in options if option != last.pick])
