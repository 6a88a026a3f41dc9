"""Keep what a game's result said about its player, after the opponents have forgotten them."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_FORGOTTEN = sa.text(
    "SELECT id, player_id, opponent, seq, rounds_before FROM matches "
    "WHERE kind = 'casual' AND NOT fresh AND NOT remembered ORDER BY player_id, opponent, seq DESC"
)
_MARK = sa.text("UPDATE matches SET remembered_until = :seq WHERE id = :id").bindparams(
    sa.bindparam("id", type_=sa.BigInteger())
)


def upgrade() -> None:
    op.add_column("matches", sa.Column("remembered_until", sa.Integer(), nullable=True))
    op.add_column("matches", sa.Column("called", sa.Integer(), nullable=True))

    # When a game was forgotten was not stored. It was remembered at least until the last game that
    # built on the same memory, and each memory begins with a game that has no rounds before it.
    connection, marks = op.get_bind(), []
    last_games: dict[tuple[int, str], int] = {}
    for game in connection.execute(_FORGOTTEN).all():
        memory = game.player_id, game.opponent
        marks.append({"id": game.id, "seq": last_games.setdefault(memory, game.seq)})
        if not game.rounds_before:
            del last_games[memory]
    if marks:
        connection.execute(_MARK, marks)
