"""When each interaction arrived, and a warning for the host when clicks are answered late."""

import asyncio
import logging
import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import discord

from bot.chat.answer_state import state_of
from bot.chat.interaction import Interaction

_log = logging.getLogger(__name__)

_DEADLINE_SECONDS = 3
_SECONDS_BETWEEN_WARNINGS = 60
# The clock offset may rise by this much each second. Otherwise, once a host's clock had gained
# two seconds, every click would be deferred and logged as late.
_MAX_CLOCK_DRIFT = 0.001


@dataclass
class _History:
    clock_offset: float = math.inf
    """How far this machine's clock is ahead of Discord's, plus the shortest network delay."""
    measured_at: float = 0
    late_clicks: int = 0
    warned_at: float = -math.inf


_histories: WeakKeyDictionary[discord.Client, _History] = WeakKeyDictionary()


def arrival(interaction: Interaction) -> float:
    """When the interaction reached this machine, by the event loop's clock.

    On a busy machine that can be well before the bot reads it from the socket.
    """
    state = state_of(interaction)
    if state.arrived_at is None:
        now = asyncio.get_running_loop().time()
        state.arrived_at = now - _seconds_unread(interaction, now)
    return state.arrived_at


def expect_slow_answer(interaction: Interaction) -> None:
    """Skip the warning for this interaction, because it is waiting for the worker."""
    state_of(interaction).warn_if_late = False


def note_answer(interaction: Interaction) -> None:
    """Log a warning if this click was answered late, at most once a minute."""
    state, now = state_of(interaction), asyncio.get_running_loop().time()
    seconds = now - arrival(interaction)
    late = seconds >= interaction.client.ctx.deadlines.late
    if not (late and interaction.message and state.warn_if_late):
        return
    state.warn_if_late = False  # A click with several answers counts once.
    history = _history(interaction)
    history.late_clicks += 1
    if now - history.warned_at >= _SECONDS_BETWEEN_WARNINGS:
        _log.warning(
            "A click was answered late, after %.1f s (late clicks since starting: %d). "
            "Check this machine's processor, disk and connection",
            seconds,
            history.late_clicks,
        )
        history.warned_at = now


def _seconds_unread(interaction: Interaction, now: float) -> float:
    """The interaction's age, less the offset between our clock and Discord's.

    The offset is taken to be the smallest age that any recent interaction has had.
    """
    history = _history(interaction)
    age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
    offset = min(age, history.clock_offset + _MAX_CLOCK_DRIFT * (now - history.measured_at))
    if age - offset >= _DEADLINE_SECONDS:
        # Either our clock was put forward, or clicks are arriving too late to be answered.
        interaction.client.ctx.note_outage()
        offset = age
    history.clock_offset, history.measured_at = offset, now
    return age - offset


def _history(interaction: Interaction) -> _History:
    return _histories.setdefault(interaction.client, _History())
