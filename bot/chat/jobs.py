"""Slow work, sent to the worker process on a user's behalf."""

import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from bot.chat import lateness
from bot.chat.cards import Picture
from bot.chat.interaction import Interaction
from bot.services.worker import BusyError

_log = logging.getLogger(__name__)
_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")


def require_room(interaction: Interaction) -> None:
    """Raise `BusyError` if the queue is full. Call it before an expensive read for a job."""
    interaction.client.ctx.worker.require_room(interaction.user.id)


async def compute(
    interaction: Interaction, job: Callable[[*_Args], _Result], *args: *_Args
) -> _Result:
    """Run a module-level function in the worker. Its module must not import discord.py."""
    lateness.expect_slow_answer(interaction)
    return await interaction.client.ctx.worker.run(interaction.user.id, job, *args)


async def draw(
    interaction: Interaction, alt_text: str, chart: Callable[[*_Args], bytes], *args: *_Args
) -> Picture | None:
    """Draw a chart in the worker. Return None if that fails, so the card is sent without it."""
    try:
        return Picture(await compute(interaction, chart, *args), alt_text)
    except BusyError:
        raise
    except Exception:
        _log.exception("A chart failed to draw")
        return None
