"""The least that a click can cost: discord.py alone, sending a ready-made card and picture."""

import io
import os
from datetime import UTC, datetime
from random import Random

import discord

from bot.core import rounds
from bot.core.opponents import create
from bot.core.rps import ROUNDS
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.db.tables.play import CASUAL
from bot.features.play.cards.round import match_card
from bot.features.play.notes import Notes
from bot.services.matches import Match, Status


class Floor(discord.Client):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._view, [picture] = match_card(_half_played(), "ann", Notes()).render()
        self._name, self._png = picture.filename, picture.fp.read()

    async def picture(self, interaction):
        return self._png

    async def on_interaction(self, interaction):
        files = [discord.File(io.BytesIO(await self.picture(interaction)), self._name)]
        if interaction.message:
            await interaction.response.edit_message(view=self._view, attachments=files)
        else:
            await interaction.response.send_message(view=self._view, files=files)


def _half_played():
    opponent, random = create("mwu"), Random(1)
    played = [
        rounds.play_round(opponent, rounds.seal(opponent, random), random.randrange(3))
        for _ in range(ROUNDS // 2)
    ]
    return Match(
        id=2**62,
        player_id=2**60,
        kind=CASUAL,
        status=Status.OPEN,
        opponent=opponent.name,
        settings={},
        fresh=False,
        rounds_before=0,
        private=False,
        charts=True,
        looked=False,
        started_at=datetime.now(UTC),
        rounds=tuple(played),
        game=ROCK_PAPER_SCISSORS,
        commitment="0" * 64,
        turn=rounds.Turn(None, range(3)),
        moves_so_far=(),
        verdict=None,
    )


def main():
    Floor().run(os.environ["DISCORD_TOKEN"])
