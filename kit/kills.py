"""Players who witness the bot being killed, and an audit of what it kept."""

import asyncio
import re
from collections import defaultdict
from itertools import groupby
from random import Random

from sqlalchemy import select, text

from bot.core.fairness import commitment, sealed_text
from bot.core.opponents import memory
from bot.core.rules import MOVE_LETTERS, ROUNDS
from bot.db.migrate import open_database
from bot.db.tables.play import matches
from bot.services.matches import Status, to_match
from kit.crowd import THROWS, usual_opponent
from kit.standin import StandIn, until


class Witness:
    """A player who keeps every card that they saw and every button that they pressed."""

    def __init__(self, person):
        self.person = person
        self.card = None
        self.cards_seen = 0
        self.histories = defaultdict(set)
        """Both sides' letters as shown, by game."""
        self.commitments = defaultdict(set)
        """By game and round, as is `pressed`."""
        self.pressed = defaultdict(set)
        self._random = Random(person.id)
        self._game = None

    @property
    def in_game(self):
        return self.card is not None and THROWS[0] in self.card.buttons

    async def step(self, by_command=False):
        if self.in_game and not by_command:
            move = self._random.randrange(3)
            self.pressed[self._round_on_show()].add(move)
            exchange = await self.person.start_click(self.card, THROWS[move])
        else:
            opponent = usual_opponent(self.person.id)
            exchange = await self.person.start_run("rps play", opponent=opponent)
        try:
            await exchange.answer()
        finally:
            if exchange.card:
                self._see(exchange.card)

    async def keep_playing(self):
        # After an outage some people press the old card, and some run the command again.
        await self.step(by_command=self._random.random() < 0.5)
        while True:
            await self.step()

    async def finish(self):
        await self.step(by_command=True)
        for _ in range(ROUNDS):
            if self.in_game:
                await self.step()

    def _see(self, card):
        self.card = card
        self.cards_seen += 1
        if self.in_game:
            self._game, _ = shown = self._round_on_show()
            self.commitments[shown].add(re.search("[0-9a-f]{32}", card.text)[0])
        # The rounds are in the picture, and so in its alt text.
        sides = re.findall(r"in order: ([a-z, ]+)\.", str(card.payload)) or ["", ""]
        letters = ("".join(re.findall(r"\b\w", side)).upper() for side in sides)
        self.histories[self._game].add(tuple(letters))

    def _round_on_show(self):
        _, game, number, _ = self.card.buttons[THROWS[0]].split(":")
        return int(game), int(number)


async def survive(folder, kills, players):
    """Returns the witnesses, once each has finished their last game, and all that was logged."""
    random, log = Random(1), ""
    async with StandIn().running() as discord:
        witnesses = [Witness(discord.person()) for _ in range(players)]

        def cards_seen():
            return sum(witness.cards_seen for witness in witnesses)

        for _ in range(kills):
            async with discord.bot(folder) as bot:
                playing = [asyncio.create_task(witness.keep_playing()) for witness in witnesses]
                enough = cards_seen() + random.randint(1, 5 * players)
                await until(lambda enough=enough: cards_seen() >= enough)
                await asyncio.sleep(random.uniform(0, 0.02))
            log += bot.log
            for task in playing:
                if not task.cancel():
                    task.result()
            await asyncio.wait(playing)
        async with discord.bot(folder) as bot:
            await asyncio.gather(*(witness.finish() for witness in witnesses))
    return witnesses, log + bot.log


async def audit(folder, witnesses, log):
    """For each claim, whether it held in each case."""
    db = await open_database(f"sqlite:///{folder / 'rpsbot.db'}")
    async with db.read() as connection:
        intact = await connection.scalar(text("PRAGMA integrity_check")) == "ok"
        in_order = select(matches).order_by(matches.c.player_id, matches.c.seq)
        rows = (await connection.execute(in_order)).all()
    await db.close()
    games = {row.id: row for row in rows}
    pressed = {key: moves for witness in witnesses for key, moves in witness.pressed.items()}
    sealed = {key: seen for witness in witnesses for key, seen in witness.commitments.items()}
    rounds = [
        ((row.id, number), played)
        for row in rows
        for number, played in enumerate(to_match(row).rounds, 1)
    ]
    return {
        "A card's rounds are stored as shown": [
            game in games and _begins_with(games[game], *shown)
            for witness in witnesses
            for game, histories in witness.histories.items()
            for shown in histories
        ],
        "A stored round was pressed for that very round": [
            played.move in pressed.get(key, ()) for key, played in rounds
        ],
        "A stored throw fits the one commitment shown": [
            sealed.get(key) == {commitment(sealed_text(*key, played.throw, played.salt))[:32]}
            for key, played in rounds
        ],
        "A game was resumed and played to its end": [
            row.status == Status.FINISHED and len(row.moves) == ROUNDS for row in rows
        ],
        "A memory equals a replay of its games": [
            _remembers(list(own)) for _, own in groupby(rows, lambda row: row.player_id)
        ],
        "The file is intact, with nothing rebuilt and no error": [
            intact and "rebuilding" not in log and "ERROR" not in log
        ],
    }


def _begins_with(row, moves, throws):
    pairs = ((row.moves, moves), (row.throws, throws))
    return all(stored.startswith(bytes(map(MOVE_LETTERS.index, shown))) for stored, shown in pairs)


def _remembers(rows):
    games = [memory.PastGame(row.settings, row.moves, row.throws) for row in rows]
    return rows[-1].memory == memory.replay(rows[-1].opponent, None, games)
