"""The table that a game is played on. It is null for rock-paper-scissors."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("matches", sa.Column("game", sa.String(), nullable=True))
    op.add_column("matches", sa.Column("game_key", sa.String(), nullable=True))
