"""Reads assignments, and the marks that their work has earned."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from bot.core.errors import N_, UserError
from bot.db.database import Queries
from bot.db.tables.play import CASUAL_KINDS, matches
from bot.features.homework.rules.tasks import GAME, Mark, Sheet, worth
from bot.features.homework.tables import Assignment, Student, assignments, students, work
from bot.services.context import Context
from bot.services.matches import Status

# Time to leave another game or change opponent. A game that starts later is the student's own.
_TO_START_A_GAME = timedelta(hours=1)
_FINISHED = (
    (matches.c.player_id == work.c.player_id)
    & work.c.task.startswith(GAME)
    & matches.c.game_key.is_not_distinct_from(work.c.game_key)
    & matches.c.kind.in_(CASUAL_KINDS)
    & (matches.c.status == Status.FINISHED)
    & (matches.c.ended_at >= work.c.at)
)


@dataclass(frozen=True)
class Results:
    assignment: Assignment
    sheets: list[tuple[Student, Sheet]]
    """Everyone who has done any of it, by name."""


async def find(connection: Queries, guild_id: int, assignment_id: int) -> Assignment:
    query = select(assignments).filter_by(id=assignment_id, guild_id=guild_id)
    if row := (await connection.execute(query)).first():
        return Assignment.of(row)
    raise UserError(N_("That homework no longer exists."))


async def posted(connection: Queries, guild_id: int) -> list[Assignment]:
    """The server's assignments, but not its drafts, in the order in which they were set."""
    query = select(assignments).filter_by(guild_id=guild_id).where(assignments.c.postings > 0)
    rows = await connection.execute(query.order_by(assignments.c.created_at, assignments.c.due_at))
    return [Assignment.of(row) for row in rows]


async def sheets(connection: Queries, assignment: Assignment, **only: int) -> dict[int, Sheet]:
    """By student's id. Lateness is worked out here, so it follows a due time that is moved."""
    query = (
        select(work)
        .filter_by(assignment_id=assignment.id, **only)
        .add_columns(matches.c.started_at, matches.c.ended_at)
        .outerjoin(matches, _FINISHED)
        .order_by(matches.c.ended_at, work.c.number)
    )
    marks = defaultdict[int, dict[tuple[str, int], Mark]](dict)
    for row in await connection.execute(query):
        is_played = row.started_at and row.started_at <= row.at + _TO_START_A_GAME
        if is_played or not row.task.startswith(GAME):
            at = row.ended_at or row.at
            mark = Mark(row.task, row.number, row.points, at > assignment.due_at, row.choice)
            marks[row.player_id].setdefault((row.task, row.number), mark)
    return {who: Sheet(assignment.tasks, [*own.values()]) for who, own in marks.items()}


async def results(ctx: Context, guild_id: int, assignment_id: int) -> Results:
    async with ctx.db.read() as connection:
        assignment = await find(connection, guild_id, assignment_id)
        found, roll = await sheets(connection, assignment), await _roll(connection, guild_id)
    return Results(assignment, [(s, found[s.player_id]) for s in roll if s.player_id in found])


async def gradebook(ctx: Context, guild_id: int) -> tuple[list[str], list[list[object]]]:
    """The header and a row for each student. A blank mark means that they did none of it."""
    async with ctx.db.read() as connection:
        course, roll = await posted(connection, guild_id), await _roll(connection, guild_id)
        columns = [await sheets(connection, assignment) for assignment in course]
    header = ["mention", "name", "student_number"]
    for number, each in enumerate(course, 1):
        header += [f"{number}. {each.title} (of {worth(each.tasks)})", f"{number}. late"]
    rows = []
    for student in roll:
        own = [column.get(student.player_id) for column in columns]
        # A spreadsheet would round a bare id to 15 digits.
        row: list[object] = [f"<@{student.player_id}>", student.name, student.number]
        for sheet in own:
            row += [sheet.points, sheet.late_points] if sheet else [None, None]
        rows.append([*row, sum(sheet.points for sheet in own if sheet)])
    return [*header, "total"], rows


async def _roll(connection: Queries, guild_id: int) -> list[Student]:
    rows = await connection.execute(select(students).filter_by(guild_id=guild_id))
    return sorted(map(Student.of, rows), key=lambda each: (each.name.casefold(), each.player_id))
