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
    """Call it before reading a job's data, so that in a flood a refusal costs the clicks little."""
    interaction.client.ctx.worker.require_room(interaction.user.id)


async def compute(
    interaction: Interaction, job: Callable[[*_Args], _Result], *args: *_Args
) -> _Result:
    """Run a module-level function from outside `bot.chat`, so the worker never loads Discord."""
    lateness.expect_slow_answer(interaction)
    return await interaction.client.ctx.worker.run(interaction.user.id, job, *args)


async def draw(
    interaction: Interaction, alt_text: str, chart: Callable[[*_Args], bytes], *args: *_Args
) -> Picture | None:
    """A chart from the worker, or None if it fails to draw: the card then goes without."""
    try:
        return Picture(await compute(interaction, chart, *args), alt_text)
    except BusyError:
        raise
    except Exception:
        _log.exception("A chart failed to draw")
        return None
