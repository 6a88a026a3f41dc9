"""The first click after an upgrade that outdates a long memory, and what the rebuild loses."""

import asyncio
import itertools
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from random import Random
from statistics import fmean, median

from benchmarks import command, history
from bot.core.opponents import memory
from bot.core.opponents.catalog import OPPONENTS
from bot.core.opponents.mindreader import MindReader
from bot.core.rps import ROUNDS
from kit import programs
from kit.crowd import usual_opponent
from kit.standin import StandIn, until

_SMALL_GAMES = 5
# Its slowest judge keeps 0.9995 of its record a round, so a longer past would change nothing.
_LONGEST_PAST = 20_000
_HEAD_START_SECONDS = 0.1


class _Upgraded:
    """A bot that has just started, with every memory out of date."""

    def __init__(self, discord, bot):
        self._discord, self._bot = discord, bot

    async def first_click(self, user_id):
        """Seconds until the card of a game that remembers this player."""
        before = self._bot.log.count("rebuilding")
        person = self._discord.person(user_id=user_id)
        exchange = await person.start_run("rps play", opponent=usual_opponent(user_id))
        card = await exchange.answer(120)
        await until(lambda: self._bot.log.count("rebuilding") > before, 5)
        if "Rock" not in card.buttons or "Traceback" in self._bot.log:
            raise RuntimeError(f"No game began:\n{card.text}\n{self._bot.log[-5000:]}")
        return exchange.answered_after


@asynccontextmanager
async def _upgraded(folder):
    with closing(sqlite3.connect(folder / "rpsbot.db")) as connection, connection:
        connection.execute("DELETE FROM matches WHERE status = 'open'")
        connection.execute("UPDATE matches SET memory = x'00' WHERE memory IS NOT NULL")
    async with StandIn().running() as discord, discord.bot(folder) as bot:
        await until(lambda: "Connected as" in bot.log)
        yield _Upgraded(discord, bot)


def _players_of(opponent):
    return (each for each in itertools.count(1) if usual_opponent(each) == opponent)


async def _long_memories(folder, rounds, repeats):
    rows = []
    for opponent in (name for name, each in OPPONENTS.items() if each.learns):
        user_id, clicks = next(_players_of(opponent)), []
        await history.fill(folder, [user_id], rounds // ROUNDS)
        games = [
            memory.PastGame(row["settings"], row["moves"], row["throws"])
            for row in history.career(opponent, rounds // ROUNDS)
        ]
        began = time.perf_counter()
        memory.replay(opponent, None, games)
        whole = time.perf_counter() - began
        for _ in range(repeats):
            async with _upgraded(folder) as bot:
                clicks.append(await bot.first_click(user_id))
        figures = map(command.milliseconds, (median(clicks), max(clicks), whole))
        rows.append((opponent, *figures, f"{median(clicks) / whole:.2f}"))
    header = f"Knows {rounds:,} rounds", "First click", "Worst", "Replaying them all", "Ratio"
    command.print_table(header, *rows)


async def _short_beside_long(folder, repeats):
    veteran, *novices = itertools.islice(_players_of(MindReader.name), 4)
    await history.fill(folder, novices, _SMALL_GAMES)
    waits = []
    for _ in range(repeats):
        async with _upgraded(folder) as bot:
            # The first starts the process that rebuilds.
            await bot.first_click(novices[0])
            alone = await bot.first_click(novices[1])
            long = asyncio.create_task(bot.first_click(veteran))
            await asyncio.sleep(_HEAD_START_SECONDS)
            beside = await bot.first_click(novices[2])
            waits.append((alone, beside, not long.done(), await long))
    alone, beside, overtook, long = zip(*waits, strict=True)
    command.print_table(
        (f"{_SMALL_GAMES} games alone", "Beside the long one", "The long one", "Overtook it"),
        (
            *(command.milliseconds(median(each)) for each in (alone, beside, long)),
            f"{sum(overtook)} of {repeats}",
        ),
    )


def _drifter(seed):
    """A player who follows a habit half of the time, and takes up another every 200 rounds."""
    dice, habits = Random(seed), list(programs.HABITS.values())

    def script(rounds):
        habit = Random(len(rounds) // 200).choice(habits)
        return habit(rounds) if dice.random() < 0.5 else dice.randrange(3)

    return script


def _strength(rounds, trials):
    whole, past = MindReader(), []
    programs.play(whole, _drifter(0), min(rounds, _LONGEST_PAST), past)
    rebuilt = MindReader()
    for own, player in past[-MindReader.rebuilt_from :]:
        rebuilt.observe(own, player)

    def edge(state, trial):
        opponent = MindReader()
        opponent.load(state)
        return fmean(programs.play(opponent, _drifter(trial), 400, list(past), trial))

    minds = {"Every round": whole, "Rebuilt": rebuilt, "Blank": MindReader()}
    edges = (fmean(edge(mind.save(), 1 + n) for n in range(trials)) for mind in minds.values())
    command.print_table(
        ("Mind reader's memory", *minds),
        ("Its edge in the next 400 rounds", *(f"{each:+.3f}" for each in edges)),
    )


async def _measure(folder, rounds, repeats):
    await _long_memories(folder, rounds, repeats)
    await _short_beside_long(folder, repeats)
    _strength(rounds, 4 * repeats)


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        rounds=(100_000, "rounds that each opponent remembers"),
        repeats=(5, "starts of the bot for each figure"),
    )
