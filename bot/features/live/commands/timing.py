"""An event's two timers. They are separate, so that editing cards never delays a round's close."""

from datetime import datetime
from functools import partial

from bot.chat.interaction import Bot
from bot.chat.timers import Timer
from bot.features.live.commands import private_cards, shared_card
from bot.features.live.service import rounds
from bot.services.context import Context


def clock(bot: Bot) -> Timer:
    """Closes rounds and idle events. Its ids are channels'."""

    async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
        shards = bot.shard_count or 1
        return await rounds.upcoming(ctx, bot.shard_ids or range(shards), shards)

    async def run(ctx: Context, channel_id: int) -> None:
        await bot.outages.check()
        await rounds.advance(ctx, channel_id, partial(private_cards.delivery, bot))
        await shared_card.repost_if_buried(bot, channel_id)

    return Timer(upcoming, run)


def card_edits(bot: Bot) -> Timer:
    """Keeps private cards up to date. Its ids are events'."""
    return Timer(
        lambda _ctx: private_cards.upcoming(bot),
        lambda _ctx, event_id: private_cards.refresh(bot, event_id),
    )
