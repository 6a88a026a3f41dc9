"""`/rps daily`, and the buttons on its cards."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.links import DAILY
from bot.chat.timers import Timer
from bot.core.rps import MOVE_LETTERS
from bot.features.daily import cards, service
from bot.i18n import N_
from bot.services.context import Context

BUTTONS = Buttons()


@app_commands.command(name="daily", description=N_("Today's puzzle: find the opponent's habit"))
async def daily_command(interaction: Interaction) -> None:
    attempt = await service.resume_or_start(*_who(interaction))
    await replies.send(interaction, cards.attempt_card(attempt))


@BUTTONS.on(DAILY)
async def _on_daily(interaction: Interaction) -> None:
    await replies.send(interaction, cards.attempt_card(await service.start(*_who(interaction))))


@BUTTONS.on(cards.THROW)
async def _on_throw(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    attempt = await service.act(*_who(interaction), match_id, number, move)
    await replies.edit(interaction, cards.attempt_card(attempt))


@BUTTONS.on(cards.GUESS)
async def _on_guess(interaction: Interaction, match_id: int) -> None:
    rule = tuple(map(MOVE_LETTERS.find, chosen(interaction)[0]))
    attempt = await service.guess(*_who(interaction), match_id, rule)
    await replies.edit(interaction, cards.attempt_card(attempt))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, match_id: int) -> None:
    result = await service.finished(*_who(interaction), match_id)
    await claim_share(interaction)
    card = cards.shared_card(result, interaction.user.display_name)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(cards.COPY)
async def _on_copy(interaction: Interaction, match_id: int) -> None:
    result = await service.finished(*_who(interaction), match_id)
    await replies.send_to_copy(interaction, cards.grid_to_copy(result))


def _who(interaction: Interaction) -> tuple[Context, int, int | None]:
    return interaction.client.ctx, interaction.user.id, interaction.guild_id


FEATURE = Feature(
    rps_commands=(daily_command,),
    buttons=BUTTONS,
    timers=(lambda _bot: Timer(service.next_lapse, lambda ctx, _id: service.lapse_overdue(ctx)),),
    store=service.STORE,
)
