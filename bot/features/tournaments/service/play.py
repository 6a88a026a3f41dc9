"""A player's one attempt at a tournament: entering, starting or resuming a stage, and moving."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import bindparam, insert, select, update

from bot.core.errors import UserError
from bot.core.gauntlet import ALL_ROUNDS, HABITS
from bot.core.rps import ROUNDS
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.db.database import Queries
from bot.features.tournaments.service import attempts, news, weeks
from bot.features.tournaments.service.channels import find, find_open, refresh_opening
from bot.features.tournaments.tables import EntryRow, Tournament, entries, season_totals
from bot.i18n import _
from bot.services import matches, solo
from bot.services.context import Context
from bot.services.matches import Match, Status, to_match
from bot.services.players import ensure_player, note_avatar

KIND = "stage"

# These statements are built once, since every click runs both.
_OWN = (entries.c.tournament_id == bindparam("within")) & (entries.c.player_id == bindparam("who"))
_SELECT = select(entries).where(_OWN)
_UPDATE = update(entries).where(_OWN)


@dataclass(frozen=True)
class Stage:
    tournament: Tournament
    match: Match
    total: int
    """The entry's score over all its stages."""
    in_season: bool

    @property
    def number(self) -> int:
        return self.tournament.stages.index(self.match.opponent) + 1


@dataclass(frozen=True)
class Over:
    """Nothing is left to play: the entry is finished, or its tournament has closed."""

    tournament: Tournament


async def start(
    ctx: Context,
    player_id: int,
    name: str,
    guild_id: int,
    channel_id: int,
    *,
    can_post: bool = False,
    only: int | None = None,
    avatar: str | None = None,
) -> Stage | Over | None:
    """Start or resume the next stage of the channel's tournament. Return None if none is open.

    If `can_post` is true, any pause ends. `only` restricts this to the tournament with that id, so
    that a button on an old card cannot enter a newer tournament.
    """
    async with ctx.db.write(player_id) as connection:
        await ctx.db.lock(connection, channel_id)
        if can_post:
            await weeks.resume(ctx, connection, channel_id)
        tournament = await weeks.current(ctx, connection, channel_id)
        if only is not None and (tournament is None or tournament.id != only):
            return Over(await find(connection, guild_id, only))
        if tournament is None:
            return None
        player = await ensure_player(connection, player_id)
        await note_avatar(connection, player_id, avatar)
        entry = await _entry(connection, tournament, player_id)
        entry = entry or await _enter(ctx, connection, tournament, player_id, name)
        if entry.rounds == ALL_ROUNDS:
            return Over(tournament)

        row = entry.match_id and await matches.find_row(connection, entry.match_id)
        if row and row.status == Status.OPEN:
            return _stage(tournament, await solo.resume(connection, player, row), entry)
        habit = HABITS[tournament.stages[entry.rounds // ROUNDS]]
        rule = list(ctx.random.choice(habit.rules))
        match = await solo.begin(
            ctx,
            connection,
            player,
            tournament.guild_id,
            KIND,
            ROCK_PAPER_SCISSORS,
            habit.opponent(rule),
            {"rule": rule},
        )
        await _change(connection, entry, match_id=match.id)
        return _stage(tournament, match, entry)


async def act(
    ctx: Context,
    player_id: int,
    guild_id: int,
    channel_id: int,
    tournament_id: int,
    number: int,
    move: int,
) -> Stage | Over:
    """Play round `number`, counted across all stages. If it is not the current one, do nothing.

    The round and the entry's score are written together, under the lock that closing also takes. A
    click at the deadline is therefore either counted in full or not counted at all.
    """
    async with ctx.db.write(player_id) as connection:
        await ctx.db.lock(connection, channel_id)
        current = await weeks.current(ctx, connection, channel_id)
        if current is None or current.id != tournament_id:
            return Over(await find(connection, guild_id, tournament_id))
        entry = await _entry(connection, current, player_id)
        row = entry and entry.match_id and await matches.find_row(connection, entry.match_id)
        if not entry or not row:
            raise UserError(_("That stage no longer exists."))
        if row.status != Status.OPEN or number != entry.rounds + 1:
            return _stage(current, to_match(row), entry)

        habit = HABITS[row.opponent].opponent(row.settings["rule"])
        match = await matches.act(ctx, connection, row, habit, entry.rounds % ROUNDS + 1, move)
        scores = [*entry.stage_scores[: entry.rounds // ROUNDS], match.tally.net]
        await _change(connection, entry, rounds=number, score=sum(scores), stage_scores=scores)
        if not match.is_open:
            await refresh_opening(ctx, connection, current.id)
        if number == ALL_ROUNDS:
            await news.note_finish(ctx, connection, current, match.id)
        return Stage(current, match, sum(scores), entry.season_day is not None)


async def has_had_attempt(ctx: Context, channel_id: int, player_id: int) -> bool:
    """Whether their entry in the channel's open tournament is finished, removed or deleted."""
    async with ctx.db.read() as connection:
        running = await find_open(connection, channel_id)
        if running is None:
            return False
        own = {"within": running.id, "who": player_id}
        if entry := (await connection.execute(_SELECT, own)).first():
            return bool(entry.removed or entry.rounds == ALL_ROUNDS)
        return await attempts.spent_in(connection, running, player_id)


def _stage(tournament: Tournament, match: Match, entry: EntryRow) -> Stage:
    return Stage(tournament, match, entry.score, entry.season_day is not None)


async def _entry(connection: Queries, tournament: Tournament, player_id: int) -> EntryRow | None:
    entry = (await connection.execute(_SELECT, {"within": tournament.id, "who": player_id})).first()
    if entry and entry.removed:
        raise UserError(
            _("An admin removed your entry from this tournament. You can enter the next.")
        )
    return EntryRow.of(entry) if entry else None


async def _change(connection: Queries, entry: EntryRow, **values: object) -> None:
    own = {"within": entry.tournament_id, "who": entry.player_id}
    await connection.execute(_UPDATE, own | values)


async def _enter(
    ctx: Context, connection: Queries, tournament: Tournament, player_id: int, name: str
) -> EntryRow:
    if await attempts.spent_in(connection, tournament, player_id):
        raise UserError(
            _(
                "You had your attempt at this tournament before you deleted your data. "
                "You can enter the next."
            )
        )
    await weeks.end_quiet(ctx, connection, tournament)
    own = {"player_id": player_id, "guild_id": tournament.guild_id}
    # Update only the names that changed, since this lock does not cover other channels' entries.
    for table in (entries, season_totals):
        renamed = update(table).filter_by(**own).where(table.c.name != name)
        await connection.execute(renamed.values(name=name))
    values = {
        "tournament_id": tournament.id,
        "name": name,
        "entered_at": ctx.now(),
        "season_day": await _season_day(connection, tournament, player_id),
    }
    made = await connection.execute(insert(entries).returning(entries), own | values)
    await refresh_opening(ctx, connection, tournament.id)
    return EntryRow.of(made.one())


async def _season_day(connection: Queries, tournament: Tournament, player_id: int) -> date | None:
    """The date under which a new entry counts for the season, or None if it does not count.

    Only a player's first entry in each calendar week counts, so closing early or scheduling more
    channels gives no one extra attempts.
    """
    day = tournament.season_day
    if day is None or await attempts.spent_in_week(connection, tournament.guild_id, day, player_id):
        return None
    earlier = (
        select(entries.c.tournament_id)
        .filter_by(player_id=player_id, guild_id=tournament.guild_id)
        .where(entries.c.season_day.between(*attempts.calendar_week(day)))
    )
    return None if (await connection.execute(earlier)).first() else day
