"""Reminders and closes, which the default schedule makes due in every channel at once."""

from bot.chat.interaction import Bot
from bot.chat.pace import ConcurrencyLimit
from bot.chat.timers import Timer
from bot.features.tournaments.service import weeks
from bot.services.context import Context


def timer(_bot: Bot) -> Timer:
    turns = ConcurrencyLimit(2)

    async def advance(ctx: Context, channel_id: int) -> None:
        async with turns.take():
            await weeks.advance(ctx, channel_id)

    return Timer(weeks.upcoming, advance)
