"""Add each server's daily post, and the names that people agreed to show on it."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "daily_channels",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.Date(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id", name="pk_daily_channels"),
    )
    op.create_index("ix_daily_channels_due_at", "daily_channels", ["due_at"])
    op.create_table(
        "board_names",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name="fk_board_names_player_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "guild_id", name="pk_board_names"),
    )
    op.create_index("ix_board_names_guild_id", "board_names", ["guild_id"])
