"""The table that a duel is played on, and its luck. Both are null for rock-paper-scissors."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("duels", sa.Column("game", sa.String(), nullable=True))
    op.add_column("duels", sa.Column("rolls", sa.LargeBinary(), nullable=True))
