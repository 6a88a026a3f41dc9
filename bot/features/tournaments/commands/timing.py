"""The timer for reminders and closes. Two run at a time, since most channels share one schedule."""

from bot.chat.interaction import Bot
from bot.chat.pace import ConcurrencyLimit
from bot.chat.timers import Timer
from bot.features.tournaments.service import weeks
from bot.services.context import Context


def timer(_bot: Bot) -> Timer:
    limit = ConcurrencyLimit(2)

    async def advance(ctx: Context, channel_id: int) -> None:
        async with limit.take():
            await weeks.advance(ctx, channel_id)

    return Timer(weeks.upcoming, advance)
