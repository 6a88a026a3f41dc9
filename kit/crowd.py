"""People who play and ask, and a record of how long they waited."""

import asyncio
import itertools
import math
import time
from contextlib import suppress
from random import Random

from bot.core.games.presets import PRESETS
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rps import ROUNDS
from bot.features.play.cards.group_result import CHOOSE
from bot.features.play.cards.round import MOVE
from kit.standin import until

THROWS = ("Rock", "Paper", "Scissors")
QUICK = (0.3, 1.0)
"""The range of seconds in which a quick person taps after a card has asked them to."""
_TOPICS = ("regret", "nash", "exploitability")


def usual_opponent(user_id):
    return list(OPPONENTS)[user_id % len(OPPONENTS)]


def _moves(card):
    """The labels of a card's moves."""
    # The last is a table's move in 1.1.0, which a benchmark plays.
    ids, kinds = card.buttons.items(), (f"{MOVE.name}:", f"{CHOOSE.name}:", "table-throw:")
    return [label for label, each in ids if each and each.startswith(kinds)]


class Player:
    def __init__(self, person, opponent=None, game=None):
        """`game` is a preset's key, or None for `/rps play`."""
        self.person = person
        self._command = ("play", {"game": game}) if game else ("rps play", {})
        self.opponent = opponent or usual_opponent(person.id)
        self._random = Random(person.id)
        self._last = None
        self.clicks = 0
        """How many it has made in games. Sending a form counts as one."""

    @property
    def game_card(self):
        """The card with its moves, if the last answer had one. A notice may have followed it."""
        cards = (self._last.card, *self._last.posted) if self._last else ()
        return next((card for card in cards if card and _moves(card)), None)

    async def step(self):
        """Throw, or with no game on show ask for one. Returns the exchange, yet to be answered."""
        if card := self.game_card:
            label = self._random.choice(_moves(card))
            self._last = await self.person.start_click(card, label)
            self.clicks += 1
            if card.buttons[label].startswith(CHOOSE.name):
                await self._last.acknowledgement()
                typed = str(self._random.randrange(21))
                self._last = await self.person.start_submit(self._last, number=typed)
                self.clicks += 1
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


class Guest:
    """Someone in a live event who watches only their private card, and taps once when it asks."""

    def __init__(self, person, reaction=QUICK):
        self.person, self._reaction, self._random = person, reaction, Random(person.id)
        self.card = self.joining = None
        self.asked_at, self.taps = {}, {}
        """By round: when the card asked for a pick, and the time and exchange of their tap."""
        self.warnings = 0
        """How many taps they were told had not counted."""
        self.forms = 0
        """How many times they pressed Choose, before a tap that sent a number."""

    async def join(self, shared):
        await self._react()
        self.joining = await self.person.start_click(shared, "Join")
        self.card = await self.joining.answer()

    async def play(self):
        """Until the card has no buttons, because they are out or the event has ended."""
        while self.card.buttons:
            self.card.changed.clear()
            if (number := self._asked_for) and number not in self.taps:
                self.asked_at[number] = self.card.written_at[-1]
                await self._react()
                await self._tap()
            else:
                await self.card.changed.wait()

    @property
    def _asked_for(self):
        """The round whose buttons can be pressed, if any."""
        button_id = self.card.enabled.get(THROWS[0]) or self.card.enabled.get("Choose")
        return button_id and int(button_id.split(":")[2])

    async def _react(self):
        await asyncio.sleep(self._random.uniform(*self._reaction))

    async def _tap(self):
        if number := self._asked_for:
            if "Choose" in self.card.buttons:
                form = await self.person.start_click(self.card, "Choose")
                await form.acknowledgement()
                self.forms += 1
                at, typed = time.perf_counter(), str(self._random.randrange(21))
                exchange = await self.person.start_submit(form, number=typed)
            else:
                at, label = time.perf_counter(), self._random.choice(THROWS)
                exchange = await self.person.start_click(self.card, label)
            self.taps[number] = at, exchange
            with suppress(TimeoutError):
                self.warnings += "⚠️" in (await exchange.answer()).text


async def hold_event(discord, guests, command, *, on_start=lambda: None, **options):
    """Host a live event to its end. Returns its first shared card."""
    host, posts = discord.person(), discord.api.posts
    before = len(posts)
    await host.run(command, **options)
    await until(lambda: posts[before:])
    shared = posts[before]
    await asyncio.gather(*(guest.join(shared) for guest in guests))
    on_start()
    await host.start_click(shared, "Start")
    await asyncio.gather(*(guest.play() for guest in guests))
    await until(lambda: posts[before + 1 :] and "Play" not in posts[-1].buttons)
    return shared


class Waits:
    """In seconds. An interaction that was never answered counts as infinite."""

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
