"""Live events, and a name and a role for a one-off tournament."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "live_events",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("host_id", sa.BigInteger()),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("experiment", sa.String()),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Integer(), nullable=False),
        sa.Column("fixed_partners", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("dealt", sa.Integer(), nullable=False),
        sa.Column("record", sa.JSON(), nullable=False),
        sa.Column("timed_from", sa.DateTime(), nullable=False),
        sa.Column("closes_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime()),
        sa.Column("card", sa.Integer(), nullable=False),
        sa.Column("shown", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["host_id"], ["players.id"], name=op.f("fk_live_events_host_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_live_events")),
    )
    with op.batch_alter_table("live_events") as batch_op:
        batch_op.create_index(batch_op.f("ix_live_events_due_at"), ["due_at"])
        batch_op.create_index(batch_op.f("ix_live_events_guild_id"), ["guild_id"])
        batch_op.create_index(batch_op.f("ix_live_events_host_id"), ["host_id"])
        batch_op.create_index(
            "uq_live_events_open",
            ["channel_id"],
            unique=True,
            sqlite_where=sa.text("due_at IS NOT NULL"),
            postgresql_where=sa.text("due_at IS NOT NULL"),
        )

    op.create_table(
        "live_seats",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("event_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("joined_at", sa.DateTime(), nullable=False),
        sa.Column("number", sa.Integer()),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("partner", sa.Integer()),
        sa.Column("pick", sa.Integer()),
        sa.Column("awaited", sa.Boolean(), nullable=False),
        sa.Column("missed", sa.Integer(), nullable=False),
        sa.Column("total", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"],
            ["live_events.id"],
            name=op.f("fk_live_seats_event_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_live_seats_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_live_seats")),
        sa.UniqueConstraint("event_id", "number", name=op.f("uq_live_seats_event_id_number")),
        sa.UniqueConstraint("event_id", "player_id", name=op.f("uq_live_seats_event_id_player_id")),
    )
    with op.batch_alter_table("live_seats") as batch_op:
        batch_op.create_index(batch_op.f("ix_live_seats_player_id"), ["player_id"])

    op.create_table(
        "live_plays",
        sa.Column("seat_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("round", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("pick", sa.Integer()),
        sa.Column("against", sa.Integer()),
        sa.Column("partner", sa.Integer()),
        sa.ForeignKeyConstraint(
            ["seat_id"], ["live_seats.id"], name=op.f("fk_live_plays_seat_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("seat_id", "round", name=op.f("pk_live_plays")),
    )
    with op.batch_alter_table("tournaments") as batch_op:
        batch_op.add_column(sa.Column("name", sa.String()))
        batch_op.add_column(sa.Column("role_id", sa.BigInteger()))
