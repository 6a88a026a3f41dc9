"""Ledgers, which take over the attempts spent in open tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "ledgers",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("secret", sa.LargeBinary(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_ledgers")),
    )
    op.create_index(op.f("ix_ledgers_expires_at"), "ledgers", ["expires_at"])
    op.create_table(
        "ledger_counts",
        sa.Column("ledger", sa.String(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ledger"], ["ledgers.name"], name=op.f("fk_ledger_counts_ledger"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("ledger", "digest", name=op.f("pk_ledger_counts")),
    )
    # A tournament's salt keyed the same hash that a ledger's secret does.
    op.execute(
        "INSERT INTO ledgers (name, guild_id, secret) "
        "SELECT 'tournament:' || id, guild_id, salt FROM tournaments "
        "WHERE salt IS NOT NULL AND id IN (SELECT tournament_id FROM tournament_spent_attempts)"
    )
    op.execute(
        "INSERT INTO ledger_counts (ledger, digest, times) "
        "SELECT name, digest, 1 FROM tournament_spent_attempts "
        "JOIN ledgers ON name = 'tournament:' || tournament_id"
    )
