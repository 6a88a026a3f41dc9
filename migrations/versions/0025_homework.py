"""Add homework: assignments, students, their work, and the classes that count for it."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("live_events", sa.Column("assignment_id", sa.BigInteger(), nullable=True))
    op.create_table(
        "homework_assignments",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("tasks", sa.JSON(), nullable=False),
        sa.Column("salt", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("zone", sa.String(), nullable=False),
        sa.Column("typed", sa.JSON(), nullable=False),
        sa.Column("postings", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_homework_assignments"),
    )
    op.create_index(
        "ix_homework_assignments_guild_id_due_at", "homework_assignments", ["guild_id", "due_at"]
    )
    op.create_index("ix_homework_assignments_created_at", "homework_assignments", ["created_at"])

    op.create_table(
        "homework_students",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("number", sa.String(), nullable=False),
        sa.Column("agreed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name="fk_homework_students_player_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("guild_id", "player_id", name="pk_homework_students"),
    )
    op.create_index("ix_homework_students_player_id", "homework_students", ["player_id"])

    op.create_table(
        "homework_work",
        sa.Column("assignment_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("choice", sa.Integer(), nullable=True),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("game_key", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["assignment_id"],
            ["homework_assignments.id"],
            name="fk_homework_work_assignment_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name="fk_homework_work_player_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "assignment_id", "player_id", "task", "number", name="pk_homework_work"
        ),
    )
    op.create_index("ix_homework_work_player_id", "homework_work", ["player_id"])
