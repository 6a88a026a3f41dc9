"""What the host's commands ask Discord. By HTTP, so the answers cover every shard."""

from collections.abc import Collection
from dataclasses import dataclass

import discord

from bot.chat.serve import signed_in

_UNKNOWN_GUILD, _MISSING_ACCESS = 10004, 50001


@dataclass(frozen=True)
class Membership:
    bot: str
    joined: frozenset[int]
    absent: frozenset[int]


async def membership(token: str, doubted: Collection[int]) -> Membership:
    """`absent` holds those of `doubted` that Discord says the bot is not in.

    Raises `SetupError` for any answer that leaves a doubt.
    """
    async with signed_in(token) as client:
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


async def portal_privacy_policy(token: str) -> str | None:
    async with signed_in(token) as client:
        return client.application.privacy_policy_url if client.application else None
