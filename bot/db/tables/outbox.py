"""The messages that the bot has to send or keep true, and the last trouble in each channel."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, String, Table

from bot.db.schema import UtcTime, metadata

# A row goes once its message will never change again.
posts = Table(
    "outbox_posts",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("feature", String, nullable=False),
    Column("subject_id", BigInteger, nullable=False),
    Column("part", String, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    # Until it is sent, its place among the feature's sends in the channel.
    Column("position", Integer),
    # When it was sent, or may have been: where to look in the channel's history.
    Column("tried_at", UtcTime),
    # When to deliver it. During a delivery, the end of the lease.
    Column("due_at", UtcTime, index=True),
    # Whether the subject has changed since the last delivery began.
    Column("changed", Boolean, nullable=False, default=False),
    Column("editable_at", UtcTime),
    Column("failures_in_a_row", Integer, nullable=False, default=0),
    Column("failure", String),
    Index(None, "subject_id"),
    Index(None, "channel_id"),
)

failures = Table(
    "outbox_failures",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("feature", String, primary_key=True),
    Column("failure", String, nullable=False),
    Column("failed_at", UtcTime, nullable=False),
)
