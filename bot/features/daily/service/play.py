"""A player's one attempt a day: starting, resuming, moving, guessing, and lapsing if unfinished."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import func, insert, select, update

from bot.core.errors import UserError
from bot.core.gauntlet import Rule
from bot.core.rps import ROUNDS
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.db.database import Queries
from bot.db.tables.play import MatchRow, players
from bot.features.daily.rules import results
from bot.features.daily.rules.calendar import day_of, deadline_for, end_of, puzzle_for
from bot.features.daily.rules.puzzle import Puzzle
from bot.features.daily.service import posts
from bot.features.daily.tables import FINISHED, AttemptRow, attempts
from bot.i18n import _
from bot.services import ledgers, matches, solo
from bot.services.context import Context
from bot.services.due import earliest
from bot.services.matches import Match, Status, to_match
from bot.services.players import ensure_player

KIND = "daily"
FEWEST_IN_A_SERVER = 3
_LAPSES_PER_WRITE = 50


class Streaks(NamedTuple):
    current: int
    longest: int
    finished: int


class ServerDay(NamedTuple):
    """A summary of one day's finished attempts in a server, leaving out hidden players."""

    players: int
    average: int
    best: int


@dataclass(frozen=True)
class Attempt:
    """An attempt that is waiting for a move or for the guess, or that has lapsed."""

    day: date
    match: Match
    is_today: bool
    lapses_at: datetime | None

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.from_key(self.match.settings["puzzle"])

    @property
    def rule(self) -> Rule:
        return tuple(self.match.settings["rule"])


@dataclass(frozen=True)
class Finished(Attempt):
    guess: Rule
    points: int
    streak: int
    """The player's streak on the day of the attempt."""
    server: ServerDay | None


async def resume_or_start(ctx: Context, player_id: int, guild_id: int | None) -> Attempt:
    """Resume the latest attempt that can still be finished, or else start today's."""
    unfinished = select(attempts).filter_by(player_id=player_id).order_by(attempts.c.day.desc())
    unfinished = unfinished.where(attempts.c.lapses_at > ctx.now())
    async with ctx.db.write(player_id) as connection:
        if found := (await connection.execute(unfinished)).first():
            return await _resume(ctx, connection, AttemptRow.of(found), guild_id)
    return await start(ctx, player_id, guild_id)


async def start(ctx: Context, player_id: int, guild_id: int | None) -> Attempt:
    """Return today's attempt, starting it if the player has none."""
    async with ctx.db.write(player_id) as connection:
        today = day_of(ctx.now())
        own = {"player_id": player_id, "day": today}
        if await ledgers.count(connection, used_attempts(today).name, player_id):
            raise UserError(
                _(
                    "You had your attempt at today's puzzle before you deleted your data. "
                    "The next comes at midnight UTC."
                )
            )
        if found := (await connection.execute(select(attempts).filter_by(**own))).first():
            return await _resume(ctx, connection, AttemptRow.of(found), guild_id)
        player = await ensure_player(connection, player_id)
        puzzle = puzzle_for(today)
        rule = puzzle.draw_rule(ctx.random)
        settings = {"puzzle": puzzle.key, "rule": list(rule)}
        opponent = puzzle.opponent(rule)
        match = await solo.begin(
            ctx, connection, player, guild_id, KIND, ROCK_PAPER_SCISSORS, opponent, settings
        )
        new = {"match_id": match.id, "guild_id": guild_id, "lapses_at": deadline_for(today)}
        await connection.execute(insert(attempts).values(**own, **new))
        return Attempt(today, match, is_today=True, lapses_at=deadline_for(today))


async def act(
    ctx: Context, player_id: int, guild_id: int | None, match_id: int, number: int, move: int
) -> Attempt:
    """Play round `number`. If that is not the current round, nothing changes."""
    async with ctx.db.write(player_id) as connection:
        attempt, row = await _load_own(ctx, connection, player_id, match_id)
        habit = Puzzle.from_key(row.settings["puzzle"]).opponent(row.settings["rule"])
        # The match stays open until the guess, since an open match's rule and odds are secret.
        match = await matches.act(ctx, connection, row, habit, number, move, keep_open=True)
        return await _to_attempt(ctx, connection, attempt, match, guild_id)


async def guess(
    ctx: Context, player_id: int, guild_id: int | None, match_id: int, rule: Rule
) -> Attempt:
    """Finish an attempt whose rounds are played. Only the first guess counts."""
    async with ctx.db.write(player_id) as connection:
        attempt, row = await _load_own(ctx, connection, player_id, match_id)
        match = to_match(row)
        if match.is_open and len(match.rounds) == ROUNDS:
            if rule not in Puzzle.from_key(row.settings["puzzle"]).choices:
                raise UserError(_("That is not one of this puzzle's choices."))
            attempt.guess, attempt.points = bytes(rule), results.points(match.rounds)
            await _change(
                connection, row.id, guess=attempt.guess, points=attempt.points, lapses_at=None
            )
            await matches.end(ctx, connection, row, Status.FINISHED)
            match = replace(match, status=Status.FINISHED)
            if attempt.guild_id:
                await posts.note_finish(ctx, connection, attempt.guild_id, attempt.day)
        return await _to_attempt(ctx, connection, attempt, match, guild_id)


