"""Signs in to Discord: to run the client, or to ask what the host's commands need to know."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

import aiohttp
import discord

from bot.charts.figure import warm_up
from bot.chat import discord_errors
from bot.chat.client import Client
from bot.chat.feature import Feature
from bot.core.errors import OutageError, SetupError
from bot.services.context import Context
from bot.settings import Settings

_log = logging.getLogger(__name__)

# Answers to commands need no permission. These are for tournament posts.
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)
_CHECK_SECONDS = 30
_WARM_UP_AFTER_SECONDS = 5
_UNKNOWN_GUILD, _MISSING_ACCESS = 10004, 50001

_REFUSED = (
    "Discord refused DISCORD_TOKEN: reset the token on the Bot page of the developer portal, "
    "and paste the new one."
)
_CLOSE_CODES = {
    4004: _REFUSED,
    4010: "Discord refused these shards: correct SHARD_COUNT and SHARD_IDS, or leave both blank.",
    4011: "Discord wants more shards for this many servers: raise SHARD_COUNT, or leave it blank.",
}


async def serve(ctx: Context, features: Sequence[Feature], settings: Settings) -> None:
    """Run until cancelled, then finish the work in hand. Raises `SetupError`."""
    with _explained():
        async with Client(ctx, features, settings.shard_count, settings.shard_ids) as client:
            await client.login(settings.required_token())
            ticking = asyncio.create_task(_keep_ticking(client))
            warming = asyncio.create_task(_warm_up(ctx))
            try:
                await client.connect()
            finally:
                ticking.cancel()
                warming.cancel()
                await _finish(client)
    raise OutageError("Discord closed the connection: start the bot again.")


@asynccontextmanager
async def _signed_in(token: str) -> AsyncIterator[discord.Client]:
    """A client for HTTP calls alone: it neither connects nor syncs. Raises `SetupError`."""
    with _explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), _CHECK_SECONDS)
            yield client


async def check_token(token: str) -> tuple[str, str | None]:
    """Who the token signs in as, and the portal's privacy policy. Raises `SetupError`."""
    async with _signed_in(token) as client:
        assert client.application
        if client.application.interactions_endpoint_url:
            raise SetupError(
                "Discord sends this bot's commands to a web address: clear Interactions "
                "Endpoint URL on the General Information page of the developer portal."
            )
        return _introduction(client), client.application.privacy_policy_url


@dataclass(frozen=True)
class Membership:
    bot: str
    joined: frozenset[int]
    absent: frozenset[int]


async def membership(token: str, doubted: Collection[int]) -> Membership:
    """`absent` holds those of `doubted` that Discord says the bot is not in, on any shard.

    Raises `SetupError` for any answer that leaves a doubt.
    """
    async with _signed_in(token) as client:
        joined = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
        absent = set()
        # A server in an outage may be missing from the list, so each is also asked for by itself.
        for guild_id in sorted(set(doubted) - joined):
            try:
                await client.fetch_guild(guild_id, with_counts=False)
                joined.add(guild_id)
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_GUILD, _MISSING_ACCESS):
                    raise
                absent.add(guild_id)
        return Membership(str(client.user), frozenset(joined), frozenset(absent))


async def _keep_ticking(client: Client) -> None:
    await client.wait_until_ready()
    _log.info("Connected as %s", _introduction(client))
    # All that is loaded by now stays. Without this, each full collection stalls clicks for 60 ms.
    gc.collect()
    gc.freeze()
    _log.info("Shards: %s of %s", ", ".join(map(str, client.shards)), client.shard_count)
    await client.keep_time()


async def _warm_up(ctx: Context) -> None:
    """Start the worker and have it draw, or the first picture asked for would take seconds."""
    await asyncio.sleep(_WARM_UP_AFTER_SECONDS)
    # If it fails, so will the first real picture, which reports that.
    with suppress(Exception):
        await ctx.worker.run(0, warm_up)


async def _finish(client: Client) -> None:
    seconds = client.ctx.deadlines.finish
    try:
        await asyncio.wait_for(client.finish(), seconds)
    except TimeoutError:
        _log.warning("Some work was still unfinished after %d seconds", seconds)


def _introduction(client: discord.Client) -> str:
    invite = discord.utils.oauth_url(client.application_id or 0, permissions=_PERMISSIONS)
    return f"{client.user}. Invite it with {invite}"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_REFUSED) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise SetupError(_CLOSE_CODES[error.code]) from None
        raise OutageError(
            f"Discord closed the connection (code {error.code}): start the bot again."
        ) from None
    except discord.HTTPException as error:
        if error.status == 400 and not discord_errors.is_temporary(error):
            # The bot's own fault, such as a command that Discord rejects. It needs its traceback.
            raise
        raise OutageError(
            f"Discord answered with HTTP {error.status}: see discordstatus.com, and try later."
        ) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound) as error:
        raise OutageError(
            f"Cannot reach Discord ({str(error) or 'no answer'}): "
            "check this machine's connection, clock and firewall, and try again."
        ) from None
