"""People who play and ask, and a record of how long they waited."""

import asyncio
import itertools
import math
from contextlib import suppress
from random import Random

from bot.core.games.presets import PRESETS
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rules import MOVES, ROUNDS
from bot.i18n import speaking
from bot.i18n.moves import move_title
from bot.i18n.presets import preset

THROWS = ("Rock", "Paper", "Scissors")
_TOPICS = ("regret", "nash", "exploitability")


def usual_opponent(user_id):
    return list(OPPONENTS)[user_id % len(OPPONENTS)]


class Player:
    def __init__(self, person, opponent=None, game=None):
        """`game` is a preset's key, or None for `/rps play`."""
        self.person = person
        self._command = ("play", {"game": game}) if game else ("rps play", {})
        with speaking(person.locale):
            self._moves = preset(game).row_names if game else [*map(move_title, MOVES)]
        self.opponent = opponent or usual_opponent(person.id)
        self._random = Random(person.id)
        self._last = None

    @property
    def game_card(self):
        """The card with its moves, if the last answer had one. A notice may have followed it."""
        cards = (self._last.card, *self._last.posted) if self._last else ()
        return next((card for card in cards if card and self._moves[0] in card.buttons), None)

    async def step(self):
        """Throw, or with no game on show ask for one. Returns the exchange, yet to be answered."""
        if card := self.game_card:
            self._last = await self.person.start_click(card, self._random.choice(self._moves))
        else:
            command, options = self._command
            self._last = await self.person.start_run(command, opponent=self.opponent, **options)
        return self._last

    async def ask(self):
        """Run one of the heavy commands."""
        command, options = self._random.choice(
            [
                ("stats", {}),
                ("explain", {"topic": self._random.choice(_TOPICS)}),
                ("solve", {"preset": self._random.choice(list(PRESETS))}),
            ]
        )
        return await self.person.start_run(command, **options)


class Waits:
    """In seconds. An interaction that was never answered waited for ever."""

    def __init__(self):
        self.served, self.refused = [], []
        self.missed = 0
        """How many were not acknowledged within Discord's three seconds."""

    async def time(self, exchange):
        with suppress(TimeoutError):
            await exchange.answer()
        self.missed += exchange.callback_type is None
        refused = exchange.card and "again in a moment" in exchange.card.text
        (self.refused if refused else self.served).append(exchange.answered_after or math.inf)


def percentile(waits, share):
    return sorted(waits)[math.ceil(share * len(waits)) - 1]


async def spread_out(players):
    """Bring them to different rounds, since real games do not all start and end together."""

    async def advance(player):
        for _ in range(player.person.id % (1 + ROUNDS)):
            await (await player.step()).answer()

    await asyncio.gather(*map(advance, players))


async def play(players, steps, period, waits):
    """Each takes a step every `period` seconds from a random start, or when answered if later."""
    clock, random = asyncio.get_running_loop().time, Random(1)

    async def keep_playing(player, start):
        for number in range(steps):
            await asyncio.sleep(start + number * period - clock())
            await waits.time(await player.step())

    await asyncio.gather(*(keep_playing(it, clock() + period * random.random()) for it in players))


async def alongside(work, actions, rate, waits):
    """Until `work` ends, start `rate` actions a second at random moments, answered or not."""
    clock, random = asyncio.get_running_loop().time, Random(2)
    async with asyncio.TaskGroup() as tasks:
        working, due = tasks.create_task(work), clock()
        for action in itertools.cycle(actions):
            due += random.expovariate(rate)
            await asyncio.sleep(due - clock())
            if working.done():
                break
            tasks.create_task(waits.time(await action()))
