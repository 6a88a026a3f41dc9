"""The messages that the bot has to send or keep true, and the last trouble in each channel."""

from datetime import datetime

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Record


class PostRow(Record):
    """It goes once its message will never change again."""

    __tablename__ = "outbox_posts"

    id: Mapped[Key]
    feature: Mapped[str]
    subject_id: Mapped[Id] = mapped_column(index=True)
    part: Mapped[str]
    channel_id: Mapped[Id] = mapped_column(index=True)
    message_id: Mapped[Id | None]
    # Until it is sent, its place among the feature's sends in the channel.
    position: Mapped[int | None]
    # When it was sent, or may have been: where to look in the channel's history.
    tried_at: Mapped[datetime | None]
    # When to deliver it. During a delivery, the end of the lease.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # Whether the subject has changed since the last delivery began.
    changed: Mapped[bool] = mapped_column(default=False)
    editable_at: Mapped[datetime | None]
    failures_in_a_row: Mapped[int] = mapped_column(default=0)
    failure: Mapped[str | None]
    # The attachment id of each picture that the message is known to have, by its fingerprint.
    pictures: Mapped[dict[str, int] | None] = mapped_column(JSON)


class FailureRow(Record):
    __tablename__ = "outbox_failures"

    channel_id: Mapped[Key]
    feature: Mapped[str] = mapped_column(primary_key=True)
    failure: Mapped[str]
    failed_at: Mapped[datetime]


posts, failures = PostRow.__table__, FailureRow.__table__
