"""A page of any ranking, as one viewer may see it."""

import math
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, Select, func, or_, select

from bot.db.database import Queries
from bot.db.tables.play import players

PAGE_LINES = 10

Ranking = Select[*tuple[Any, ...]]
"""Rows of `player_id`, `name`, `place`, `score` and `played`, such as rounds or weeks."""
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


async def read_board(connection: Queries, ranking: Ranking, page: int, viewer_id: int) -> Board:
    """The database does the ranking, so only a page of rows reaches the event loop."""
    ranked = ranking.subquery()
    index = func.row_number().over(order_by=(ranked.c.place, ranked.c.player_id)) - 1
    numbered = (
        select(ranked, players.c.hidden, (index // PAGE_LINES).label("page"))
        .add_columns(func.count().over().label("players"))
        .join(players, players.c.id == ranked.c.player_id)
        .subquery()
    )
    # The last page comes too, in case the board has shrunk since the button was made.
    last_page = (numbered.c.players - 1) // PAGE_LINES
    page = min(max(page, 0), 2**31 - 1)
    wanted = or_(numbered.c.page.in_((page, last_page)), numbered.c.player_id == viewer_id)
    query = select(numbered).where(wanted).order_by(numbered.c.place, numbered.c.player_id)
    rows = (await connection.execute(query)).all()
    if not rows:
        return Board((), None, 0, 0)
    page = min(page, rows[-1].page)
    own = (to_line(row, viewer_id) for row in rows if row.player_id == viewer_id)
    lines = tuple(to_line(row, viewer_id) for row in rows if row.page == page)
    return Board(lines, next(own, None), page, rows[0].players)


def to_line(row: Ranked, viewer_id: int | None) -> Line:
    is_viewer = row.player_id == viewer_id
    name = None if row.hidden and not is_viewer else row.name
    return Line(row.place, name, int(row.score), row.played, is_viewer)
