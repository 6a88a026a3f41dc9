"""Record a player's avatar, and when a channel last announced a tournament's new leader."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("players", sa.Column("avatar", sa.String()))
    op.add_column("tournament_channels", sa.Column("leader_posted_at", sa.DateTime()))
