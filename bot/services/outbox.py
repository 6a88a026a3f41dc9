"""Messages to send exactly once, and then keep true. It stores no text: cards are drawn late.

A feature calls `send` or `edit` inside its own write. A sender calls `claim`, then `begin` just
before the request, then `delivered`, `drop` or `failed`. If it dies, its lease runs out, and
`Post.tried_at` tells the next to look before it sends.

One feature's sends in one channel go in order, under the channel's lock. Nothing else waits in
line, and an edit is one statement that needs no lock.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, Update, and_, delete, func, insert, select, update

from bot.db.database import Queries
from bot.db.tables.outbox import failures, posts
from bot.services.context import Context

LEASE = timedelta(minutes=2)

_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=15), timedelta(hours=1)
_MOST_UPCOMING = 100
_UNSENT = posts.c.position.is_not(None)


class Subject(NamedTuple):
    """What a message is about, such as `Subject("tournament", 12, "results")`."""

    feature: str
    id: int
    part: str = ""


class Failure(StrEnum):
    TEMPORARY = "temporary"
    UNEXPLAINED = "unexplained"
    """A refusal with no code, as a proxy may give. It is believed the second time running."""
    MESSAGE_GONE = "message_gone"
    CHANNEL_GONE = "channel_gone"
    NO_ACCESS = "no_access"
    NO_PERMISSION = "no_permission"
    THREAD_CLOSED = "thread_closed"
    AUTOMOD = "automod"
    REFUSED = "refused"


@dataclass(frozen=True)
class Post:
    id: int
    subject: Subject
    channel_id: int
    message_id: int | None
    unsent: bool
    tried_at: datetime | None
    """When a send that may have arrived was made."""
    lease: timedelta
    lease_ends: datetime
    failure: Failure | None
    """Why the last attempt failed, if it did."""


@dataclass(frozen=True)
class Trouble:
    """A feature's last failure to send in a channel."""

    failure: Failure
    failed_at: datetime
    ongoing: bool
    paused: bool
    """Whether nothing more is sent until `resume`."""


async def send(ctx: Context, connection: Queries, subject: Subject, channel_id: int) -> None:
    """Queue a new message. It locks the channel, so lock any players first."""
    await ctx.db.lock(connection, channel_id)
    ahead = select(func.max(posts.c.position)).where(_in(channel_id, subject.feature))
    last = await connection.scalar(ahead) or 0
    due_at = None if last else ctx.now()
    await _add(ctx, connection, subject, channel_id, position=last + 1, due_at=due_at)


async def edit(ctx: Context, connection: Queries, subject: Subject) -> None:
    """Redraw the subject's messages. Edits that wait together become one."""
    await connection.execute(_redraw(_about(subject)))
    ctx.wake_timers()


async def edit_message(
    ctx: Context, connection: Queries, subject: Subject, channel_id: int, message_id: int
) -> None:
    """As `edit`, for a message that got there another way, such as the answer to a command."""
    known = _redraw(_about(subject) & (posts.c.message_id == message_id))
    if (await connection.execute(known)).rowcount:
        ctx.wake_timers()
    else:
        await _add(ctx, connection, subject, channel_id, message_id=message_id, due_at=ctx.now())


async def forget(connection: Queries, subject: Subject) -> None:
    """Stop editing the subject's messages. One yet to be sent is for its drawing to call stale."""
    await connection.execute(delete(posts).where(_about(subject), ~_UNSENT))


async def resume(ctx: Context, connection: Queries, channel_id: int, feature: str) -> None:
    """Try again whatever was refused in a channel."""
    refused = (posts.c.failure.is_not(None), posts.c.due_at.is_(None))
    again = update(posts).where(_in(channel_id, feature), *refused)
    if (await connection.execute(again.values(due_at=ctx.now()))).rowcount:
        ctx.wake_timers()


async def trouble(connection: Queries, channel_id: int, feature: str) -> Trouble | None:
    query = select(failures).filter_by(channel_id=channel_id, feature=feature)
    last = (await connection.execute(query)).first()
    if last is None:
        return None
    failing = (_in(channel_id, feature), _UNSENT, posts.c.failure.is_not(None))
    stuck = (await connection.execute(select(posts.c.due_at).where(*failing))).first()
    paused = stuck is not None and stuck.due_at is None
    return Trouble(Failure(last.failure), last.failed_at, stuck is not None, paused)


def troubled_channels(feature: str) -> Select[tuple[int]]:
    return select(failures.c.channel_id).filter_by(feature=feature)


async def waiting(connection: Queries, channel_id: int, feature: str) -> list[Subject]:
    """What has yet to be sent in a channel."""
    query = select(posts).where(_in(channel_id, feature), _UNSENT).order_by(posts.c.position)
    return [Subject(feature, row.subject_id, row.part) for row in await connection.execute(query)]


async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
    due = select(posts.c.id, posts.c.due_at).where(posts.c.due_at.is_not(None))
    async with ctx.db.read() as connection:
        soonest = await connection.execute(due.order_by(posts.c.due_at).limit(_MOST_UPCOMING))
        return [(key, due_at) for key, due_at in soonest]


async def known_messages(ctx: Context, subject: Subject) -> list[int | None]:
    async with ctx.db.read() as connection:
        return list(await connection.scalars(select(posts.c.message_id).where(_about(subject))))


