"""Store each live event's format, and the groups of a class that plays a group game."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column(
        "live_events", sa.Column("format", sa.String(), nullable=False, server_default="table")
    )
    op.execute("UPDATE live_events SET format = 'knockout' WHERE experiment IS NULL")
    op.add_column("live_seats", sa.Column("group_index", sa.Integer()))
    op.add_column("live_plays", sa.Column("group_index", sa.Integer()))
    op.add_column("live_plays", sa.Column("position", sa.Integer()))
    op.add_column("live_plays", sa.Column("points", sa.Double()))
    op.create_table(
        "live_group_rounds",
        sa.Column("event_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("round", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hands", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"],
            ["live_events.id"],
            name=op.f("fk_live_group_rounds_event_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("event_id", "round", name=op.f("pk_live_group_rounds")),
    )
