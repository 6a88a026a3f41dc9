"""Casual play of any game: start or resume, move, look into the opponent's mind, give up."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select, update

from bot.core.groups.seated import SeatedGame
from bot.core.opponents import memory
from bot.core.opponents.base import Mind, Opponent
from bot.core.opponents.catalog import MYSTERY, OPPONENTS, PARTNERS
from bot.core.opponents.groups import GroupLearner
from bot.core.rps import Mix
from bot.core.stored_games import StoredGame, load_game
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.db.database import Queries
from bot.db.tables.play import (
    CASUAL,
    CASUAL_KINDS,
    OPEN_AND_CASUAL,
    OPEN_ON_A_TABLE,
    TABLE,
    MatchRow,
    matches,
    players,
)
from bot.features.play import notes, rules
from bot.features.play.rules import Choice
from bot.services import matches as store
from bot.services import stored_rounds
from bot.services.context import Context
from bot.services.matches import Match, Status, to_match
from bot.services.memories import rebuilding_memory, recall
from bot.services.players import ensure_player
from bot.services.secrecy import is_secret
from bot.services.stores import in_short_writes

_IS_OPEN = {CASUAL: OPEN_AND_CASUAL, TABLE: OPEN_ON_A_TABLE}


@dataclass(frozen=True)
class Request:
    """The game that a player asks for. Whatever is left out is chosen for them."""

    game: StoredGame = ROCK_PAPER_SCISSORS
    opponent: str | None = None
    settings: Mapping[str, float] = field(default_factory=dict)
    fresh: bool | None = None
    private: bool | None = None
    charts: bool | None = None
    saves_settings: bool = True
    """False if the settings were copied from another game, and are for this game only."""
    to_beat: int | None = None
    """The score to beat, if this answers a shared game. The opponent is then not saved."""

    @property
    def kind(self) -> str:
        """A player can have one game of rock-paper-scissors open, and one of anything else."""
        return CASUAL if self.game is ROCK_PAPER_SCISSORS else TABLE

    @property
    def uses_preferences(self) -> bool:
        """Whether the opponent and its settings are saved from one game to the next."""
        return self.kind == CASUAL


class Leaving(NamedTuple):
    """The open game that a player has agreed to leave, and whether they knew it would be a loss."""

    match_id: int
    as_a_loss: bool

    def covers(self, row: MatchRow) -> bool:
        """Whether this is that game, and leaving it costs no more than the player agreed to."""
        return row.id == self.match_id and (self.as_a_loss or not row.salts)


@dataclass(frozen=True)
class Clash:
    """A game is open, and a different one was asked for."""

    open: Match
    request: Request
    wanted: Choice
    tried_to_leave: Leaving | None

    @property
    def leaving(self) -> Leaving:
        """What the player must agree to in order to switch."""
        return Leaving(self.open.id, as_a_loss=bool(self.open.rounds))

    @property
    def is_stale(self) -> bool:
        """Whether the player pressed a Switch that was offered for an earlier game."""
        return self.tried_to_leave is not None and self.tried_to_leave.match_id != self.open.id


@dataclass(frozen=True)
class Look:
    match: Match
    mind: Mind
    odds: Mix


@rebuilding_memory
async def start(
    ctx: Context,
    player_id: int,
    request: Request,
    *,
    guild_id: int | None,
    may_be_public: bool,
    leaving: Leaving | None = None,
) -> Match | Clash:
    """Resume the open game or start one. `leaving` first ends the open game, if it covers it."""
    if isinstance(request.game, SeatedGame):
        # A learner's practice is cached, and too slow to do inside the write.
        await asyncio.to_thread(GroupLearner(request.game).begin_game)
    async with ctx.db.write(player_id) as connection:
        row = await _open_row(connection, player_id, request.kind)
        if row and leaving and leaving.covers(row):
            await _leave(ctx, connection, row)
            row = None
        saved = (await ensure_player(connection, player_id)).preferences
        saved |= _display_choices(request.private, request.charts)
        if row and _asks_for(request, row, saved):
            await _save(connection, player_id, saved)
            return await _resume(connection, row, saved, guild_id)
        if request.uses_preferences:
            choice = rules.saved_opponent(saved, request.opponent, request.settings, request.fresh)
        else:
            choice = rules.game_opponent(request.game, request.opponent, ctx.random)
        if row:
            return Clash(to_match(row), request, choice, leaving)
        private, charts = _how_shown(saved)
        match = await store.begin(
            ctx,
            connection,
            request.game,
            _blank(request.game, choice.name, choice.settings),
            player_id=player_id,
            guild_id=guild_id,
            kind=request.kind,
            settings=choice.settings,
            fresh=choice.fresh,
            private=private or not may_be_public,
            charts=charts,
            name=choice.name,
        )
        if request.uses_preferences:
            return await _save_choices(connection, match, request, saved)
        return match


async def request_like(
    ctx: Context, player_id: int, match_id: int, opponent: str | None
) -> Request:
    """A request for the same game as one of the player's matches. With no opponent, a rematch."""
    async with ctx.db.read() as connection:
        row = await store.own_row(connection, player_id, match_id, *CASUAL_KINDS)
    request = Request(load_game(row.game), opponent or row.opponent)
    if opponent or not request.uses_preferences:
        return request
    return replace(request, settings=row.settings, fresh=row.fresh, saves_settings=False)


