"""People who play alone or in pairs. Each has `step`, `after_outage` and `done`."""

import asyncio
import re
from random import Random

from bot.core.games.presets import PRESETS
from bot.core.rps import MOVE_LETTERS, ROUNDS
from kit.crowd import THROWS, usual_opponent
from kit.kills.evidence import Turn, alt_text, named

GUESS = ROUNDS + 1
"""The number of a daily puzzle's last turn."""


async def idle():
    await asyncio.sleep(0.1)


class Player:
    """Plays `/rps play`, or `/play` with a preset's key as `table`, one game after another."""

    def __init__(self, scene, guild, table=None):
        self.scene, self.seen, self.table = scene, scene.seen, table
        self.guild, self.person = guild, scene.discord.person(guild)
        self.random = Random(scene.random.random())
        self.options = [PRESETS[table].options(side) for side in (0, 1)] if table else [THROWS] * 2
        self.card = self.game = None

    @property
    def in_game(self):
        return self.card is not None and self.options[0][0] in self.card.buttons

    @property
    def done(self):
        return self.card is not None and not self.in_game

    def after_outage(self):
        # Some press the old card, and some run the command again.
        self.look()
        if self.random.random() < 0.25:
            self.card = None

    async def step(self):
        if not self.in_game:
            await self.begin()
            return
        self.look()
        await self.read_seal()
        move = self.random.randrange(len(self.options[0]))
        turn = Turn(self.game, self.person.id, self.number)
        self.seen.press(turn, move)
        if await self.follow(await self.person.start_click(self.card, self.options[0][move])):
            self.seen.confirmed.add(turn)

    async def read_seal(self):
        label = "Details" if "Details" in self.card.buttons else "Verify"
        shown = await (await self.person.start_click(self.card, label)).answer(60)
        if found := re.search(r"🔒 .* round (\d+) .*\n`([0-9a-f]{64})`", shown.text):
            self.seen.seals[self.game, int(found[1])].add(found[2])

    async def begin(self):
        if self.table:
            await self.run("play", game=self.table, opponent="mwu")
        else:
            await self.run("rps play", opponent=usual_opponent(self.person.id))

    async def run(self, command, **options):
        self.card = None
        await self.follow(await self.person.start_run(command, **options))

    async def follow(self, exchange):
        """Take up the game that answers, even as the bot is killed. False for any other answer."""
        try:
            await self.scene.answer(exchange)
        finally:
            cards = [it for it in (exchange.card, *exchange.posted) if it and self.is_game(it)]
            if cards:
                self.card = cards[0]
                self.look()
        return bool(cards)

    def is_game(self, card):
        return bool(alt_text(card))

    @property
    def number(self):
        """The round on show, or one more than all when none is left."""
        return (named(self.card, self.options[0][0])[1] - 1) % ROUNDS + 1 if self.in_game else GUESS

    def look(self):
        if self.card is None or not self.is_game(self.card):
            return
        if "Verify" in self.card.buttons:
            [self.game] = named(self.card, "Verify")
        elif self.in_game:
            self.game = named(self.card, self.options[0][0])[0]
        self.seen.read_rounds(self.card, self.game, [self.person.id], self.options, self.number - 1)


class Puzzler(Player):
    """Does the daily puzzle, and then makes way for someone who has not."""

    @property
    def guessing(self):
        return self.card is not None and "What was its rule?" in self.card.text

    @property
    def done(self):
        return super().done and not self.guessing

    async def begin(self):
        if self.guessing:
            choice = self.random.choice(self.card.menu["options"])["value"]
            turn = Turn(self.game, self.person.id, GUESS)
            self.seen.press(turn, bytes(map(MOVE_LETTERS.index, choice)))
            if await self.follow(await self.person.start_choose(self.card, choice)):
                self.seen.confirmed.add(turn)
            return
        if self.done:
            self.person = self.scene.discord.person(self.guild)
        await self.run("rps daily")

    def look(self):
        super().look()
        if self.card and (points := re.search(r"You scored (\d+)/100", self.card.text)):
            self.seen.points[self.game].add(int(points[1]))


class Entrant(Player):
    """Plays the stages of each tournament that is announced in their channel."""

    def __init__(self, scene, guild):
        super().__init__(scene, guild)
        self.finished = None
        """The last tournament in which they played every stage."""

    @property
    def done(self):
        return self.game is not None and not self.in_game

    async def begin(self):
        opening = self.scene.latest(self.guild, "opening")
        if not opening or "has closed" in opening.text or named(opening, "Play") == self.finished:
            await idle()
            return
        onward = self.card and "Next stage" in self.card.buttons
        card, label = (self.card, "Next stage") if onward else (opening, "Play")
        self.card = None
        exchange = await self.person.start_click(card, label)
        if not await self.follow(exchange) and "all five stages" in exchange.card.text:
            self.finished = named(opening, "Play")

    def look(self):
        super().look()
        if self.in_game:
            tournament = named(self.card, THROWS[0])[0]
            self.seen.stages[tournament, self.person.id].add(self.game)


class Duellists(Player):
    """Two who throw at once, and make way for another pair after a few duels."""

    def __init__(self, scene, guild, table=None):
        super().__init__(scene, guild, table)
        self.rival, self.duels = scene.discord.person(guild), set()

    @property
    def done(self):
        return self.card is not None and "Rematch" in self.card.buttons

    async def step(self):
        self.look()
        if self.in_game:
            async with asyncio.TaskGroup() as both:
                for side in (0, 1):
                    both.create_task(self._throw(side))
        elif self.card and "Accept" in self.card.buttons:
            await self.follow(await self.rival.start_click(self.card, "Accept"))
        else:
            await self.begin()

    async def begin(self):
        # The fourth is unrated.
        if self.done and len(self.duels) >= 4:
            self.person, self.rival = (self.scene.discord.person(self.guild) for _ in range(2))
            self.duels = set()
        if self.table:
            await self.run("play", game=self.table, rival=self.rival.as_option)
        else:
            await self.run("duel", user=self.rival.as_option)

    async def _throw(self, side):
        # Read and pressed with no await between, or a late edit could bring in the next round.
        card = self.card
        if not self.in_game or re.findall(r"-# ([✅⏳])", card.text)[side] != "⏳":
            return
        person, move = (self.person, self.rival)[side], self.random.randrange(len(self.options[0]))
        turn = Turn(self.game, person.id, self.number)
        self.seen.press(turn, move)
        if await self.follow(await person.start_click(card, self.options[side][move])):
            self.seen.confirmed.add(turn)

    def is_game(self, card):
        return bool({"Accept", "Rematch", self.options[0][0]} & card.buttons.keys())

    @property
    def number(self):
        if self.in_game:
            return named(self.card, self.options[0][0])[1]
        if self.table:
            stopped = re.search(r"Stopped in round (\d+)", self.card.text)
            return int(stopped[1]) if stopped else GUESS
        score = re.search(r"Score: .+? (\d+), .+? (\d+), tied (\d+)", alt_text(self.card))
        return 1 + sum(map(int, score.groups())) if score else 1

    def look(self):
        if self.card and self.is_game(self.card):
            self.game = named(self.card, next(iter(self.card.buttons)))[0]
            self.duels.add(self.game)
            self.scene.duel_cards[self.game].add(self.card)
            players = (self.person.id, self.rival.id)
            self.seen.read_rounds(self.card, self.game, players, self.options, self.number - 1)
