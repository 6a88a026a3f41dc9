"""Repair the season days of entries whose week was rescheduled after they were made."""

from datetime import timedelta

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_tournaments = sa.table("tournaments", sa.column("id"), sa.column("season_day", sa.Date))
_entries = sa.table(
    "tournament_entries",
    *(sa.column(name, sa.BigInteger) for name in ("tournament_id", "player_id", "guild_id")),
    sa.column("entered_at"),
    sa.column("season_day", sa.Date),
)


def upgrade() -> None:
    connection = op.get_bind()
    weekly = (
        sa.select(_entries, _tournaments.c.season_day.label("day"))
        .join(_tournaments, _tournaments.c.id == _entries.c.tournament_id)
        .where(_tournaments.c.season_day.is_not(None))
        # One that rightly counts already keeps its week, whichever was entered first.
        .order_by(
            _entries.c.season_day.is_distinct_from(_tournaments.c.season_day),
            _entries.c.entered_at,
        )
    )
    counted = set()
    for entry in connection.execute(weekly).all():
        week = (entry.player_id, entry.guild_id, entry.day - timedelta(days=entry.day.weekday()))
        day = None if week in counted else entry.day
        counted.add(week)
        if day != entry.season_day:
            own = _entries.update().filter_by(
                tournament_id=entry.tournament_id, player_id=entry.player_id
            )
            connection.execute(own.values(season_day=day))
