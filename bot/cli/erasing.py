"""`rpsbot erase-servers`: erase what is stored about servers that the bot has left."""

import asyncio
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from bot.app import STORES
from bot.chat.sign_in import membership
from bot.cli.running import context
from bot.cli.upkeep import counted, existing_database, say
from bot.core.errors import SetupError
from bot.features.admin import service
from bot.features.admin.service import Server
from bot.services.context import Context
from bot.settings import Settings

# People who have added the bot to their accounts can go on playing where it has left.
_IDLE = timedelta(days=30)


async def erase_servers(config: Settings, named: Sequence[int], confirmed: bool) -> None:
    token = config.required_token()
    existing_database(config)
    async with context(config) as ctx:
        chosen = await (_named(ctx, token, named) if named else _left(ctx, token))
        if not chosen:
            say("There is nothing to erase.")
            return
        _list("To erase:", chosen)
        say("People keep their own games and duels. All of this goes:")
        for loss in service.losses(STORES):
            say(f"  {loss}")
        ids = frozenset(server.id for server in chosen)
        if not confirmed:
            say('This cannot be undone. Type "erase" to go on:')
            if (await _typed_line()).strip().strip('"').lower() != "erase":
                raise SetupError('Nothing was erased. Type "erase" when asked, or pass --yes.')
            # The question may have waited for hours.
            ids = (await membership(token, ids)).absent
        for guild_id in ids:
            await service.erase(ctx, STORES, guild_id)
        say(f"Erased {counted(len(ids), 'server')}.")


async def _named(ctx: Context, token: str, named: Sequence[int]) -> list[Server]:
    stored = {server.id: server for server in await service.stored(ctx, STORES)}
    if unknown := set(named) - set(stored):
        raise SetupError(f"Nothing is stored about server {min(unknown)}: check its id.")
    found = await membership(token, named)
    if present := set(named) - found.absent:
        raise SetupError(
            f"The bot is still in server {min(present)}, so nothing was erased: "
            "its admins can use `/rps-admin erase`."
        )
    say(f"Signed in as {found.bot}.")
    return [stored[each] for each in sorted(found.absent)]


async def _left(ctx: Context, token: str) -> list[Server]:
    stored = await service.stored(ctx, STORES)
    found = await membership(token, [server.id for server in stored if server.had_bot])
    away = [server for server in stored if server.id not in found.joined]
    say(f"Signed in as {found.bot}.")
    if stored and away == stored:
        _list("Stored:", stored)
        raise SetupError(
            "This bot is in none of these servers, so nothing was erased: check that "
            "DISCORD_TOKEN belongs with this database, or name the servers to erase."
        )
    since = ctx.now() - _IDLE
    recent = [each for each in away if each.last_played and each.last_played > since]
    idle = [each for each in away if each not in recent]
    _list(f"Kept unless you name them, as people played in the last {_IDLE.days} days:", recent)
    _list(
        "Kept unless you name them, as people may use the bot there from their own accounts:",
        [each for each in idle if not each.had_bot],
    )
    return [each for each in idle if each.id in found.absent]


def _list(heading: str, listed: Sequence[Server]) -> None:
    if listed:
        say(heading)
    for server in listed:
        played = f"last played {server.last_played:%Y-%m-%d}" if server.last_played else "no games"
        say(f"  {server.id}  {played}")


async def _typed_line() -> str:
    """Read a line in a daemon thread, so that Ctrl-C works at the prompt."""
    loop, typed = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        # Unbuffered, since Python cannot exit while a thread holds the buffer's lock.
        line = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False).readline()  # noqa: SIM115
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(typed.put_nowait, line.decode(errors="replace"))

    threading.Thread(target=read, daemon=True).start()
    return await typed.get()
