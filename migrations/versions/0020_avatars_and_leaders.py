"""Record a player's avatar, and when a tournament's new leader was and will be announced."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("players", sa.Column("avatar", sa.String()))
    op.add_column("tournament_channels", sa.Column("leader_posted_at", sa.DateTime()))
    op.add_column("tournaments", sa.Column("leader_due_at", sa.DateTime()))
    op.create_index("ix_tournaments_leader_due_at", "tournaments", ["leader_due_at"])
