"""Timed work that erases ledgers when their limits end."""

from bot.chat.timers import Timer
from bot.services import ledgers

TIMERS = (Timer(ledgers.next_expiry, lambda ctx, _: ledgers.erase_expired(ctx)),)
