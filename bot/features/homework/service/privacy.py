"""Exports and erases what homework holds about a person or a server."""

from sqlalchemy import delete, func, select

from bot.db.database import Queries
from bot.db.tables.outbox import failures, posts
from bot.features.homework.rules.tasks import LESSON
from bot.features.homework.service import teaching
from bot.features.homework.tables import assignments, students, work
from bot.i18n import N_
from bot.services import ledgers, outbox
from bot.services.context import Context
from bot.services.stores import Store


async def export(connection: Queries, player_id: int) -> dict[str, object]:
    enrolled = select(students).filter_by(player_id=player_id).order_by(students.c.guild_id)
    done = select(work, assignments).filter_by(player_id=player_id).join(assignments)
    return {
        "homework_courses": [
            {"server_id": str(row.guild_id), "name": row.name, "student_number": row.number}
            | {"agreed": row.agreed}
            for row in await connection.execute(enrolled)
        ],
        "homework": [
            {"server_id": str(row.guild_id), "assignment": row.title, "due_at": row.due_at}
            | {"task": row.task, "at": row.at}
            | (
                {"question": row.number + 1, "choice": row.choice + 1, "right": bool(row.points)}
                if row.choice is not None
                else {}
            )
            for row in await connection.execute(done.order_by(work.c.at, *work.primary_key))
        ],
    }


async def erase(ctx: Context, connection: Queries, player_id: int) -> None:
    """Count their answers, so that they get no second attempt while the assignment exists."""
    answered = (
        select(assignments.c.guild_id, assignments.c.id, work.c.task, func.count())
        .join(work)
        .where(work.c.player_id == player_id, work.c.task.startswith(LESSON))
        .group_by(assignments.c.id, work.c.task)
    )
    for guild_id, assignment_id, task, times in (await connection.execute(answered)).all():
        ledger = ledgers.Ledger(teaching.ledger_name(assignment_id, task), guild_id, None)
        await ledgers.add(ctx, connection, ledger, player_id, times=times)


async def erase_server(ctx: Context, guild_id: int) -> None:
    own = posts.c.subject_id.in_(select(assignments.c.id).filter_by(guild_id=guild_id))
    async with ctx.db.write(guild_id) as connection:
        noted = delete(failures).filter_by(feature=teaching.FEATURE)
        channels = select(posts.c.channel_id).where(own)
        await connection.execute(noted.where(failures.c.channel_id.in_(channels)))
        await outbox.close(ctx, connection, guild_id, teaching.FEATURE, own)
    await teaching.close_course(ctx, guild_id)


STORE = Store(
    (assignments, students, work),
    export,
    erase,
    person_loses=N_(
        "Your homework marks and student number. You cannot answer those questions again."
    ),
    server_loses=N_("Homework, with every mark and student number"),
    erase_server=erase_server,
    played_at=assignments.c.created_at,
    set_up_in=assignments,
)
