"""How far the answer to one interaction has got."""

import asyncio
from dataclasses import dataclass

from bot.chat.interaction import Interaction


@dataclass
class AnswerState:
    arrived_at: float | None = None
    """By the event loop's clock. `lateness.arrival` sets it."""
    warn_if_late: bool = True
    defer_timer: asyncio.TimerHandle | None = None
    """Starts `defer_task` if the handler is slow to answer."""
    defer_task: asyncio.Task[None] | None = None
    acknowledged: bool = False
    """Whether Discord has accepted a first response."""
    has_placeholder: bool = False
    """Whether a private "thinking" message is waiting to be replaced."""


def state_of(interaction: Interaction) -> AnswerState:
    state: AnswerState = interaction.extras.setdefault(AnswerState, AnswerState())
    return state
