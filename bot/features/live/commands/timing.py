"""An event's timed work: its clock, by channel id, and its people's own cards, by event id.

They are separate jobs, so that editing hundreds of cards never holds up the close of a round.
"""

from datetime import datetime

from bot.chat.interaction import Bot
from bot.chat.timers import Timer
from bot.features.live.commands import own_cards, shared_card
from bot.features.live.service import rounds
from bot.services.context import Context


def timer(bot: Bot) -> Timer:
    async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
        shards = bot.shard_count or 1
        clocks = await rounds.upcoming(ctx, bot.shard_ids or range(shards), shards)
        cards = [(event_id, ctx.now()) for event_id in await own_cards.behind(bot)]
        return sorted(clocks + cards, key=lambda job: job[1])

    async def run(ctx: Context, key: int) -> bool:
        if own_cards.holds(bot, key):
            return await own_cards.refresh(bot, key)
        await bot.outages.check()
        await rounds.advance(ctx, key)
        await shared_card.repost_if_buried(bot, key)
        return False

    return Timer(upcoming, run)
