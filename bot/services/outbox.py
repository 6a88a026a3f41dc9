"""A transactional outbox: messages that are sent exactly once, and then kept up to date.

A post is the row for one message; `db/tables/outbox.py` explains its columns. It stores no text,
because cards are rendered at delivery. A feature calls `send` or `edit` inside its own write.

The sender, `chat/posting.py`, calls `claim` to lease a post, `begin` just before the request, and
then `delivered`, `drop`, `failed` or `undrawable`. If it dies, its lease expires, and
`Post.tried_at` tells the next sender to search the channel for the message before sending it again.

One feature's new messages in one channel are sent in order, under the channel's lock. A post that
cannot be rendered does not hold up the rest. An edit is one statement, and needs no lock.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Row,
    Select,
    and_,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal,
    select,
    update,
)

from bot.db.database import Queries
from bot.db.tables.outbox import failures, posts
from bot.services import languages
from bot.services.context import Context
from bot.services.stores import in_short_writes

LEASE = timedelta(minutes=2)
CLOSED = "closed"
"""The feature of a post that `close` has taken over. Its `part` is the language to draw it in."""

_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=15), timedelta(hours=1)
_MOST_RENDER_FAILURES = 6
# How many posts `upcoming` lists. It is small, because a new urgent post waits behind them all.
_MOST_UPCOMING = 20
_UNSENT = posts.c.position.is_not(None)

# Every post runs these statements. Building one costs more than running it, so they are constants.
_FOR_SUBJECT = and_(
    posts.c.subject_id == bindparam("subject"),
    posts.c.feature == bindparam("of_feature"),
    posts.c.part == bindparam("of_part"),
)
_THIS = posts.c.id == bindparam("post")
# During a delivery, `due_at` is the end of the lease. If it is unchanged, this sender still has it.
_HELD = _THIS & (posts.c.due_at == bindparam("lease_ends"))
_INSERT = insert(posts).execution_options(by_key=True)
_UPDATE = update(posts).execution_options(by_key=True)
_CHANGE, _CHANGE_HELD = _UPDATE.where(_THIS), _UPDATE.where(_HELD)
_CLAIM = _CHANGE.where(posts.c.due_at <= bindparam("now")).values(changed=False).returning(posts)
_RELEASE = _CHANGE_HELD.returning(posts.c.changed)
_DELETE_UNLESS_CHANGED = delete(posts).where(_HELD, ~posts.c.changed).execution_options(by_key=True)
# A post that is already due, or is not yet sent, keeps its due time.
_REDRAW = _UPDATE.where(_FOR_SUBJECT).values(
    changed=True, due_at=func.coalesce(posts.c.due_at, posts.c.editable_at)
)
_QUEUE = (
    select(posts)
    .filter_by(channel_id=bindparam("channel"), feature=bindparam("feature"))
    .where(_UNSENT)
    .order_by(posts.c.position)
    .execution_options(by_key=True)
)


class Subject(NamedTuple):
    """What a message is about, such as `Subject("tournament", 12, "results")`."""

    feature: str
    id: int
    part: str = ""


class Failure(StrEnum):
    TEMPORARY = "temporary"
    UNEXPLAINED = "unexplained"
    """A refusal with no error code, perhaps from a proxy. Two in a row count as permanent."""
    MESSAGE_GONE = "message_gone"
    CHANNEL_GONE = "channel_gone"
    NO_ACCESS = "no_access"
    NO_PERMISSION = "no_permission"
    THREAD_CLOSED = "thread_closed"
    AUTOMOD = "automod"
    REFUSED = "refused"
    UNDRAWABLE = "undrawable"
    """The bot's own code raised an error. It is never a channel's `Trouble`."""


@dataclass(frozen=True)
class Post:
    id: int
    subject: Subject
    channel_id: int
    message_id: int | None
    unsent: bool
    tried_at: datetime | None
    """When a send was last attempted. Its message may have arrived."""
    lease: timedelta
    lease_ends: datetime
    failure: Failure | None
    """Why the last attempt failed, if it did."""
    pictures: Mapping[str, int]
    """The attachment ids of the message's pictures, by fingerprint."""


@dataclass(frozen=True)
class Trouble:
    """A feature's last failure to send in a channel."""

    failure: Failure
    failed_at: datetime
    ongoing: bool
    """Whether a post that failed is still unsent."""
    paused: bool
    """Whether nothing more is sent until `resume`."""


