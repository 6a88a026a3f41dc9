"""A page of any ranking, as one viewer may see it."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import neg
from typing import Any

from sqlalchemy import Row, Select, func, select

from bot.db.tables.play import players
from bot.services.context import Context

PAGE_LINES = 10

Ranking = Select[*tuple[Any, ...]]
"""Rows of `player_id`, `name`, `merit`, `score` and `played`, such as rounds or weeks.

Rows sort by `merit`, highest first, and ties share a place. A `place` column overrides the place.
"""
Ranked = Row[*tuple[Any, ...]]
"""One of those rows, with whether its player is `hidden`."""


@dataclass(frozen=True)
class Line:
    place: int
    name: str | None
    """None for a player who is hidden from the viewer."""
    score: int
    played: int
    is_viewer: bool


@dataclass(frozen=True)
class Board:
    lines: tuple[Line, ...]
    own: Line | None
    """The viewer's line, whichever page it is on."""
    page: int
    """Counting from 0."""
    players: int

    @property
    def pages(self) -> int:
        return math.ceil(self.players / PAGE_LINES)


async def read_board(ctx: Context, ranking: Ranking, page: int, viewer_id: int) -> Board:
    """Read one page. Ties are common, so counting people per merit is faster than ranking all."""
    ranked = ranking.subquery()
    merit, player_id = ranked.c.merit, ranked.c.player_id
    shown = select(ranked, players.c.hidden).join(players, players.c.id == player_id)
    async with ctx.leaderboard_slots, ctx.db.read() as connection:
        counted = await connection.execute(select(merit, func.count()).group_by(merit))
        merits: list[int] = []
        # How many people are ahead of each merit. The last entry is the total.
        ahead = [0]
        for value, count in sorted(map(tuple, counted), reverse=True):
            merits.append(value)
            ahead.append(ahead[-1] + count)
        if not merits:
            return Board((), None, 0, 0)

        # The board may have shrunk since the button was made.
        page = min(max(page, 0), (ahead[-1] - 1) // PAGE_LINES)
        start, end = page * PAGE_LINES, min((page + 1) * PAGE_LINES, ahead[-1])
        top, bottom = (bisect_right(ahead, index) - 1 for index in (start, end - 1))
        near = select(player_id).where(merit.between(merits[bottom], merits[top]))
        near = near.order_by(merit.desc(), player_id).offset(start - ahead[top]).limit(PAGE_LINES)
        ids = (await connection.scalars(near)).all()
        found = await connection.execute(shown.where(player_id.in_([*ids, viewer_id])))

    def place(row: Ranked) -> int:
        counted_place = 1 + ahead[bisect_left(merits, -row.merit, key=neg)]
        return row.place if "place" in ranked.c else counted_place

    lines = {row.player_id: to_line(row, place(row), viewer_id) for row in found}
    on_page = tuple(lines[each] for each in ids if each in lines)
    return Board(on_page, lines.get(viewer_id), page, ahead[-1])


def to_line(row: Ranked, place: int, viewer_id: int | None) -> Line:
    is_viewer = row.player_id == viewer_id
    name = None if row.hidden and not is_viewer else row.name
    return Line(place, name, row.score, row.played, is_viewer)
