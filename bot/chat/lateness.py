"""When each interaction arrived, and a warning for the host when clicks are answered late."""

import asyncio
import logging
import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import discord

from bot.chat.interaction import Interaction

_log = logging.getLogger(__name__)

_DEADLINE_SECONDS = 3
_SECONDS_BETWEEN_WARNINGS = 60
# Far more than any clock drifts in a second.
_DRIFT = 0.001


@dataclass
class _Record:
    least_gap: float = math.inf
    measured_at: float = 0
    late_clicks: int = 0
    warned_at: float = -math.inf


_records: WeakKeyDictionary[discord.Client, _Record] = WeakKeyDictionary()


def arrival(interaction: Interaction) -> float:
    """When it reached this machine, by the loop's clock, however long it then lay unread.

    Its id holds Discord's time, which may differ from ours by any amount. The least recent gap
    between the two is taken for that difference, and the rest for waiting.
    """
    if "arrival" not in interaction.extras:
        record, now = _record(interaction), asyncio.get_running_loop().time()
        gap = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        least = min(gap, record.least_gap + _DRIFT * (now - record.measured_at))
        if gap - least >= _DEADLINE_SECONDS:
            # Either our clock was put forward, or clicks are arriving too late to be answered.
            interaction.client.ctx.note_outage()
            least = gap
        record.least_gap, record.measured_at = least, now
        interaction.extras["arrival"] = now - (gap - record.least_gap)
    return float(interaction.extras["arrival"])


def expect_slow_answer(interaction: Interaction) -> None:
    """It has heavy work to wait for, so a slow answer is no sign of trouble."""
    interaction.extras["expected_slow"] = True


def note_answer(interaction: Interaction) -> None:
    """Warn of a late click, at most once a minute."""
    now = asyncio.get_running_loop().time()
    seconds = now - arrival(interaction)
    late = seconds >= interaction.client.ctx.deadlines.late
    if not late or not interaction.message or "expected_slow" in interaction.extras:
        return
    expect_slow_answer(interaction)  # So that a second answer is not counted again.
    record = _record(interaction)
    record.late_clicks += 1
    if now - record.warned_at >= _SECONDS_BETWEEN_WARNINGS:
        _log.warning(
            "A click was answered late, after %.1f s (late clicks since starting: %d). "
            "Check this machine's processor, disk and connection",
            seconds,
            record.late_clicks,
        )
        record.warned_at = now


def _record(interaction: Interaction) -> _Record:
    return _records.setdefault(interaction.client, _Record())
