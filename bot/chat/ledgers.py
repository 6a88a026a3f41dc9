"""Timed work that erases ledgers when their limits end."""

from typing import TYPE_CHECKING

from bot.services import ledgers

if TYPE_CHECKING:
    from bot.chat.client import Client


async def tick(client: "Client") -> bool:
    await ledgers.erase_expired(client.ctx)
    return False