async def send(ctx: Context, connection: Queries, subject: Subject, channel_id: int) -> None:
    """Queue a new message. It locks the channel, so lock any players first."""
    await ctx.db.lock(connection, channel_id)
    ahead = await _queue(connection, channel_id, subject.feature)
    last = ahead[-1].position if ahead else 0
    due_at = None if _drawable(ahead) else ctx.now()
    await _add(ctx, connection, subject, channel_id, position=last + 1, due_at=due_at)


async def edit(ctx: Context, connection: Queries, subject: Subject) -> None:
    """Redraw the subject's messages. Edits that wait together become one."""
    await connection.execute(_REDRAW, _subject_params(subject))
    ctx.wake_timers()


async def edit_message(
    ctx: Context, connection: Queries, subject: Subject, channel_id: int, message_id: int
) -> None:
    """As `edit`, for a message that the outbox did not send, such as the answer to a command."""
    known = _REDRAW.where(posts.c.message_id == message_id)
    if (await connection.execute(known, _subject_params(subject))).rowcount:
        ctx.wake_timers()
    else:
        await _add(ctx, connection, subject, channel_id, message_id=message_id, due_at=ctx.now())


async def close(
    ctx: Context, connection: Queries, guild_id: int, feature: str, which: ColumnElement[bool]
) -> None:
    """Replace these messages with a short closed card, because their subjects are being erased.

    Each row is deleted once that edit has been made or refused. Unsent posts are dropped.
    """
    chosen = (posts.c.feature == feature, which)
    await connection.execute(delete(posts).where(*chosen, _UNSENT, posts.c.tried_at.is_(None)))
    # A delivery that is under way keeps its lease, and then finds that the post has changed.
    idle = posts.c.due_at.is_(None) | (posts.c.due_at == posts.c.editable_at)
    closed = update(posts).values(
        feature=CLOSED,
        part=languages.as_column(literal(guild_id, posts.c.channel_id.type)),
        position=None,
        changed=True,
        due_at=case((idle, literal(ctx.now(), posts.c.due_at.type)), else_=posts.c.due_at),
    )
    await connection.execute(closed.where(*chosen))
    ctx.wake_timers()


async def resume(ctx: Context, connection: Queries, channel_id: int, feature: str) -> None:
    """Retry the feature's posts that were refused in a channel."""
    refused = (posts.c.failure.is_not(None), posts.c.due_at.is_(None))
    again = update(posts).where(_in(channel_id, feature), *refused)
    if (await connection.execute(again.values(due_at=ctx.now()))).rowcount:
        ctx.wake_timers()


async def end_waits(ctx: Context) -> None:
    """End all leases, backoffs and gaps between edits. Call it after the clock jumps back."""
    now = ctx.now()
    for column in (posts.c.editable_at, posts.c.due_at):
        await in_short_writes(ctx, update(posts).where(column > now).values({column: now}))


async def trouble(connection: Queries, channel_id: int, feature: str) -> Trouble | None:
    query = select(failures).filter_by(channel_id=channel_id, feature=feature)
    last = (await connection.execute(query)).first()
    if last is None:
        return None
    failing = (_in(channel_id, feature), _UNSENT, posts.c.failure != Failure.UNDRAWABLE)
    stuck = (await connection.execute(select(posts.c.due_at).where(*failing))).first()
    paused = stuck is not None and stuck.due_at is None
    return Trouble(Failure(last.failure), last.failed_at, stuck is not None, paused)


def troubled_channels(feature: str) -> Select[tuple[int]]:
    return select(failures.c.channel_id).filter_by(feature=feature)


async def waiting(connection: Queries, channel_id: int, feature: str) -> list[Subject]:
    """What has yet to be sent in a channel."""
    rows = await _queue(connection, channel_id, feature)
    return [Subject(feature, row.subject_id, row.part) for row in rows]


