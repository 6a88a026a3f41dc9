"""A live class in which everyone picks within five seconds."""

import asyncio
import math
import time
from contextlib import suppress
from itertools import pairwise
from random import Random

from benchmarks import command
from kit.crowd import THROWS, percentile
from kit.standin import StandIn, until

WINDOW = 5


async def _measure(folder, people, rounds):
    random, rows = Random(1), []
    async with StandIn().running() as discord, discord.bot(folder) as bot:
        await until(lambda: "Connected as" in bot.log)
        host, room = discord.person(), [discord.person() for _ in range(people)]
        await host.run("live class", rounds=rounds)
        await until(lambda: discord.api.posts)
        [card] = discord.api.posts

        async def tap(person, label):
            await asyncio.sleep(random.uniform(0, WINDOW))
            sent_at, exchange = time.perf_counter(), await person.start_click(card, label)
            with suppress(TimeoutError):
                await exchange.acknowledgement(discord.api.deadline_seconds)
            return sent_at, exchange

        joins = await asyncio.gather(*(tap(person, "Join") for person in room))
        rows.append(("Joining", *_waits(joins), "–", "–"))
        own = [await exchange.answer() for _, exchange in joins]
        await host.start_click(card, "Start")
        await until(lambda: "Round 1 of" in card.text and all("Pick" in it.text for it in own))
        for number in range(1, rounds + 1):
            taps = await asyncio.gather(*(tap(person, random.choice(THROWS)) for person in room))
            closed_at = max(sent_at for sent_at, _ in taps)
            news = f"Round {number + 1} of" if number < rounds else "results"
            shown, told = await asyncio.gather(
                _time_of(lambda news=news: news in discord.api.posts[-1].text),
                _time_of(lambda n=number: all(f"Round {n}, with" in it.text for it in own)),
            )
            delays = (f"{at - closed_at:.2f} s" for at in (shown, told))
            rows.append((f"Round {number}", *_waits(taps), *delays))
        if "Traceback" in bot.log:
            raise RuntimeError(f"The bot was not healthy:\n{bot.log[-5000:]}")
    header = ("Median", "99%", "Slowest", "Missed", "Shared result", "Every own result")
    command.print_table((f"{people} people", *header), *rows)
    edits = card.written_at
    gap = min(later - earlier for earlier, later in pairwise(edits))
    print(f"The shared card was drawn {len(edits)} times, at least {gap:.2f} s apart.")


def _waits(taps):
    waits = [exchange.acknowledged_after or math.inf for _, exchange in taps]
    figures = (command.milliseconds(percentile(waits, share)) for share in (0.5, 0.99, 1))
    return *figures, waits.count(math.inf)


async def _time_of(condition):
    await until(condition)
    return time.perf_counter()


if __name__ == "__main__":
    command.run(_measure, __doc__, people=(300, "people in the class"), rounds=(3, "rounds"))