async def _save_choices(
    connection: Queries, match: Match, request: Request, saved: dict[str, Any]
) -> Match:
    """Save a new game's choices as preferences, and apply any `looked` mark left by `_leave`."""
    if request.saves_settings:
        saved[match.opponent] = match.settings
    if request.to_beat is None:
        saved["opponent"] = match.opponent
    else:
        saved[notes.TO_BEAT] = [match.id, request.to_beat]
    if looked := saved.pop(_look_key(match.opponent, match.fresh), False):
        await store.change(connection, match.id, looked=True)
    await _save(connection, match.player_id, saved)
    return replace(match, looked=looked)


def _blank(game: StoredGame, name: str, settings: Mapping[str, Any]) -> Opponent:
    if name == MYSTERY:
        return memory.blank(settings["partner"], {}, game)
    return memory.blank(name, settings, game)


def _opponent(row: MatchRow) -> Opponent:
    return _blank(load_game(row.game), row.opponent, row.settings)


def _asks_for(request: Request, row: MatchRow, saved: Mapping[str, Any]) -> bool:
    """Whether the open game in `row` matches every option that the request gives."""
    return (
        request.game.key == row.game_key
        and request.opponent in (None, row.opponent)
        and request.settings.items() <= row.settings.items()
        and request.fresh in (None, row.fresh)
        and request.to_beat in (None, notes.score_to_beat(saved, row.id))
    )


async def resume_if_open(
    ctx: Context,
    player_id: int,
    match_id: int,
    *,
    guild_id: int | None,
    private: bool | None = None,
    charts: bool | None = None,
) -> Match | None:
    """Resume this game. If it has ended, return None and change nothing."""
    async with ctx.db.write(player_id) as connection:
        row = await store.find_row(connection, match_id)
        if (
            not row
            or (row.player_id, row.status) != (player_id, Status.OPEN)
            or row.kind not in CASUAL_KINDS
        ):
            return None
        saved = await _preferences(connection, player_id) | _display_choices(private, charts)
        await _save(connection, player_id, saved)
        return await _resume(connection, row, saved, guild_id)


def _display_choices(private: bool | None, charts: bool | None) -> dict[str, bool]:
    given = {"private": private, "charts": charts}
    return {key: value for key, value in given.items() if value is not None}


def _how_shown(saved: Mapping[str, Any]) -> tuple[bool, bool]:
    """Whether these preferences ask for private games, and for charts."""
    return saved.get("private", False), saved.get("charts", True)


async def _resume(
    connection: Queries, row: MatchRow, saved: Mapping[str, Any], guild_id: int | None
) -> Match:
    private, charts = _how_shown(saved)
    shown: dict[str, Any] = {"private": row.private or private, "charts": charts}
    # A game that moves to another server half way counts in neither server's statistics.
    place = guild_id if guild_id == row.guild_id or not row.salts else None
    await store.change(connection, row.id, guild_id=place, **shown)
    return replace(to_match(row), **shown)


@rebuilding_memory
async def act(ctx: Context, player_id: int, match_id: int, number: int, move: int) -> Match:
    async with ctx.db.write(player_id) as connection:
        row = await store.own_row(connection, player_id, match_id, *CASUAL_KINDS)
        return await store.act(ctx, connection, row, _opponent(row), number, move)


async def guess(ctx: Context, player_id: int, match_id: int, partner: str) -> Match:
    """Name an ended game's mystery partner, which reveals it. Only the first guess counts."""
    async with ctx.db.write(player_id) as connection:
        match = to_match(await store.own_row(connection, player_id, match_id, *CASUAL_KINDS))
        if match.is_open or not is_secret(match) or partner not in PARTNERS:
            return match
        settings = {**match.settings, "guess": partner}
        await store.change(connection, match_id, settings=settings)
    return replace(match, settings=settings)


