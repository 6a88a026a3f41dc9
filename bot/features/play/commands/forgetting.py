"""`/rps forget`."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.interaction import Interaction
from bot.features.play import service
from bot.features.play.cards import forget
from bot.features.play.cards.parts import news_card
from bot.i18n import N_, _
from bot.screens import opponent_options

BUTTONS = Buttons()


@app_commands.command(name="forget", description=N_("Wipe what an opponent has learnt about you"))
@app_commands.choices(opponent=opponent_options.OPPONENT_CHOICES)
@app_commands.describe(opponent=N_("Who should forget you (all of them, if left out)"))
async def forget_command(interaction: Interaction, opponent: str = "") -> None:
    await replies.send(interaction, forget.forget_card(opponent))


@BUTTONS.on(forget.FORGET)
async def _on_forget(interaction: Interaction, opponent: str) -> None:
    ended = await service.forget(interaction.client.ctx, interaction.user.id, opponent or None)
    await replies.edit(interaction, forget.forgotten_card(opponent, ended))


@BUTTONS.on(forget.CANCEL_FORGET)
async def _on_cancel_forget(interaction: Interaction) -> None:
    await replies.edit(interaction, news_card(_("Nothing was forgotten.")))
