"""Drop a live seat's rounded total, and record its last pick, its card and the host's last tap."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    # The exact total follows from the seat's rows in live_plays and the event's table.
    op.drop_column("live_seats", "total")
    op.add_column("live_seats", sa.Column("picked_in", sa.Integer()))
    op.add_column(
        "live_seats",
        sa.Column("unreached", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("live_events", sa.Column("controlled_at", sa.DateTime()))
    op.execute(
        "UPDATE live_seats SET picked_in = "
        "(SELECT e.round FROM live_events e WHERE e.id = live_seats.event_id) "
        "WHERE pick IS NOT NULL"
    )