@rebuilding_memory
async def look(ctx: Context, player_id: int, match_id: int) -> Look | Match:
    """Return what the opponent has learnt, and set `looked`. For an ended game, return the game."""
    async with ctx.db.write(player_id) as connection:
        row = await store.own_row(connection, player_id, match_id, CASUAL)
        if row.status != Status.OPEN:
            return to_match(row)
        opponent = recall(_opponent(row), row)
        await store.change(connection, row.id, looked=True)
    return Look(to_match(row), opponent.mind(), stored_rounds.sealed(row).mix)


async def give_up(ctx: Context, player_id: int, leaving: Leaving) -> Match | None:
    """Delete a game with no rounds, and return None. Any other ends only if `as_a_loss` is set."""
    async with ctx.db.write(player_id) as connection:
        row = await store.own_row(connection, player_id, leaving.match_id, *CASUAL_KINDS)
        if row.status == Status.OPEN and leaving.covers(row):
            await _leave(ctx, connection, row)
        after = await store.find_row(connection, row.id)
    return to_match(after) if after else None


async def forget(ctx: Context, player_id: int, opponent: str | None) -> bool:
    """Wipe the memory of one opponent, or of all if None. Return whether an open game was ended."""
    remembered = update(matches).filter_by(player_id=player_id, remembered=True)
    if opponent:
        remembered = remembered.filter_by(opponent=opponent)
    last_ended = (
        select(func.max(matches.c.seq))
        .filter_by(player_id=player_id, kind=CASUAL)
        .where(matches.c.status != Status.OPEN)
    )
    async with ctx.db.read() as connection:
        forgotten = {"remembered": False, "remembered_until": await connection.scalar(last_ended)}
    # These rows hold no saved memory, so the opponent forgets nothing until the last write.
    earlier = remembered.filter_by(memory=None).where(matches.c.status != Status.OPEN)
    await in_short_writes(ctx, earlier.values(**forgotten), player_id)
    async with ctx.db.write(player_id) as connection:
        ends_game = False
        for kind in CASUAL_KINDS:
            row = await _open_row(connection, player_id, kind)
            if row and opponent in (None, row.opponent):
                await _leave(ctx, connection, row)
                ends_game = True
        await connection.execute(remembered.values(**forgotten, memory=None))
        if saved := await _preferences(connection, player_id):
            for name in [opponent] if opponent else OPPONENTS:
                saved.pop(_look_key(name, fresh=False), None)
            await _save(connection, player_id, saved)
    return ends_game


async def open_table_match(ctx: Context, player_id: int) -> Match | None:
    async with ctx.db.read() as connection:
        row = await _open_row(connection, player_id, TABLE)
    return to_match(row) if row else None


async def prefers_private(ctx: Context, player_id: int) -> bool:
    async with ctx.db.read() as connection:
        return bool((await _preferences(connection, player_id)).get("private"))


async def own_match(ctx: Context, player_id: int, match_id: int) -> Match:
    async with ctx.db.read() as connection:
        return to_match(await store.own_row(connection, player_id, match_id, *CASUAL_KINDS))


async def _leave(ctx: Context, connection: Queries, row: MatchRow) -> None:
    if row.salts:
        await store.end(ctx, connection, row, Status.GIVEN_UP)
        return
    await connection.execute(delete(matches).filter_by(id=row.id))
    if row.looked:
        # The next game faces the same opponent state that the player saw, so it inherits `looked`.
        saved = await _preferences(connection, row.player_id)
        await _save(connection, row.player_id, saved | {_look_key(row.opponent, row.fresh): True})


def _look_key(opponent: str, fresh: bool) -> str:
    return f"looked_into_fresh_{opponent}" if fresh else f"looked_into_{opponent}"


async def _preferences(connection: Queries, player_id: int) -> dict[str, Any]:
    return await connection.scalar(select(players.c.preferences).filter_by(id=player_id)) or {}


async def _save(connection: Queries, player_id: int, saved: Mapping[str, Any]) -> None:
    await connection.execute(update(players).filter_by(id=player_id).values(preferences=saved))


async def _open_row(connection: Queries, player_id: int, kind: str) -> MatchRow | None:
    query = select(matches).filter_by(player_id=player_id).where(_IS_OPEN[kind])
    return store.first_row(await connection.execute(query))
