"""Live events played to the end by people who tap once, with Discord's latency."""

import math
from itertools import pairwise

import psutil
from sqlalchemy import func, select

from benchmarks import command
from bot.db.migrate import open_database
from bot.features.live.rules import bracket
from bot.features.live.tables import EventStatus, FormatKey, events, plays, seats
from kit.crowd import QUICK, Guest, hold_event, percentile
from kit.standin import LATENCY, StandIn, until

_WITHIN_FIVE_SECONDS = (0.3, 5)
_HEADER = (
    *("Event", "Rounds", "Taps", "Forfeits or missed rounds", "Taps that did not count"),
    *("Answered in: median", "99%", "Last card to ask again", "CPU a pick", "CPU a tap"),
)


async def _measure(folder, entrants, students, rounds, crowd):
    trials = [
        (f"Knockout of {entrants}", entrants, QUICK, "live knockout", {}),
        (f"Class of {students}", students, QUICK, "live class", {"rounds": rounds}),
        (f"Class of {crowd}", crowd, _WITHIN_FIVE_SECONDS, "live class", {"rounds": 3}),
        *(
            (f"`{game}`, {crowd}", crowd, _WITHIN_FIVE_SECONDS, "live class", options)
            for game in ("guess", "first-price")
            for options in [{"rounds": 3, "game": game}]
        ),
    ]
    rows, gaps = [], []
    async with StandIn(latency=LATENCY).running() as discord, discord.bot(folder) as bot:
        await until(lambda: "Connected as" in bot.log)
        process, readings = psutil.Process(bot.process.pid), []

        def note_cpu():
            readings.append(sum(process.cpu_times()[:2]))

        for name, people, reaction, kind, options in trials:
            guests = [Guest(discord.person(), reaction) for _ in range(people)]
            card = await hold_event(discord, guests, kind, on_start=note_cpu, seconds=10, **options)
            note_cpu()
            played, dropped = await _stored(folder)
            taps = [exchange for guest in guests for _, exchange in guest.taps.values()]
            waits = [exchange.answered_after or math.inf for exchange in taps]
            counts = (played, len(taps), dropped, sum(guest.warnings for guest in guests))
            times = (command.milliseconds(percentile(waits, share)) for share in (0.5, 0.99))
            # A number takes two taps: one opens the form, and one sends it.
            cpu, forms = readings[-1] - readings[-2], sum(guest.forms for guest in guests)
            costs = (f"{1000 * cpu / count:.1f} ms" for count in (len(taps), len(taps) + forms))
            rows.append((name, *counts, *times, f"{_slowest_card(guests):.1f} s", *costs))
            gaps += [later - earlier for earlier, later in pairwise(card.written_at)]
        if "Traceback" in bot.log:
            raise RuntimeError(f"The bot was not healthy:\n{bot.log[-5000:]}")
    command.print_table(_HEADER, *rows)
    print(f"A shared card's drawings were at least {min(gaps):.2f} s apart.")


async def _stored(folder):
    """The latest event's rounds, and its forfeited matches or missed picks."""
    db = await open_database(f"sqlite:///{folder / 'rpsbot.db'}")
    async with db.read() as connection:
        latest = select(events).order_by(events.c.opened_at.desc())
        event = (await connection.execute(latest)).first()
        own_seats = select(seats.c.id).filter_by(event_id=event.id)
        missed = select(func.count()).where(plays.c.seat_id.in_(own_seats), plays.c.pick.is_(None))
        dropped = await connection.scalar(missed)
    await db.close()
    if event.status != EventStatus.FINISHED:
        raise RuntimeError(f"The event was {event.status} in round {event.round}")
    if event.format == FormatKey.KNOCKOUT:
        matches = (match for stage in bracket.from_json(event.record) for match in stage)
        dropped = sum(match.ending is bracket.Ending.FORFEIT for match in matches)
    return event.round, dropped


def _slowest_card(guests):
    """The longest time from a round's last tap until a card asked for the next pick."""
    last_tap = {}
    for guest in guests:
        for number, (at, _) in guest.taps.items():
            last_tap[number] = max(at, last_tap.get(number, at))
    asked = (each for guest in guests for each in guest.asked_at.items())
    return max((at - last_tap[n - 1] for n, at in asked if n - 1 in last_tap), default=math.nan)


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        entrants=(64, "quick people in the knockout"),
        students=(60, "quick people in the class"),
        rounds=(10, "rounds in that class"),
        crowd=(300, "people in a large class, who tap within five seconds"),
    )
