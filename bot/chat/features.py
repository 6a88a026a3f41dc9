"""Every command and every piece of timed work. A new family of commands is one line here."""

from datetime import datetime
from typing import Any

from discord import app_commands

from bot.chat import (
    Commands,
    admin,
    autoplay,
    duels,
    explain,
    help,
    ledgers,
    play,
    privacy,
    solve,
    stats,
    tournaments,
)
from bot.chat.timers import Timer
from bot.services.context import Context

_rps = app_commands.Group(name="rps", description="Rock-paper-scissors against a learning opponent")
for _subcommand in (*play.SUBCOMMANDS, *autoplay.SUBCOMMANDS):
    _rps.add_command(_subcommand)

COMMANDS: Commands = (
    _rps,
    *duels.COMMANDS,
    *stats.COMMANDS,
    *explain.COMMANDS,
    *solve.COMMANDS,
    *tournaments.COMMANDS,
    *privacy.COMMANDS,
    *help.COMMANDS,
    *admin.COMMANDS,
)

TIMERS = (*tournaments.TIMERS, *getattr(duels, "TIMERS", ()), *getattr(ledgers, "TIMERS", ()))
POSTERS = (*tournaments.POSTERS, *getattr(duels, "POSTERS", ()))


def legacy_timers(client: Any) -> list[Timer]:
    """Polls each feature that has a `tick`."""

    async def always(ctx: Context) -> list[tuple[int, datetime]]:
        return [(0, ctx.in_service_since)]

    def polling(tick: Any) -> Timer:
        return Timer(always, lambda _ctx, _id: tick(client))

    own = [duels.timer(client)] if hasattr(duels, "timer") else []
    return own + [polling(each.tick) for each in (duels, ledgers) if hasattr(each, "tick")]
