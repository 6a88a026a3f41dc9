"""Move a saved learning rate of 0.1 to 0.5. The old default was saved as if it had been chosen."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_PLAYERS = sa.table(
    "players", sa.column("id", sa.BigInteger()), sa.column("preferences", sa.JSON())
)


def upgrade() -> None:
    connection = op.get_bind()
    moved = []
    for player_id, saved in connection.execute(sa.select(_PLAYERS)):
        if saved.get("mwu", {}).get("learning_rate") == 0.1:
            saved["mwu"]["learning_rate"] = 0.5
            moved.append({"player_id": player_id, "preferences": saved})
    if moved:
        update = sa.update(_PLAYERS).where(_PLAYERS.c.id == sa.bindparam("player_id"))
        connection.execute(update, moved)
