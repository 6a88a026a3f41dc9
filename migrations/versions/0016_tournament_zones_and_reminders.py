"""Give each tournament its own zone, and note which close its latest reminder announced."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column(
        "tournaments", sa.Column("zone", sa.String(), nullable=False, server_default="UTC")
    )
    op.add_column("tournaments", sa.Column("reminded_for", sa.DateTime(), nullable=True))
    # Dates stay as they were shown: in the channel's zone, or else in another of the server's.
    op.execute(
        "UPDATE tournaments SET zone = COALESCE("
        "(SELECT c.zone FROM tournament_channels c WHERE c.channel_id = tournaments.channel_id), "
        "(SELECT c.zone FROM tournament_channels c WHERE c.guild_id = tournaments.guild_id "
        "AND c.zone IS NOT NULL ORDER BY c.channel_id LIMIT 1), 'UTC')"
    )
    op.execute("UPDATE tournaments SET reminded_for = closes_at WHERE due_at = closes_at")
    # Release 1.0.0 did not store its messages' ids, so they cannot be edited.
    op.execute(
        "DELETE FROM outbox_posts "
        "WHERE feature = 'tournament' AND position IS NULL AND message_id IS NULL"
    )