async def upcoming(ctx: Context, can_wait: Collection[str] = ()) -> list[tuple[int, datetime]]:
    """Posts by due time. In a backlog, features in `can_wait` go last, their sends before edits."""
    due_at, now = posts.c.due_at, ctx.now()
    some = select(posts.c.id, due_at).where(due_at.is_not(None)).limit(_MOST_UPCOMING)
    async with ctx.db.read() as connection:
        rows = (await connection.execute(some.order_by(due_at))).all()
        if len(rows) == _MOST_UPCOMING and rows[-1].due_at <= now:
            rank = case((posts.c.feature.not_in(can_wait), 0), (_UNSENT, 1), else_=2)
            rows = (
                await connection.execute(some.where(due_at <= now).order_by(rank, due_at))
            ).all()
    return [(row.id, row.due_at) for row in rows]


async def known_messages(ctx: Context, subject: Subject) -> list[int | None]:
    """The message id of each of the subject's posts, or None for one that is not yet sent."""
    query = select(posts.c.message_id).where(_FOR_SUBJECT)
    async with ctx.db.read() as connection:
        return list(await connection.scalars(query, _subject_params(subject)))


async def known_channels(ctx: Context, subject: Subject) -> list[int]:
    query = select(posts.c.channel_id).where(_FOR_SUBJECT)
    async with ctx.db.read() as connection:
        return list(await connection.scalars(query, _subject_params(subject)))


async def claim(
    ctx: Context, post_id: int, leases: Mapping[str, timedelta] | None = None
) -> Post | None:
    """Lease a post, if it is due and no one else has it. `leases` are by feature."""
    async with ctx.db.write() as connection:
        now = ctx.now()
        leased = {"post": post_id, "now": now, "due_at": now + LEASE}
        row = (await connection.execute(_CLAIM, leased)).first()
        if row is None:
            return None
        lease = (leases or {}).get(row.feature, LEASE)
        # Looking for an earlier send can be slow, so it gets the full lease until `begin`.
        ends = now + (LEASE if row.tried_at and not row.message_id else lease)
        if ends != row.due_at:
            await connection.execute(_CHANGE, {"post": post_id, "due_at": ends})
    subject, unsent = Subject(row.feature, row.subject_id, row.part), row.position is not None
    where, failure = (row.channel_id, row.message_id), row.failure and Failure(row.failure)
    return Post(
        row.id, subject, *where, unsent, row.tried_at, lease, ends, failure, row.pictures or {}
    )


async def begin(ctx: Context, post: Post, at: datetime) -> Post | None:
    """Renew the lease and record a send. None if another process has taken the post over."""
    async with ctx.db.write() as connection:
        tried_at = at if post.unsent else post.tried_at
        renewed = replace(post, tried_at=tried_at, lease_ends=ctx.now() + post.lease)
        # If no answer comes, there is no telling which pictures the message has.
        renew = _held(post, due_at=renewed.lease_ends, tried_at=tried_at, pictures={})
        return renewed if (await connection.execute(_CHANGE_HELD, renew)).rowcount else None


async def delivered(
    ctx: Context,
    post: Post,
    message_id: int,
    *,
    gap: timedelta = timedelta(0),
    final: bool = False,
    outdated: bool = False,
    pictures: Mapping[str, int] | None = None,
) -> None:
    """Record the message. If its subject changed meanwhile, it is due again after `gap`.

    A `final` message will never change again, so its post is deleted. An `outdated` one was found
    in the channel and not rendered just now, so it needs an edit in any case.
    """
    async with ctx.db.write(post.channel_id) as connection:
        if not (final and (await connection.execute(_DELETE_UNLESS_CHANGED, _held(post))).rowcount):
            editable_at = ctx.now() + gap
            shown = _held(post, message_id=message_id, editable_at=editable_at, failures_in_a_row=0)
            shown |= dict.fromkeys(("position", "due_at", "failure")) | {"pictures": pictures}
            if await connection.scalar(_RELEASE, shown) or outdated:
                behind = _CHANGE.where(posts.c.due_at.is_(None))
                await connection.execute(behind, {"post": post.id, "due_at": editable_at})
        await _unblock_next(ctx, connection, post)


async def drop(ctx: Context, post: Post) -> None:
    """Delete a post that is no longer needed, unless its subject changed since it was claimed."""
    async with ctx.db.write(post.channel_id) as connection:
        await connection.execute(_DELETE_UNLESS_CHANGED, _held(post))
        await connection.execute(_CHANGE_HELD, _held(post, due_at=ctx.now()))
        await _unblock_next(ctx, connection, post)


