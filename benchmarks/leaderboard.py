"""Every board that `/leaderboard` reaches, in a server with a large season, beside a game."""

import asyncio
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median

from sqlalchemy import delete, insert, update

from benchmarks import command, postgres, rig
from bot.core.gauntlet import ALL_ROUNDS
from bot.core.seasons import Season
from bot.db.migrate import open_database
from bot.db.tables.outbox import posts
from bot.db.tables.play import players
from bot.features.duels.tables import ratings
from bot.features.leaderboard.cards import DUEL_PAGE, SEASON_PAGE
from bot.features.tournaments.cards.boards import STANDINGS_PAGE
from bot.features.tournaments.service import admin
from bot.features.tournaments.tables import entries, tournaments
from bot.services.context import Context
from bot.services.rankings import PAGE_LINES
from kit import crowd
from kit import standin_payloads as payloads
from kit.standin import StandIn, until

_FIRST_ENTRANT = 10**6
_REPEATS = 5
_FAR_OFF = dict.fromkeys(("closes_at", "due_at"), datetime.now(UTC) + timedelta(days=7))


async def _measure(folder, entrants, weeks, at_once, database):
    with ExitStack() as stack:
        address = f"sqlite:///{folder / 'rpsbot.db'}"
        if database != "sqlite":
            address = stack.enter_context(postgres.running(folder))
        async with StandIn().running() as discord:
            boards, close = await _fill(address, discord.guild_ids[0], entrants, weeks)
            async with discord.bot(folder, DATABASE_URL=address) as bot:
                await until(lambda: "Connected as" in bot.log)
                people = [discord.person(0, _FIRST_ENTRANT + n) for n in range(at_once)]
                meters = rig.Rig(discord, bot)
                card = await people[0].run("leaderboard")
                rows = [
                    (name, *await _time(meters, people, card, custom_id))
                    for name, custom_id in {"`/leaderboard`": None, **boards}.items()
                ]
    if "Traceback" in bot.log:
        raise RuntimeError(f"The bot was not healthy:\n{bot.log[-5000:]}")
    header = ("Alone", "The bot's CPU", f"Slowest of {at_once}", "Failed", "Slowest throw beside")
    command.print_table((f"{weeks} weeks of {entrants:,}, {database}", *header), *rows)
    print(f"The slowest close of a week took {command.milliseconds(close)}.")


async def _time(bot, people, card, custom_id):
    async def ask(person):
        if custom_id:
            data = {"custom_id": custom_id, "component_type": 2, "id": 1}
            exchange = await person._start(payloads.CLICK, data, card)
        else:
            exchange = await person.start_run("leaderboard")
        shown = await exchange.answer(120)
        return exchange.answered_after, "entrant" not in shown.text

    cpu = bot.cpu_seconds()
    alone = [await ask(people[number % len(people)]) for number in range(_REPEATS)]
    cpu = (bot.cpu_seconds() - cpu) / _REPEATS

    player, throws = bot.player(1, "nash"), crowd.Waits()
    await (await player.step()).answer()
    rush = asyncio.gather(*map(ask, people))
    while not rush.done():
        await throws.time(await player.step())
    together = await rush
    return (
        command.milliseconds(median(wait for wait, _ in alone)),
        command.milliseconds(cpu),
        command.milliseconds(max(wait for wait, _ in together)),
        sum(failed for _, failed in alone + together),
        command.milliseconds(max(throws.served + throws.refused)),
    )


async def _fill(address, guild_id, entrants, weeks):
    """Everyone finishes every week, and has a duel rating. The bot's own code closes each week.

    Gives the ids of the buttons to press, and the seconds that the slowest close took.
    """
    db, random = await open_database(address), Random(1)
    season = Season.of(datetime.now(UTC))
    now = datetime.combine(season.first_day, datetime.min.time(), UTC)
    ctx, channel_id = Context(db, None, lambda: now), guild_id + 1
    people = [
        {"player_id": _FIRST_ENTRANT + number, "guild_id": guild_id, "name": f"entrant {number}"}
        for number in range(entrants)
    ]

    async def add(table, own):
        # In no order of id, as people come.
        random.shuffle(people)
        async with db.write() as connection:
            await connection.execute(insert(table), [own(person) for person in people])

    async def enter(week):
        alike = {"tournament_id": week.id, "entered_at": now, "season_day": week.season_day}
        alike["rounds"] = ALL_ROUNDS
        await add(entries, lambda person: person | alike | {"score": round(random.gauss(15, 15))})

    def rated(person):
        rating = {"rating": round(random.gauss(1000, 200)), "rivals_met": random.randint(1, 9)}
        return person | rating | {"mu": 25, "sigma": 3}

    await add(players, lambda person: {"id": person["player_id"]})
    await add(ratings, rated)
    week, closes = (await admin.schedule(ctx, guild_id, channel_id)).open, []
    for _ in range(weeks):
        await enter(week)
        now, start = week.closes_at, time.perf_counter()
        closed, week = await admin.close(ctx, channel_id)
        closes.append(time.perf_counter() - start)
    await enter(week)
    async with db.write() as connection:
        # So that the bot has no timed work.
        await connection.execute(update(tournaments).filter_by(id=week.id).values(_FAR_OFF))
        await connection.execute(delete(posts))
    await db.close()
    middle = entrants // PAGE_LINES // 2
    boards = {
        "The season's middle page": SEASON_PAGE(season.number, middle),
        "The season's last page": SEASON_PAGE(season.number, entrants),
        "Duel ratings": DUEL_PAGE(0),
        "Their middle page": DUEL_PAGE(middle),
        "The open week": STANDINGS_PAGE(week.id, 0),
        "Its middle page": STANDINGS_PAGE(week.id, middle),
        "A closed week's middle page": STANDINGS_PAGE(closed.id, middle),
    }
    return boards, max(closes)


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        entrants=(30_000, "people who finish every week"),
        weeks=(12, "closed weeks, of which a season holds at most 13"),
        at_once=(24, "people who ask at the same moment"),
        database=("sqlite", "sqlite or postgresql"),
    )
