"""Runs the client: it connects, starts the timers, and shuts down cleanly."""

import asyncio
import gc
import logging
from collections.abc import Sequence

from bot.chat.client import Client
from bot.chat.feature import Feature
from bot.chat.sign_in import explaining_failures, introduction
from bot.core.errors import OutageError
from bot.services.context import Context
from bot.settings import Settings

_log = logging.getLogger(__name__)


async def serve(ctx: Context, features: Sequence[Feature], settings: Settings) -> None:
    """Run until cancelled, then finish the running work. Raises `SetupError`."""
    with explaining_failures():
        async with Client(ctx, features, settings.shard_count, settings.shard_ids) as client:
            await client.login(settings.required_token())
            # The first time is the slow one, so it comes before anyone can click.
            _freeze_heap()
            timers = asyncio.create_task(_run_timers(client))
            try:
                await client.connect()
            finally:
                timers.cancel()
                await _finish(client)
    raise OutageError("Discord closed the connection: start the bot again.")


async def _run_timers(client: Client) -> None:
    await client.wait_until_ready()
    _log.info("Connected as %s", introduction(client))
    _freeze_heap()
    _log.info("Shards: %s of %s", ", ".join(map(str, client.shards)), client.shard_count)
    await client.run_timers()


def _freeze_heap() -> None:
    """Have the garbage collector skip all that is loaded so far, which lives until exit.

    Otherwise each full collection would stall clicks for 60 ms.
    """
    gc.collect()
    gc.freeze()


async def _finish(client: Client) -> None:
    seconds = client.ctx.deadlines.finish
    try:
        await asyncio.wait_for(client.finish(), seconds)
    except TimeoutError:
        _log.warning("Some work was still unfinished after %d seconds", seconds)
