"""Keep each player's season total, from the weeks closed so far, and index the duel board."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_BEST = [f"best_{number}" for number in range(1, 6)]
_COLUMNS = ("guild_id", "player_id", "name", "score", "rounds", "place", "season_day")
_entries = sa.table("tournament_entries", *map(sa.column, _COLUMNS))


def upgrade() -> None:
    totals = op.create_table(
        "season_totals",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("score", "weeks", *_BEST)),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_season_totals_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "guild_id", "season", name="pk_season_totals"),
    )

    day, score = _entries.c.season_day, _entries.c.score
    year, month = (sa.cast(sa.extract(part, day), sa.Integer) for part in ("year", "month"))
    counted = (
        sa.select(
            *_entries.c["player_id", "guild_id", "name"],
            (year * 4 + (month - 1) // 3).label("season"),
            sa.case((score > 0, score), else_=0).label("score"),
        )
        .where(day.is_not(None), _entries.c.place.is_not(None), _entries.c.rounds == 100)
        .subquery()
    )
    key = ("player_id", "guild_id", "season")
    nth = sa.func.row_number().over(partition_by=[*counted.c[key]], order_by=counted.c.score.desc())
    weeks = sa.select(counted, nth.label("nth")).subquery()
    best = (sa.func.max(sa.case((weeks.c.nth == n, weeks.c.score), else_=0)) for n in range(1, 6))
    summed = (sa.func.max(weeks.c.name), sa.func.sum(weeks.c.score), sa.func.count(), *best)
    rows = sa.select(*weeks.c[key], *summed).where(weeks.c.nth <= 5).group_by(*weeks.c[key])
    op.execute(totals.insert().from_select([*totals.c], rows))
    op.create_index(
        "ix_season_totals_board",
        "season_totals",
        ["guild_id", "season", "score", "player_id"],
    )
    op.create_index(
        "ix_ratings_guild_id_rating_rivals_met", "ratings", ["guild_id", "rating", "rivals_met"]
    )
