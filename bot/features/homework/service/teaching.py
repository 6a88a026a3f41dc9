"""What a teacher does: draft an assignment, post it, move it, delete it, and close the course."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, func, insert, select, update

from bot.core.errors import N_, UserError
from bot.db.database import Queries
from bot.features.homework.rules.tasks import CLASS, GAME, LESSON, MOST_TASKS
from bot.features.homework.service import marks
from bot.features.homework.tables import Assignment, assignments, students, work
from bot.services import ledgers, outbox
from bot.services.context import Context
from bot.services.due import soonest
from bot.services.stores import in_short_writes

FEATURE = "homework"

_DRAFTS_LAST, _COURSES_LAST = timedelta(days=1), timedelta(days=365)
_KINDS = (CLASS, LESSON, GAME)
_IS_DRAFT = assignments.c.postings == 0


def ledger_name(assignment_id: int, task: str) -> str:
    """Counts the questions that someone answered before they deleted their data."""
    return f"{FEATURE}:{assignment_id}:{task}"


async def course(ctx: Context, guild_id: int) -> list[Assignment]:
    async with ctx.db.read() as connection:
        return await marks.posted(connection, guild_id)


async def get(ctx: Context, guild_id: int, assignment_id: int) -> Assignment:
    async with ctx.db.read() as connection:
        return await marks.find(connection, guild_id, assignment_id)


async def for_post(ctx: Context, assignment_id: int) -> Assignment | None:
    async with ctx.db.read() as connection:
        row = (await connection.execute(select(assignments).filter_by(id=assignment_id))).first()
    return Assignment.of(row) if row else None


async def draft(ctx: Context, guild_id: int, tasks: Sequence[str]) -> Assignment:
    """A new draft, in the zone of the latest assignment."""
    async with ctx.db.write(guild_id) as connection:
        stale = _IS_DRAFT & (assignments.c.created_at < ctx.now() - _DRAFTS_LAST)
        await connection.execute(delete(assignments).filter_by(guild_id=guild_id).where(stale))
        earlier = await marks.posted(connection, guild_id)
        new = insert(assignments).values(
            id=ctx.new_id(),
            guild_id=guild_id,
            created_at=ctx.now(),
            tasks=tasks,
            salt=ctx.random.randbytes(16).hex(),
            zone=earlier[-1].zone if earlier else "",
        )
        return Assignment.of((await connection.execute(new.returning(assignments))).one())


async def choose(
    ctx: Context, guild_id: int, draft_id: int, offered: Collection[str], chosen: Sequence[str]
) -> Assignment:
    """Of the tasks that were `offered`, keep only those `chosen`. A posted one never changes."""
    async with ctx.db.write(guild_id) as connection:
        assignment = await marks.find(connection, guild_id, draft_id)
        tasks = [task for task in assignment.tasks if task not in offered]
        tasks += [task for task in offered if task in chosen]
        if len(tasks) > MOST_TASKS:
            raise UserError(N_("Homework can have up to {most} tasks."), most=MOST_TASKS)
        if not assignment.postings:
            tasks = [task for kind in _KINDS for task in tasks if task.startswith(kind)]
            await _change(connection, assignment, tasks=tasks)
        return assignment


async def keep_typed(ctx: Context, assignment: Assignment, typed: dict[str, str]) -> None:
    async with ctx.db.write(assignment.guild_id) as connection:
        await _change(connection, assignment, typed=typed)


async def save(
    ctx: Context, known: Assignment, channel_id: int, title: str, due_at: datetime, zone: str
) -> None:
    """Post a draft in this channel, or else change the assignment and redraw its posts."""
    async with ctx.db.write(channel_id) as connection:
        await ctx.db.lock(connection, known.guild_id)
        assignment = await marks.find(connection, known.guild_id, known.id)
        if not assignment.tasks:
            raise UserError(N_("Choose at least one task first."))
        await _change(connection, assignment, title=title, due_at=due_at, zone=zone, typed={})
        await outbox.edit(ctx, connection, outbox.Subject(FEATURE, assignment.id))
        if not assignment.postings:
            # The gradebook numbers its columns by this, so a new one always comes last.
            await _change(connection, assignment, created_at=ctx.now())
            await _post(ctx, connection, assignment, channel_id)


async def post_again(
    ctx: Context, guild_id: int, assignment_id: int, channel_id: int, postings: int
) -> None:
    async with ctx.db.write(channel_id) as connection:
        await ctx.db.lock(connection, guild_id)
        assignment = await marks.find(connection, guild_id, assignment_id)
        if assignment.postings == postings:
            await _post(ctx, connection, assignment, channel_id)


async def remove(ctx: Context, guild_id: int, assignment_id: int) -> None:
    """Delete one assignment. Student numbers go with the last, as nothing else would end them."""
    here = select(assignments.c.id).filter_by(id=assignment_id, guild_id=guild_id)
    await in_short_writes(ctx, delete(work).where(work.c.assignment_id.in_(here)), guild_id)
    async with ctx.db.write(guild_id) as connection:
        own = delete(assignments).filter_by(id=assignment_id, guild_id=guild_id)
        for row in (await connection.execute(own.returning(assignments))).all():
            for task in row.tasks:
                await ledgers.expire(connection, ledger_name(row.id, task), ctx.now())
            await outbox.edit(ctx, connection, outbox.Subject(FEATURE, row.id))
        if not await marks.posted(connection, guild_id):
            await connection.execute(delete(students).filter_by(guild_id=guild_id))


async def close_course(ctx: Context, guild_id: int) -> None:
    async with ctx.db.read() as connection:
        own = select(assignments.c.id).filter_by(guild_id=guild_id)
        ids = (await connection.scalars(own)).all()
    for assignment_id in ids:
        await remove(ctx, guild_id, assignment_id)


async def expiring(ctx: Context) -> list[tuple[int, datetime]]:
    """For a timer: the servers whose courses end soonest, a year after their last due time."""
    last = func.coalesce(func.max(assignments.c.due_at), func.max(assignments.c.created_at))
    # This runs at every tick, so it reads only the courses that began long enough ago.
    old = select(assignments.c.guild_id).where(
        assignments.c.created_at <= ctx.now() - _COURSES_LAST
    )
    query = select(assignments.c.guild_id, last).where(assignments.c.guild_id.in_(old))
    found = await soonest(ctx, query.group_by(assignments.c.guild_id), 5)
    return [(who, at + _COURSES_LAST) for who, at in found]


async def _post(ctx: Context, connection: Queries, assignment: Assignment, channel_id: int) -> None:
    await _change(connection, assignment, postings=assignment.postings + 1)
    await outbox.resume(ctx, connection, channel_id, FEATURE)
    await outbox.send(ctx, connection, outbox.Subject(FEATURE, assignment.id), channel_id)


async def _change(connection: Queries, assignment: Assignment, **values: object) -> None:
    await connection.execute(update(assignments).filter_by(id=assignment.id).values(values))
    for name, value in values.items():
        setattr(assignment, name, value)
