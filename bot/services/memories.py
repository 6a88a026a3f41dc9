"""Recalls an opponent from its saved memory, and rebuilds that from the rounds when it must."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import select, update

from bot.core.opponents import memory
from bot.core.opponents.base import Opponent
from bot.core.opponents.catalog import EVERYONE
from bot.core.stored_games import load_game
from bot.db.tables.play import MatchRow, matches
from bot.services import stored_rounds
from bot.services.context import Context

_log = logging.getLogger(__name__)
_Params = ParamSpec("_Params")
_Result = TypeVar("_Result")
_UseCase = Callable[Concatenate[Context, _Params], Awaitable[_Result]]

_GAMES_PER_BATCH = 25
_PAST_GAME_COLUMNS = ("settings", "moves", "throws", "steps", "mixes", "salts", "game")


class _UnusableMemoryError(Exception):
    def __init__(self, row: MatchRow) -> None:
        super().__init__(f"The memory saved with game {row.id} cannot be used")
        self.row = row


def recall(blank: Opponent, row: MatchRow) -> Opponent:
    """Restore a blank opponent to its state after a match's rounds.

    Unless the match is a fresh one, call this under `rebuilding_memory`.
    """
    if not memory.unpack(blank, row.memory):
        if not row.fresh:
            raise _UnusableMemoryError(row)
        memory.observe_game(blank, _past_game(row))
    return blank


def rebuilding_memory(use_case: _UseCase[_Params, _Result]) -> _UseCase[_Params, _Result]:
    """If `recall` fails, rebuild the memory outside the write and run the use case again."""

    @wraps(use_case)
    async def run(ctx: Context, /, *args: _Params.args, **kwargs: _Params.kwargs) -> _Result:
        try:
            return await use_case(ctx, *args, **kwargs)
        except _UnusableMemoryError as error:
            _log.warning("%s; rebuilding it from the rounds", error)
            await _rebuild(ctx, error.row)
        return await use_case(ctx, *args, **kwargs)

    return run


def _past_game(row: stored_rounds.AnyRow) -> memory.PastGame:
    rounds = stored_rounds.rounds(row) if row.steps else ()
    hands = [played.hand(load_game(row.game)) for played in rounds]
    return memory.PastGame(row.settings, row.moves, row.throws, hands)


async def _rebuild(ctx: Context, row: MatchRow) -> None:
    step = partial(memory.replay, row.opponent, game=load_game(row.game))
    games = _games_up_to(ctx, row, EVERYONE[row.opponent].rebuilt_from)
    packed = await ctx.worker.fold(row.player_id, step, None, games)
    # A round played or forgotten in the meantime makes this replay out of date.
    unchanged = update(matches).filter_by(id=row.id, salts=row.salts, remembered=row.remembered)
    async with ctx.db.write(row.player_id) as connection:
        await connection.execute(unchanged.values(memory=packed))


async def _games_up_to(
    ctx: Context, row: MatchRow, rounds: int | None
) -> AsyncIterator[list[memory.PastGame]]:
    """Batches of games, oldest first: enough to cover `rounds` earlier rounds, then this game."""
    if not row.rounds_before:
        yield [_past_game(row)]
        return
    # This does not filter on `remembered`, which an interrupted `/rps forget` leaves half cleared.
    own = (
        select(matches.c.seq, *(matches.c[name] for name in _PAST_GAME_COLUMNS))
        .filter_by(player_id=row.player_id, opponent=row.opponent, fresh=False)
        .filter_by(game_key=row.game_key)
        .where(matches.c.seq <= row.seq)
    )
    skipped = max(0, row.rounds_before - rounds) if rounds else 0
    first = own.where(matches.c.rounds_before <= skipped).order_by(matches.c.seq.desc())
    async with ctx.db.read() as connection:
        seq = await connection.scalar(first.limit(1)) or 0
    step = own.order_by(matches.c.seq).limit(_GAMES_PER_BATCH)
    while True:
        async with ctx.db.read() as connection:
            games = (await connection.execute(step.where(matches.c.seq >= seq))).all()
        if not games:
            return
        yield list(map(_past_game, games))
        seq = games[-1].seq + 1
