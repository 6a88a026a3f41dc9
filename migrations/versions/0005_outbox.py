"""One outbox for every feature, which takes over the tournaments' queues and pauses."""

from datetime import timedelta
from hashlib import blake2s

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_FEATURE = "tournament"
_MOVED = ("paused", "post_at", "failures_in_a_row", "failure", "failed_at")


def upgrade() -> None:
    posts = op.create_table(
        "outbox_posts",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("feature", sa.String(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), nullable=False),
        sa.Column("part", sa.String(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("position", sa.Integer()),
        sa.Column("tried_at", sa.DateTime()),
        sa.Column("due_at", sa.DateTime()),
        sa.Column("changed", sa.Boolean(), nullable=False),
        sa.Column("editable_at", sa.DateTime()),
        sa.Column("failures_in_a_row", sa.Integer(), nullable=False),
        sa.Column("failure", sa.String()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outbox_posts")),
    )
    for column in ("channel_id", "due_at", "subject_id"):
        op.create_index(op.f(f"ix_outbox_posts_{column}"), "outbox_posts", [column])
    op.create_table(
        "outbox_failures",
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("feature", sa.String(), nullable=False),
        sa.Column("failure", sa.String(), nullable=False),
        sa.Column("failed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("channel_id", "feature", name=op.f("pk_outbox_failures")),
    )

    op.execute(
        "INSERT INTO outbox_failures SELECT channel_id, 'tournament', failure, failed_at "
        "FROM tournament_channels WHERE failure IS NOT NULL"
    )
    # A post that was still queued replaces the guess that it was sent.
    op.bulk_insert(posts, list({row["id"]: row for row in (*_sent(), *_queued())}.values()))

    op.drop_table("tournament_posts")
    with op.batch_alter_table("tournament_channels") as channels:
        channels.drop_index(op.f("ix_tournament_channels_post_at"))
        for column in _MOVED:
            channels.drop_column(column)
    # The ledgers hold these.
    op.drop_table("tournament_spent_attempts")
    with op.batch_alter_table("tournaments") as tournaments:
        tournaments.drop_column("salt")


def _sent() -> list[dict[str, object]]:
    """Open tournaments' posts. Their ids were not stored, so the first edit looks for each."""
    rows = []
    tournaments = _table("tournaments")
    for each in op.get_bind().execute(
        tournaments.select().where(tournaments.c.due_at.is_not(None))
    ):
        times = {"opening": each.opens_at}
        if each.due_at == each.closes_at:
            notice = min(timedelta(days=1), (each.closes_at - each.opens_at) / 4)
            times["reminder"] = each.closes_at - notice
        for part, at in times.items():
            rows.append(_post(each.id, part, each.channel_id) | {"tried_at": at, "editable_at": at})
    return rows


def _queued() -> list[dict[str, object]]:
    old, channels = _table("tournament_posts"), _table("tournament_channels")
    query = (
        sa.select(old, *(channels.c[name] for name in _MOVED))
        .join(channels, channels.c.channel_id == old.c.channel_id)
        .order_by(old.c.position)
    )
    rows, seen = [], set()
    for each in op.get_bind().execute(query):
        row = _post(each.tournament_id, each.kind, each.channel_id)
        row |= {"position": each.position, "tried_at": each.tried_at}
        # The first in each queue holds its turn, or its pause. A deleted channel gets one more
        # try, whose failure ends its schedule.
        if each.channel_id not in seen:
            seen.add(each.channel_id)
            row |= {
                "due_at": each.failed_at if each.failure == "channel_gone" else each.post_at,
                "failures_in_a_row": each.failures_in_a_row,
                "failure": each.failure if each.failures_in_a_row else None,
            }
        rows.append(row)
    return rows


def _post(tournament_id: int, part: str, channel_id: int) -> dict[str, object]:
    digest = blake2s(f"{tournament_id}:{part}".encode(), digest_size=7).digest()
    return dict.fromkeys(("position", "tried_at", "due_at", "editable_at", "failure")) | {
        "id": int.from_bytes(digest),
        "feature": _FEATURE,
        "subject_id": tournament_id,
        "part": part,
        "channel_id": channel_id,
        "changed": False,
        "failures_in_a_row": 0,
    }


def _table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())