async def claim(
    ctx: Context, post_id: int, leases: Mapping[str, timedelta] | None = None
) -> Post | None:
    """Lease a post, if it is due and no one else has it. `leases` are by feature."""
    async with ctx.db.write() as connection:
        now, this = ctx.now(), update(posts).filter_by(id=post_id)
        leased = this.where(posts.c.due_at <= now).values(due_at=now + LEASE, changed=False)
        row = (await connection.execute(leased.returning(posts))).first()
        if row is None:
            return None
        lease = (leases or {}).get(row.feature, LEASE)
        # Looking for an earlier send may take long in a busy channel. `begin` shortens it again.
        ends = now + (LEASE if row.tried_at and not row.message_id else lease)
        if ends != row.due_at:
            await connection.execute(this.values(due_at=ends))
    subject, unsent = Subject(row.feature, row.subject_id, row.part), row.position is not None
    where, failure = (row.channel_id, row.message_id), row.failure and Failure(row.failure)
    return Post(row.id, subject, *where, unsent, row.tried_at, lease, ends, failure)


async def begin(ctx: Context, post: Post, at: datetime) -> Post | None:
    """Renew the lease and record a send. None if another process has taken the post over."""
    async with ctx.db.write() as connection:
        tried_at = at if post.unsent else post.tried_at
        renewed = replace(post, tried_at=tried_at, lease_ends=ctx.now() + post.lease)
        renew = (
            update(posts).where(_held(post)).values(due_at=renewed.lease_ends, tried_at=tried_at)
        )
        return renewed if (await connection.execute(renew)).rowcount else None


async def delivered(
    ctx: Context,
    post: Post,
    message_id: int,
    *,
    gap: timedelta = timedelta(0),
    final: bool = False,
    outdated: bool = False,
) -> None:
    """Record the message. If its subject changed meanwhile, it is due again after `gap`."""
    async with ctx.db.write(post.channel_id) as connection:
        if final:
            await connection.execute(delete(posts).where(_held(post), ~posts.c.changed))
        editable_at = ctx.now() + gap
        shown = update(posts).where(_held(post))
        await connection.execute(
            shown.values(
                message_id=message_id,
                position=None,
                due_at=None,
                editable_at=editable_at,
                failures_in_a_row=0,
                failure=None,
            )
        )
        behind = update(posts).filter_by(id=post.id, due_at=None)
        behind = behind if outdated else behind.where(posts.c.changed)
        await connection.execute(behind.values(due_at=editable_at))
        await _let_next_go(ctx, connection, post)


async def drop(ctx: Context, post: Post) -> None:
    """Give up a post that is stale, unless its subject changed while that was being decided."""
    async with ctx.db.write(post.channel_id) as connection:
        await connection.execute(delete(posts).where(_held(post), ~posts.c.changed))
        await connection.execute(update(posts).where(_held(post)).values(due_at=ctx.now()))
        await _let_next_go(ctx, connection, post)


async def failed(ctx: Context, post: Post, failure: Failure) -> None:
    """Try again after ever longer waits or, if waiting will not help, only after `resume`."""
    async with ctx.db.write(post.channel_id) as connection:
        row = (await connection.execute(select(posts).where(_held(post)))).first()
        if row is None:
            return
        # No one will come to ask after, or resume, a message that the outbox did not send.
        borrowed = not post.unsent and post.tried_at is None
        gone = failure is Failure.CHANNEL_GONE
        if (post.unsent and failure is not Failure.MESSAGE_GONE) or (gone and not borrowed):
            where = {"channel_id": post.channel_id, "feature": post.subject.feature}
            await connection.execute(delete(failures).filter_by(**where))
            noted = insert(failures).values(**where, failure=failure, failed_at=ctx.now())
            await connection.execute(noted)

        passing = failure is Failure.TEMPORARY or (
            failure is Failure.UNEXPLAINED and row.failure != failure
        )
        if gone:
            await connection.execute(delete(posts).where(_in(post.channel_id, row.feature)))
        elif failure is Failure.MESSAGE_GONE or (borrowed and not passing):
            await connection.execute(delete(posts).where(_held(post)))
            await _let_next_go(ctx, connection, post)
        else:
            wait = min(_LONGEST_RETRY, _FIRST_RETRY * 2 ** min(row.failures_in_a_row, 10))
            await connection.execute(
                update(posts)
                .where(_held(post))
                .values(
                    due_at=ctx.now() + wait if passing else None,
                    failures_in_a_row=row.failures_in_a_row + 1,
                    failure=failure,
                )
            )


async def _add(
    ctx: Context, connection: Queries, subject: Subject, channel_id: int, **values: object
) -> None:
    about = {"feature": subject.feature, "subject_id": subject.id, "part": subject.part}
    new = insert(posts).values(id=ctx.new_id(), channel_id=channel_id, **about, **values)
    await connection.execute(new)
    ctx.wake_timers()


async def _let_next_go(ctx: Context, connection: Queries, post: Post) -> None:
    if post.unsent:
        queue = select(posts).where(_in(post.channel_id, post.subject.feature), _UNSENT)
        first = (await connection.execute(queue.order_by(posts.c.position).limit(1))).first()
        if first and first.due_at is None and first.failure is None:
            await connection.execute(update(posts).filter_by(id=first.id).values(due_at=ctx.now()))


def _redraw(which: ColumnElement[bool]) -> Update:
    # One that is due already, or unsent and so not editable, keeps its turn.
    due_at = func.coalesce(posts.c.due_at, posts.c.editable_at)
    return update(posts).where(which).values(changed=True, due_at=due_at)


def _about(subject: Subject) -> ColumnElement[bool]:
    return and_(
        posts.c.subject_id == subject.id,
        posts.c.feature == subject.feature,
        posts.c.part == subject.part,
    )


def _in(channel_id: int, feature: str) -> ColumnElement[bool]:
    return and_(posts.c.channel_id == channel_id, posts.c.feature == feature)


def _held(post: Post) -> ColumnElement[bool]:
    """The post's row, if the lease is still this sender's."""
    return and_(posts.c.id == post.id, posts.c.due_at == post.lease_ends)
