"""A class's data, for its host."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from sqlalchemy import Row, select

from bot.core.errors import UserError
from bot.core.spreadsheet import figure
from bot.db.tables.play import players
from bot.features.live.rules import experiment
from bot.features.live.service import room
from bot.features.live.tables import Event, plays, seats
from bot.i18n import _
from bot.services.context import Context


async def data(
    ctx: Context, channel_id: int, event_id: int, user_id: int, named: bool
) -> tuple[Event, Sequence[str], list[tuple[object, ...]]]:
    """For its host, a class's columns, and a row for each person and round."""
    async with ctx.db.read() as connection:
        event = await room.find(connection, channel_id, event_id)
        if user_id != event.host_id or event.experiment is None:
            raise UserError(_("Only the host can download the data. `/privacy export` has yours."))
        table, totals = experiment.loads(event.experiment), defaultdict[int, Fraction](Fraction)
        query = (
            select(plays, seats.c.number, seats.c.side, seats.c.name, players.c.hidden)
            .select_from(plays.join(seats).outerjoin(players))
            .where(seats.c.event_id == event_id)
            .order_by(plays.c.round, seats.c.number)
        )

        def cells(row: Row[*tuple[Any, ...]]) -> tuple[object, ...]:
            name = ("" if row.hidden else row.name,) if named else ()
            side = table.game.sides[row.side] if table.sides[1:] else ""
            played: tuple[object, ...] = ("",) * 4
            if row.pick is not None:
                payoff = table.payoffs[row.side][row.pick][row.against]
                totals[row.number] += payoff
                played = (
                    table.game.options(row.side)[row.pick],
                    f"P{row.partner}" if row.partner else "bot",
                    table.game.options(1 - row.side)[row.against],
                    figure(payoff),
                )
            total = figure(totals[row.number])
            return (row.round, f"P{row.number}", *name, side, *played, total)

        rows: list[tuple[object, ...]] = []
        # In parts, so that thousands of rows do not hold up the event loop.
        async for part in (await connection.stream(query)).partitions(200):
            rows += map(cells, part)
    who = ("player", "name") if named else ("player",)
    return (
        event,
        ("round", *who, "side", "pick", "partner", "partner_pick", "payoff", "total"),
        rows,
    )