async def failed(ctx: Context, post: Post, failure: Failure) -> None:
    """Retry with exponential backoff or, if the failure is permanent, only after `resume`."""
    async with ctx.db.write(post.channel_id) as connection:
        row = (await connection.execute(select(posts).where(_HELD), _held(post))).first()
        if row is None:
            return
        unsent = row.position is not None
        # Failures to edit a closed card, or a message from `edit_message`, are neither reported as
        # `Trouble` nor retried by `resume`.
        unmanaged = row.feature == CLOSED or (not unsent and post.tried_at is None)
        gone = failure is Failure.CHANNEL_GONE
        if (unsent and failure is not Failure.MESSAGE_GONE) or (gone and not unmanaged):
            where = {"channel_id": post.channel_id, "feature": post.subject.feature}
            await connection.execute(delete(failures).filter_by(**where))
            noted = insert(failures).values(**where, failure=failure, failed_at=ctx.now())
            await connection.execute(noted)

        temporary = failure is Failure.TEMPORARY or (
            failure is Failure.UNEXPLAINED and row.failure != failure
        )
        if gone:
            await connection.execute(delete(posts).where(_in(post.channel_id, row.feature)))
        elif failure is Failure.MESSAGE_GONE or (unmanaged and not temporary):
            await connection.execute(delete(posts).where(_HELD), _held(post))
            await _unblock_next(ctx, connection, post)
        else:
            count = row.failures_in_a_row + 1
            due_at = ctx.now() + _wait_after(count) if temporary else None
            later = _held(post, due_at=due_at, failures_in_a_row=count, failure=failure)
            await connection.execute(_CHANGE_HELD, later)


async def undrawable(ctx: Context, post: Post) -> None:
    """Record a failure to render: unblock the next post, and retry this one a few times.

    After that an edit waits for its subject to change again, and anything else is dropped.
    """
    async with ctx.db.write(post.channel_id) as connection:
        row = (await connection.execute(select(posts).where(_HELD), _held(post))).first()
        if row is None:
            return
        count = row.failures_in_a_row + 1 if row.failure == Failure.UNDRAWABLE else 1
        trying = count < _MOST_RENDER_FAILURES or row.changed
        if trying or (row.message_id and row.tried_at):
            due_at = ctx.now() + _wait_after(count) if trying else None
            later = _held(post, due_at=due_at, failures_in_a_row=count, failure=Failure.UNDRAWABLE)
            await connection.execute(_CHANGE_HELD, later)
        else:
            await connection.execute(_DELETE_UNLESS_CHANGED, _held(post))
        await _unblock_next(ctx, connection, post)


def _wait_after(failures_in_a_row: int) -> timedelta:
    return min(_LONGEST_RETRY, _FIRST_RETRY * (1 << min(failures_in_a_row - 1, 10)))


async def _add(
    ctx: Context, connection: Queries, subject: Subject, channel_id: int, **values: object
) -> None:
    about = {"feature": subject.feature, "subject_id": subject.id, "part": subject.part}
    await connection.execute(
        _INSERT, {"id": ctx.new_id(), "channel_id": channel_id} | about | values
    )
    ctx.wake_timers()


async def _queue(
    connection: Queries, channel_id: int, feature: str
) -> Sequence[Row[*tuple[Any, ...]]]:
    return (await connection.execute(_QUEUE, {"channel": channel_id, "feature": feature})).all()


async def _unblock_next(ctx: Context, connection: Queries, post: Post) -> None:
    if post.unsent:
        line = _drawable(await _queue(connection, post.channel_id, post.subject.feature))
        if line and line[0].due_at is None and line[0].failure is None:
            await connection.execute(_CHANGE, {"post": line[0].id, "due_at": ctx.now()})


def _drawable(queue: Sequence[Row[*tuple[Any, ...]]]) -> list[Row[*tuple[Any, ...]]]:
    return [row for row in queue if row.failure != Failure.UNDRAWABLE]


def _in(channel_id: int, feature: str) -> ColumnElement[bool]:
    return and_(posts.c.channel_id == channel_id, posts.c.feature == feature)


def _subject_params(subject: Subject) -> dict[str, object]:
    return {"subject": subject.id, "of_feature": subject.feature, "of_part": subject.part}


def _held(post: Post, **changes: object) -> dict[str, object]:
    return {"post": post.id, "lease_ends": post.lease_ends, **changes}
