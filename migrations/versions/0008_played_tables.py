"""The table that a game is played on. It is null for rock-paper-scissors."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("matches", sa.Column("game", sa.String(), nullable=True))
    op.add_column("matches", sa.Column("game_key", sa.String(), nullable=True))
    is_open = sa.text("status = 'open' AND kind = 'table'")
    op.create_index(
        "uq_matches_open_table",
        "matches",
        ["player_id"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
