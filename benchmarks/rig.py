"""A bot in a child process, with a stand-in for Discord of its own, and meters on the outside."""

from contextlib import asynccontextmanager
from statistics import mean, median

import psutil

from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.rps import ROUNDS
from kit.crowd import Player
from kit.standin import StandIn, until


class Rig:
    def __init__(self, discord, bot):
        self._discord = discord
        self._process = psutil.Process(bot.process.pid)

    def player(self, user_id, opponent=None, game=None, locale="en-GB"):
        person = self._discord.person(user_id % len(self._discord.guild_ids), user_id)
        person.locale = locale
        return Player(person, opponent, game)

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def megabytes(self):
        """The proportional set size of all its processes. Only Linux reports it."""
        return sum(process.memory_full_info().pss for process in self._processes()) / 10**6

    async def cpu_a_click(self, user_ids, opponent=None, game=None, locale="en-GB"):
        """Seconds of CPU a click, over a whole game for each player, one click at a time."""
        players = [self.player(user_id, opponent, game, locale) for user_id in user_ids]
        for player in players:
            await (await player.step()).answer()
        before = self.cpu_seconds()
        for _ in range(ROUNDS):
            for player in players:
                if not player.game_card:
                    raise RuntimeError("A player has no game, so this would not measure a throw")
                await (await player.step()).answer()
        # A hand of a tree can take several clicks.
        for player in players if game in TREE_PRESETS else ():
            while player.game_card:
                await (await player.step()).answer()
        return (self.cpu_seconds() - before) / sum(player.clicks for player in players)

    async def picture_bytes(self, user_id, opponent=None, game=None):
        """The mean size of the picture on a round's card, over one game."""
        player, sizes = self.player(user_id, opponent, game), []
        await (await player.step()).answer()
        while card := player.game_card:
            sizes += map(len, card.files.values())
            await (await player.step()).answer()
        return mean(sizes)

    def _processes(self):
        return [self._process, *self._process.children(recursive=True)]


@asynccontextmanager
async def running(folder, guilds=1, **launch):
    """A `Rig`. Figures from a bot that met a bug would mean nothing, so that raises."""
    folder.mkdir(exist_ok=True)
    async with StandIn(guilds=guilds).running() as discord, discord.bot(folder, **launch) as bot:
        await until(lambda: "module" in launch or "Connected as" in bot.log)
        try:
            yield Rig(discord, bot)
        finally:
            if "Traceback" in bot.log or "rebuilding" in bot.log:
                raise RuntimeError(f"The bot was not healthy:\n{bot.log[-5000:]}")


async def in_turns(measures, repeats):
    """Each named measure's median. They take turns, so that a slow spell touches all alike."""
    _warm_up, *turns = [
        {name: await measure() for name, measure in measures.items()} for _ in range(1 + repeats)
    ]
    return {name: median(turn[name] for turn in turns) for name in measures}
