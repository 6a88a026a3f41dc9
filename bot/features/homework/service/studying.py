"""What a student does: agree to be marked, answer questions, start games and attend classes."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from bot.db.database import Queries
from bot.features.homework.rules.tasks import CLASS, LESSON, Sheet, worth
from bot.features.homework.service import marks, teaching
from bot.features.homework.tables import Assignment, Student, assignments, students, work
from bot.services import ledgers, outbox
from bot.services.context import Context
from bot.services.players import ensure_player


@dataclass(frozen=True)
class Checklist:
    assignment: Assignment
    student: Student | None
    """None until they have agreed to what teachers see."""
    sheet: Sheet
    spent: Mapping[str, int]
    """For each task, how many questions went with deleted data and cannot be answered again."""

    def next_step(self, task: str) -> int | None:
        """The number of the next question, or 0 for a game or class. None if nothing is left."""
        done = {mark.number for mark in self.sheet.only(task).marks}
        return min(set(range(self.spent[task], worth([task]))) - done, default=None)


async def checklist(ctx: Context, guild_id: int, assignment_id: int, player_id: int) -> Checklist:
    async with ctx.db.read() as connection:
        return await _checklist(connection, guild_id, assignment_id, player_id)


async def by_urgency(ctx: Context, guild_id: int) -> list[tuple[Assignment, list[int]]]:
    """Each assignment and the channels of its posts: the next due first, then the latest past."""
    now, course = ctx.now(), await teaching.course(ctx, guild_id)
    left = {each.id: (each.due_at or now) - now for each in course}
    course.sort(key=lambda each: (left[each.id].days < 0, abs(left[each.id])))
    return [
        (each, await outbox.known_channels(ctx, outbox.Subject(teaching.FEATURE, each.id)))
        for each in course
    ]


async def enrol(
    ctx: Context, guild_id: int, assignment_id: int, player_id: int, name: str, number: str | None
) -> Checklist:
    """Record that they agree, and their name. With no `number`, the stored one stays."""
    async with ctx.db.write(player_id) as connection:
        await ctx.db.lock(connection, guild_id)
        await marks.find(connection, guild_id, assignment_id)
        await ensure_player(connection, player_id)
        given = {} if number is None else {"number": number}
        await _save_student(connection, guild_id, player_id, name=name, agreed=True, **given)
        return await _checklist(connection, guild_id, assignment_id, player_id)


async def record(
    ctx: Context, known: Assignment, player_id: int, task: str, number: int, **values: object
) -> Checklist:
    """Store an answer or a press of Play, if that is their next step. A first answer stands."""
    async with ctx.db.write(player_id) as connection:
        await ctx.db.lock(connection, known.guild_id)
        before = await _checklist(connection, known.guild_id, known.id, player_id)
        if not before.student or before.next_step(task) != number:
            return before
        key = {"assignment_id": known.id, "player_id": player_id, "task": task, "number": number}
        if not task.startswith(LESSON):
            await connection.execute(delete(work).filter_by(**key))
        await connection.execute(insert(work).values(**key, at=ctx.now(), **values))
        return await _checklist(connection, known.guild_id, known.id, player_id)


async def taking_attendance(ctx: Context, guild_id: int) -> int | None:
    """The assignment that a class opened now would count for: the next due that asks for one."""
    course = await teaching.course(ctx, guild_id)
    asking = [(each.due_at, each.id) for each in course if CLASS in each.tasks and each.due_at]
    return next((each for due_at, each in sorted(asking) if due_at > ctx.now()), None)


async def attended(
    ctx: Context, connection: Queries, assignment_id: int, at: datetime, names: Mapping[int, str]
) -> None:
    """Mark the people who played in a class that opened `at`. `names` is by their ids."""
    its_server = select(assignments.c.guild_id).filter_by(id=assignment_id)
    await ctx.db.lock(connection, *await connection.scalars(its_server))
    if not (guild_id := await connection.scalar(its_server)):
        return
    key = {"assignment_id": assignment_id, "task": CLASS}
    marked = set(await connection.scalars(select(work.c.player_id).filter_by(**key)))
    for player_id in names.keys() - marked:
        await _save_student(connection, guild_id, player_id, name=names[player_id])
        await connection.execute(insert(work).values(**key, player_id=player_id, at=at))


async def _save_student(
    connection: Queries, guild_id: int, player_id: int, **values: object
) -> None:
    key = {"guild_id": guild_id, "player_id": player_id}
    if not (await connection.execute(update(students).filter_by(**key).values(values))).rowcount:
        await connection.execute(insert(students).values(key | values))


async def _checklist(
    connection: Queries, guild_id: int, assignment_id: int, player_id: int
) -> Checklist:
    assignment = await marks.find(connection, guild_id, assignment_id)
    own = select(students).filter_by(guild_id=guild_id, player_id=player_id, agreed=True)
    row = (await connection.execute(own)).first()
    sheet = (await marks.sheets(connection, assignment, player_id=player_id)).get(player_id)
    names = {task: teaching.ledger_name(assignment_id, task) for task in assignment.tasks}
    counts = await ledgers.counts(connection, names.values(), player_id)
    return Checklist(
        assignment,
        Student.of(row) if row else None,
        sheet or Sheet(assignment.tasks, []),
        {task: counts[name] for task, name in names.items()},
    )
