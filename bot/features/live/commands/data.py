"""`/live data` and the Data button: a host downloads a class that has ended."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.features.live.cards import data as cards
from bot.features.live.cards import parts
from bot.features.live.service import download
from bot.i18n import N_
from bot.services.csv_files import csv_files

BUTTONS = Buttons()


@app_commands.command(name="data", description=N_("Download the data of a class that you hosted"))
async def command(interaction: Interaction) -> None:
    await replies.send(interaction, await _card(interaction, None, named=False))


@BUTTONS.on(parts.DATA)
async def _on_data(interaction: Interaction, event_id: int, named: bool) -> None:
    reply = replies.edit if replies.clicked_privately(interaction) else replies.send
    await reply(interaction, await _card(interaction, event_id, named))


@BUTTONS.on(cards.CHOOSE)
async def _on_choose(interaction: Interaction, named: bool) -> None:
    await _on_data(interaction, int(chosen(interaction)[0]), named)


async def _card(interaction: Interaction, event_id: int | None, named: bool) -> Card:
    ctx, guild_id = interaction.client.ctx, interaction.guild_id or 0
    page = await download.hosted(ctx, guild_id, interaction.user.id, event_id)
    data = await download.data(ctx, page.chosen, named)
    name = cards.file_name(page.chosen, named)
    files = await compute(interaction, csv_files, name, data.columns, data.rows)
    return cards.data_card(page, files, named, data.cover)
