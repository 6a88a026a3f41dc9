"""Daily attempts and ladder rungs."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "daily_attempts",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("match_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("lapses_at", sa.DateTime(), nullable=True),
        sa.Column("guess", sa.String(), nullable=True),
        sa.Column("points", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["match_id"],
            ["matches.id"],
            name=op.f("fk_daily_attempts_match_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name=op.f("fk_daily_attempts_player_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "day", name=op.f("pk_daily_attempts")),
        sa.UniqueConstraint("match_id", name=op.f("uq_daily_attempts_match_id")),
    )
    op.create_index(op.f("ix_daily_attempts_guild_id_day"), "daily_attempts", ["guild_id", "day"])
    op.create_index(op.f("ix_daily_attempts_lapses_at"), "daily_attempts", ["lapses_at"])
    op.create_table(
        "ladder_rungs",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rung", sa.String(), nullable=False),
        sa.Column("best", sa.Integer(), nullable=True),
        sa.Column("open_match_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["open_match_id"],
            ["matches.id"],
            name=op.f("fk_ladder_rungs_open_match_id"),
            ondelete="SET NULL",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name=op.f("fk_ladder_rungs_player_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "rung", name=op.f("pk_ladder_rungs")),
    )
    op.create_index(op.f("ix_ladder_rungs_open_match_id"), "ladder_rungs", ["open_match_id"])