async def finished(ctx: Context, player_id: int, guild_id: int | None, match_id: int) -> Finished:
    async with ctx.db.read() as connection:
        match = to_match(await matches.own_row(connection, player_id, match_id, KIND))
        attempt = await _find(connection, match_id)
        shown = await _to_attempt(ctx, connection, attempt, match, guild_id)
    if not isinstance(shown, Finished):
        raise UserError(_("Only a finished puzzle has a grid."))
    return shown


async def streaks(ctx: Context, player_id: int) -> Streaks:
    async with ctx.db.read() as connection:
        days = await _finished_days(connection, player_id)
    return Streaks(results.streak(days, day_of(ctx.now())), results.longest_streak(days), len(days))


async def next_lapse(ctx: Context) -> list[tuple[int, datetime]]:
    return await earliest(ctx, attempts.c.lapses_at)


async def lapse_overdue(ctx: Context) -> None:
    overdue = select(attempts.c.player_id, attempts.c.match_id).limit(_LAPSES_PER_WRITE)
    overdue = overdue.where(attempts.c.lapses_at <= ctx.now())
    while True:
        async with ctx.db.read() as connection:
            batch = (await connection.execute(overdue)).all()
        if not batch:
            return
        async with ctx.db.write(*(each.player_id for each in batch)) as connection:
            for each in batch:
                # The attempt may have been finished or deleted while we waited for the lock.
                if row := await matches.find_row(connection, each.match_id):
                    await _lapse(ctx, connection, row)


async def _resume(
    ctx: Context, connection: Queries, attempt: AttemptRow, guild_id: int | None
) -> Attempt:
    if guild_id and not attempt.guild_id:
        await _change(connection, attempt.match_id, guild_id=guild_id)
        if attempt.points is not None:
            await posts.note_finish(ctx, connection, guild_id, attempt.day)
    player = await ensure_player(connection, attempt.player_id)
    row = matches.existing(await matches.find_row(connection, attempt.match_id))
    match = await solo.resume(connection, player, row)
    return await _to_attempt(ctx, connection, attempt, match, guild_id)


async def _load_own(
    ctx: Context, connection: Queries, player_id: int, match_id: int
) -> tuple[AttemptRow, MatchRow]:
    """Load a player's own attempt. An overdue one lapses now, without waiting for the timer."""
    row = await matches.own_row(connection, player_id, match_id, KIND)
    attempt = await _find(connection, match_id)
    if attempt.lapses_at and attempt.lapses_at <= ctx.now():
        await _lapse(ctx, connection, row)
        row = await matches.own_row(connection, player_id, match_id, KIND)
    return attempt, row


async def _lapse(ctx: Context, connection: Queries, row: MatchRow) -> None:
    if row.status == Status.OPEN:
        await matches.end(ctx, connection, row, Status.GIVEN_UP)
    await _change(connection, row.id, lapses_at=None)


async def _to_attempt(
    ctx: Context, connection: Queries, attempt: AttemptRow, match: Match, guild_id: int | None
) -> Attempt:
    day, is_today = attempt.day, attempt.day == day_of(ctx.now())
    if attempt.guess is None or attempt.points is None:
        return Attempt(day, match, is_today, attempt.lapses_at)
    return Finished(
        day,
        match,
        is_today,
        lapses_at=None,
        guess=tuple(attempt.guess),
        points=attempt.points,
        streak=results.streak(await _finished_days(connection, attempt.player_id), day),
        server=await _server_day(connection, guild_id, day) if guild_id else None,
    )


async def _server_day(connection: Queries, guild_id: int, day: date) -> ServerDay | None:
    points = attempts.c.points
    query = select(func.count(points), func.sum(points), func.max(points))
    shown = query.filter_by(guild_id=guild_id, day=day).join(players).where(~players.c.hidden)
    finished, total, best = (await connection.execute(shown)).one()
    if finished < FEWEST_IN_A_SERVER:
        return None
    return ServerDay(finished, round(total / finished), best)


async def _finished_days(connection: Queries, player_id: int) -> set[date]:
    days = select(attempts.c.day).filter_by(player_id=player_id)
    return set(await connection.scalars(days.where(FINISHED)))


async def _find(connection: Queries, match_id: int) -> AttemptRow:
    found = await connection.execute(select(attempts).filter_by(match_id=match_id))
    return AttemptRow.of(found.one())


async def _change(connection: Queries, match_id: int, **values: object) -> None:
    await connection.execute(update(attempts).filter_by(match_id=match_id).values(**values))


def used_attempts(day: date) -> ledgers.Ledger:
    return ledgers.Ledger(f"daily:{day}", None, end_of(day))
