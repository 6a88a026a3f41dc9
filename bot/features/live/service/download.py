"""A class's data, for its host."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sqlalchemy import Row, exists, func, select

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.live.rules import experiment
from bot.features.live.service import groups
from bot.features.live.tables import IS_OPEN, Event, FormatKey, events, plays, seats
from bot.i18n import _
from bot.services.context import Context
from bot.services.csv_files import payoff_cell

_CLASSES_A_PAGE = 25
# One blank name in a class list is no secret, and two leave an even guess.
_FEWEST_UNNAMED = 3

_PlayRow = Row[*tuple[Any, ...]]
_Layout = tuple[Sequence[str], Callable[[_PlayRow], tuple[object, ...]]]
"""A format's own columns, and what gives a row's cells for them, for its payoff and its total."""


@dataclass(frozen=True)
class ClassPage:
    """Some of a host's classes, latest first."""

    events: Sequence[Event]
    chosen: Event
    newer: int | None
    """The id of the first class on the page before, if there is one."""
    older: int | None


@dataclass(frozen=True)
class ClassData:
    columns: Sequence[str]
    rows: list[tuple[object, ...]]
    """One for each person and round."""
    cover: int
    """How many people are unnamed only so that someone else cannot be found by elimination."""


async def hosted(ctx: Context, guild_id: int, host_id: int, event_id: int | None) -> ClassPage:
    """The page of their ended classes in this server that holds `event_id`, or else the latest."""
    query = (
        select(events.c.id, events.c.record)
        .filter_by(guild_id=guild_id, host_id=host_id)
        .where(events.c.experiment.is_not(None), ~IS_OPEN)
        .order_by(events.c.opened_at.desc(), events.c.id)
    )
    async with ctx.db.read() as connection:
        ids = [row.id for row in await connection.execute(query) if row.record]
        if event_id is None and not ids:
            raise UserError(
                _("No class that you hosted in this server has ended. `/live class` starts one.")
            )
        if event_id is not None and event_id not in ids:
            if not await connection.scalar(select(exists().where(events.c.id == event_id))):
                raise UserError(_("That event no longer exists."))
            raise UserError(_("Only the host can download the data. `/privacy export` has yours."))
        at = 0 if event_id is None else ids.index(event_id)
        start = at - at % _CLASSES_A_PAGE
        end = start + _CLASSES_A_PAGE
        on_page = query.with_only_columns(events).where(events.c.id.in_(ids[start:end]))
        found = [Event.of(row) for row in await connection.execute(on_page)]
    return ClassPage(
        found,
        found[at - start],
        newer=ids[start - _CLASSES_A_PAGE] if start else None,
        older=ids[end] if end < len(ids) else None,
    )


async def data(ctx: Context, event: Event, named: bool) -> ClassData:
    query = (
        select(plays, seats.c.number, seats.c.side)
        .join(seats)
        .where(seats.c.event_id == event.id)
        .order_by(plays.c.round, seats.c.number)
    )
    rows: list[tuple[object, ...]] = []
    async with ctx.db.read() as connection:
        names, cover = await _names(connection, event) if named else ({}, 0)
        columns, cells = await _LAYOUTS[event.format](connection, event)
        # In parts, so that thousands of rows do not hold up the event loop.
        async for part in (await connection.stream(query)).partitions(200):
            for row in part:
                name = (names.get(row.number, ""),) if named else ()
                rows.append((row.round, f"P{row.number}", *name, *cells(row)))
    who = ("player", "name") if named else ("player",)
    return ClassData(("round", *who, *columns, "payoff", "total"), rows, cover)


async def _table_layout(_connection: Queries, event: Event) -> _Layout:
    assert event.experiment
    table, totals = experiment.loads(event.experiment), defaultdict[int, Fraction](Fraction)

    def cells(row: _PlayRow) -> tuple[object, ...]:
        side = table.matrix.sides[row.side] if table.sides[1:] else ""
        played: tuple[object, ...] = ("",) * 4
        if row.pick is not None:
            payoff = table.payoffs[row.side][row.pick][row.against]
            totals[row.number] += payoff
            played = (
                table.matrix.options(row.side)[row.pick],
                f"P{row.partner}" if row.partner else "bot",
                table.matrix.options(1 - row.side)[row.against],
                payoff_cell(payoff),
            )
        return (side, *played, payoff_cell(totals[row.number]))

    return ("side", "pick", "partner", "partner_pick"), cells


async def _groups_layout(connection: Queries, event: Event) -> _Layout:
    settings = [*map(groups.settings_of, groups.GroupFormat(event).plan.treatments)]
    rounds, totals = await groups.all_rounds(connection, event.id), defaultdict[int, float](float)

    def cells(row: _PlayRow) -> tuple[object, ...]:
        treatment = (row.round - 1) // event.length
        facts = groups.facts_of(rounds[row.round - 1], row.group_index, row.position)
        totals[row.number] += row.points or 0
        points = (each and round(each, 4) for each in (row.points, totals[row.number]))
        played = ("" if each is None else each for each in (*facts.values(), *points))
        return (treatment + 1, *settings[treatment].values(), *played)

    return ("treatment", *settings[0], *groups.FACTS), cells


_LAYOUTS: dict[str, Callable[[Queries, Event], Awaitable[_Layout]]] = {
    FormatKey.TABLE: _table_layout,
    FormatKey.GROUPS: _groups_layout,
}


async def _names(connection: Queries, event: Event) -> tuple[dict[int, str], int]:
    """The names that the host may see, by seat number, and how many are held back as cover.

    Leaving out a hidden person's rows would not protect them, since their picks are also in their
    partners' rows and in the room's counts. The same goes for someone who has deleted their data.
    """
    query = (
        select(seats.c.number, seats.c.name, seats.c.player_id, players.c.hidden)
        .select_from(seats.outerjoin(players))
        .where(seats.c.event_id == event.id, exists().where(plays.c.seat_id == seats.c.id))
        # Seat ids are random and never shown, so the cover is random, and the same every time.
        .order_by(seats.c.id)
    )
    people = (await connection.execute(query)).all()
    remaining = await connection.scalar(select(func.count()).where(seats.c.event_id == event.id))
    deleted = event.dealt - remaining
    # The host knows their own rows, and a scripted classmate is no one's cover.
    students = [each for each in people if each.player_id not in (None, event.host_id)]
    visible = [each for each in students if not each.hidden]
    unnamed = len(students) - len(visible) + deleted
    cover = visible[: max(0, _FEWEST_UNNAMED - unnamed)] if unnamed else []
    names = {each.number: each.name for each in people if not each.hidden and each not in cover}
    return names, len(cover)
