"""Add the arena's bots, leagues and dares."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "arena_leagues",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.Column("played_at", sa.DateTime(), nullable=True),
        sa.Column("results", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_arena_leagues"),
    )
    op.create_index(
        "ix_arena_leagues_channel_id_game_played_at",
        "arena_leagues",
        ["channel_id", "game", "played_at"],
    )
    op.create_index("ix_arena_leagues_guild_id", "arena_leagues", ["guild_id"])
    op.create_index("ix_arena_leagues_played_at", "arena_leagues", ["played_at"])
    op.create_index(
        "uq_arena_leagues_open",
        "arena_leagues",
        ["channel_id", "game"],
        unique=True,
        sqlite_where=sa.text("closed_at IS NULL"),
        postgresql_where=sa.text("closed_at IS NULL"),
    )

    op.create_table(
        "arena_dares",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("design", sa.String(), nullable=False),
        sa.Column("posted_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_arena_dares_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_arena_dares"),
    )
    op.create_index("ix_arena_dares_guild_id", "arena_dares", ["guild_id"])
    op.create_index("ix_arena_dares_player_id", "arena_dares", ["player_id"])

    op.create_table(
        "arena_drafts",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("design", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name="fk_arena_drafts_player_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "game", name="pk_arena_drafts"),
    )
    op.create_table(
        "arena_entries",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("design", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["league_id"],
            ["arena_leagues.id"],
            name="fk_arena_entries_league_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["players.id"],
            name="fk_arena_entries_player_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_arena_entries"),
        sa.UniqueConstraint("league_id", "player_id", name="uq_arena_entries_league_id_player_id"),
    )
    op.create_index("ix_arena_entries_player_id", "arena_entries", ["player_id"])

    op.create_table(
        "arena_tries",
        sa.Column("dare_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("match_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("cracked", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(
            ["dare_id"], ["arena_dares.id"], name="fk_arena_tries_dare_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_arena_tries_match_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_arena_tries_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("dare_id", "player_id", name="pk_arena_tries"),
        sa.UniqueConstraint("match_id", name="uq_arena_tries_match_id"),
    )
    op.create_index("ix_arena_tries_player_id", "arena_tries", ["player_id"])
