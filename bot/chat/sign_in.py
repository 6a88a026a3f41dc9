"""Signs in to Discord for the host's commands, and explains why a sign-in failed."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import aiohttp
import discord

from bot.chat import discord_errors
from bot.core.errors import OutageError, SetupError

# Answers to commands need no permission. These are for tournament posts.
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)
_CHECK_SECONDS = 30

_REFUSED = (
    "Discord refused DISCORD_TOKEN: reset the token on the Bot page of the developer portal, "
    "and paste the new one."
)
_CLOSE_CODES = {
    4004: _REFUSED,
    4010: "Discord refused these shards: correct SHARD_COUNT and SHARD_IDS, or leave both blank.",
    4011: "Discord wants more shards for this many servers: raise SHARD_COUNT, or leave it blank.",
}


@asynccontextmanager
async def signed_in(token: str) -> AsyncIterator[discord.Client]:
    """A client for HTTP calls alone: it neither connects nor syncs. Raises `SetupError`."""
    with explaining_failures():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), _CHECK_SECONDS)
            yield client


async def check_token(token: str) -> tuple[str, str | None]:
    """Who the token signs in as, and the portal's privacy policy. Raises `SetupError`."""
    async with signed_in(token) as client:
        assert client.application
        if client.application.interactions_endpoint_url:
            raise SetupError(
                "Discord sends this bot's commands to a web address: clear Interactions "
                "Endpoint URL on the General Information page of the developer portal."
            )
        return introduction(client), client.application.privacy_policy_url


@dataclass(frozen=True)
class Membership:
    bot: str
    joined: frozenset[int]
    absent: frozenset[int]


async def membership(token: str, to_check: Collection[int]) -> Membership:
    """Ask which servers the bot is in. `absent` holds those of `to_check` that it is not in.

    Raises `SetupError` for any answer that is not a clear yes or no.
    """
    async with signed_in(token) as client:
        joined = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
        absent = set()
        # A server in an outage may be missing from the list, so each is also asked for by itself.
        for guild_id in sorted(set(to_check) - joined):
            try:
                await client.fetch_guild(guild_id, with_counts=False)
                joined.add(guild_id)
            except discord.HTTPException as error:
                if error.code not in (discord_errors.UNKNOWN_GUILD, discord_errors.MISSING_ACCESS):
                    raise
                absent.add(guild_id)
        return Membership(str(client.user), frozenset(joined), frozenset(absent))


def introduction(client: discord.Client) -> str:
    """The bot's name, and its invite link."""
    invite = discord.utils.oauth_url(client.application_id or 0, permissions=_PERMISSIONS)
    return f"{client.user}. Invite it with {invite}"


@contextmanager
def explaining_failures() -> Iterator[None]:
    """Turn a failure to sign in or connect into a `SetupError` that says what to do."""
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
