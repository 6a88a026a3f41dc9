"""The real client and handlers against SimCord's browser preview, with no token or network."""

import asyncio
from contextlib import suppress

import simcord
from simcord.preview import Preview

from bot.app import FEATURES
from bot.chat.client import Client
from bot.features.admin import service
from bot.features.daily.service import posts
from bot.features.live.service import classmates
from bot.features.tournaments.service import admin
from bot.services.context import Context

_CLOCK_STEP_SECONDS = 0.2
_TICK_SECONDS = 0.5


async def run_demo(ctx: Context, port: int | None) -> None:
    client = Client(ctx, FEATURES)
    async with simcord.run(client, check_errors=False, settle_timeout=60) as env:
        # SimCord's ids follow its clock and the order of creation, and the database outlives them.
        await env.advance_time(1)
        users = [env.create_user("player1", global_name="Player 1")]
        users.append(env.create_user("player2", global_name="Player 2"))
        guild = env.create_guild("rpsbot demo", owner=users[0])
        channel = guild.create_text_channel("games", topic="Type / for commands")
        people = [guild.add_member(user) for user in users]
        env.backend.bot_user.name = "rpsbot"
        await env.advance_time(_lag(ctx, env))
        # Only at the first start. After that, the channel is as its admin left it.
        if not await service.stored(ctx, client.stores):
            await admin.schedule(ctx, guild.id, channel.id)
            await posts.turn_on(ctx, guild.id, channel.id)
        await client.tick()
        for person in people:
            await person.slash(channel, "help")

        async with env.preview(channel, viewers=people, layout="channel", port=port) as page:
            print(f"The demo is at {page.url}", flush=True)
            print("Press a button there, or type / for the commands. Ctrl-C stops it.", flush=True)
            print('For a /duel, take turns with "Viewing as".', flush=True)
            print("In a /live event, bots fill the room.", flush=True)
            print("For a league: /arena, Enter, and then Run as Player 1.", flush=True)
            async with asyncio.TaskGroup() as tasks:
                clock = tasks.create_task(_keep_time(ctx, env))
                ticks = tasks.create_task(_keep_ticking(client, page, channel.id))
                await page.wait_closed()
                clock.cancel()
                ticks.cancel()


async def _keep_time(ctx: Context, env: simcord.Env) -> None:
    """SimCord's clock stands still unless it is moved, and the page tells times by it."""
    while True:
        # Not `advance_time`, which refuses to overlap a click.
        env.backend.advance_clock(_lag(ctx, env))
        await asyncio.sleep(_CLOCK_STEP_SECONDS)


async def _keep_ticking(client: Client, page: Preview, channel_id: int) -> None:
    unseen = False
    while True:
        await classmates.attend(client.ctx, channel_id)
        # A refresh makes any click in flight stale, so do it only for something new.
        unseen |= await client.tick()
        if unseen:
            # It is refused while a click is being handled, and is then tried at the next tick.
            with suppress(simcord.SetupError):
                await page.refresh()
                unseen = False
        await asyncio.sleep(_TICK_SECONDS)


def _lag(ctx: Context, env: simcord.Env) -> float:
    return max(0, (ctx.now() - env.now()).total_seconds())
