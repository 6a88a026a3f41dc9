"""A match: sealed rounds of any game between a player and an opponent, in any mode.

A round is one hand, of one step or several. It is sealed when the opponent's whole plan is drawn
first and its hash, the commitment, is shown.
A mode chooses the game and the opponent, and calls `begin`, `act` and `end` inside its own write.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any

from sqlalchemy import Result, bindparam, func, insert, select, update

from bot.core import engine
from bot.core.engine import PLAYER, Hand, MatchGame, Plan
from bot.core.errors import N_, NotYourGameError, UserError
from bot.core.fairness import commitment, sealed_text
from bot.core.opponents import memory
from bot.core.opponents.base import Opponent, Verdict
from bot.core.rounds import Round, Sealed, Tally, Turn, hand_so_far, seal
from bot.core.rps import ROUNDS
from bot.core.stored_games import load_game
from bot.db.database import Queries
from bot.db.tables.play import MatchRow, matches, players
from bot.services import stored_rounds
from bot.services.context import Context
from bot.services.memories import recall

_NOT_YOURS = N_("That is someone else's game.")

# Built once, since every game runs them. `by_key` marks an indexed lookup of one row, which is
# quick enough for SQLite to run on the event loop.
_THIS_MATCH = matches.c.id == bindparam("match_id")
_THIS_PLAYER = matches.c.player_id == bindparam("player_id")
_SELECT = select(matches).where(_THIS_MATCH).execution_options(by_key=True)
_UPDATE = update(matches).where(_THIS_MATCH).execution_options(by_key=True)
_INSERT = insert(matches).returning(matches).execution_options(by_key=True)
_LAST_SEQ = select(func.max(matches.c.seq)).where(_THIS_PLAYER).execution_options(by_key=True)
_LAST_REMEMBERED = (
    select(matches)
    .where(_THIS_PLAYER)
    .filter_by(opponent=bindparam("opponent"), remembered=True)
    .where(matches.c.game_key.is_not_distinct_from(bindparam("game_key")))
    .order_by(matches.c.seq.desc())
    .limit(1)
    .offset(bindparam("skip"))
    .execution_options(by_key=True)
)


class Status(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    GIVEN_UP = "given_up"


@dataclass(frozen=True)
class Match:
    """A match as cards see it. It holds nothing that is still hidden from its player."""

    id: int
    player_id: int
    kind: str
    """Which mode the match belongs to, such as "daily"."""
    status: Status
    game: MatchGame
    opponent: str
    settings: Mapping[str, Any]
    """The opponent's settings. `secrecy.is_secret` says whether the player may see them."""
    fresh: bool
    """The opponent starts blank, and does not remember this match afterwards."""
    rounds_before: int
    """How many earlier rounds with this player the opponent remembers."""
    private: bool
    """Only the player sees its cards."""
    charts: bool
    """Its board is a picture, and not text."""
    looked: bool
    """The player has pressed the "Its mind" button, which shows the opponent's odds."""
    started_at: datetime
    rounds: tuple[Round, ...]
    commitment: str | None
    turn: Turn | None
    """What the player sees of the hand under way, if there is one."""
    moves_so_far: Plan
    """The player's moves in that hand."""
    verdict: Verdict | None
    """What the opponent concluded about the player, after the last round."""

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def next_step(self) -> int:
        """The number of the player's next move in the match. On a table, it is the round's."""
        later = sum(len(played.later_moves) for played in self.rounds)
        return self.next_round + later + len(self.moves_so_far)

    @cached_property
    def hands(self) -> list[Hand]:
        return [played.hand(self.game) for played in self.rounds]

    @cached_property
    def totals(self) -> engine.Payoffs:
        return engine.totals(self.game, self.hands)

    @property
    def tally(self) -> Tally:
        """The rounds in which the player earned more than the opponent, less, and the same."""
        payoffs = map(self.game.payoffs, self.hands)
        return Tally.of([(own > other) - (own < other) for own, other in payoffs])

    @property
    def outcome(self) -> int:
        """+1, 0 or -1 for the player. Giving up loses any game that can be won."""
        if self.status is Status.GIVEN_UP and self.game.value is not None:
            return -1
        return engine.outcome(self.game, self.hands)

    @property
    def sealed_texts(self) -> list[str]:
        """What was hashed for each played round."""
        return [
            sealed_text(self.game, self.id, number, played.plan, played.salt)
            for number, played in enumerate(self.rounds, 1)
        ]


async def begin(
    ctx: Context,
    connection: Queries,
    game: MatchGame,
    opponent: Opponent,
    *,
    player_id: int,
    guild_id: int | None,
    kind: str,
    settings: Mapping[str, Any],
    fresh: bool,
    private: bool,
    charts: bool,
    name: str | None = None,
) -> Match:
    """Store a new match and seal its first round. `opponent` must not have learnt anything yet.

    Unless the match is `fresh`, the opponent first recalls its earlier matches of this game.
    `name` is stored in place of the opponent's own name, to hide who a mystery partner is.
    """
    previous = None
    if not fresh:
        previous = await _last_remembered(connection, player_id, opponent.name, game.key)
    if previous:
        recall(opponent, previous)
    opponent.begin_game()
    values = {
        "id": ctx.new_id(),
        "player_id": player_id,
        "seq": (await connection.scalar(_LAST_SEQ, {"player_id": player_id}) or 0) + 1,
        "kind": kind,
        "status": Status.OPEN,
        "guild_id": guild_id,
        "opponent": name or opponent.name,
        "settings": settings,
        "fresh": fresh,
        "remembered": not fresh,
        "rounds_before": previous.rounds_before + stored_rounds.count(previous) if previous else 0,
        "private": private,
        "charts": charts,
        "looked": False,
        "started_at": ctx.now(),
        **stored_rounds.no_rounds(game),
        "sealed": stored_rounds.pack_sealed(game, seal(opponent, ctx.random)),
        "memory": memory.pack(opponent),
        "game": game.dumps(),
        "game_key": game.key,
    }
    return to_match(MatchRow.of((await connection.execute(_INSERT, values)).one()))


async def act(
    ctx: Context,
    connection: Queries,
    row: MatchRow,
    blank: Opponent,
    number: int,
    move: int,
    *,
    keep_open: bool = False,
) -> Match:
    """Play `move` as step `number`. If that ends the hand, seal the next round or end the match.

    If that is not the match's `next_step`, nothing changes. `blank` is its opponent before it has
    learnt anything. With `keep_open`, the mode ends the match itself after the last round.
    """
    match = to_match(row)
    if not match.turn or number != match.next_step:
        return match
    if move not in match.turn.options:
        raise UserError(N_("That is not one of your options."))
    game, sealed, moves = match.game, stored_rounds.sealed(row), (*match.moves_so_far, move)
    hand = hand_so_far(game, moves, sealed.plan, sealed.salt)
    if game.to_act(hand):
        await change(connection, row.id, **stored_rounds.with_moves_so_far(row, moves))
        return replace(match, turn=Turn.of(game, hand, PLAYER), moves_so_far=moves)
    opponent = recall(blank, row)
    opponent.observe_hand(hand)
    played = Round.of(moves, sealed.plan, sealed.mix, sealed.salt)
    rounds = (*match.rounds, played)
    match = replace(match, rounds=rounds, commitment=None, turn=None, moves_so_far=())
    values = stored_rounds.with_round(row, played) | {"memory": memory.pack(opponent)}
    if len(rounds) < ROUNDS:
        sealed = seal(opponent, ctx.random)
        await change(connection, row.id, sealed=stored_rounds.pack_sealed(game, sealed), **values)
        promise = _commitment(game, row.id, match.next_round, sealed)
        return replace(match, commitment=promise, turn=_turn(game, (), sealed))
    verdict = opponent.verdict()
    stored = None if verdict is None else json.dumps(verdict)
    await change(connection, row.id, verdict=stored, sealed=None, **values)
    if keep_open:
        return replace(match, verdict=verdict)
    await end(ctx, connection, row, Status.FINISHED)
    return replace(match, verdict=verdict, status=Status.FINISHED)


async def end(ctx: Context, connection: Queries, row: MatchRow, status: Status) -> None:
    """Close an open match. Only the latest remembered match keeps the opponent's saved memory."""
    await change(connection, row.id, status=status, ended_at=ctx.now(), sealed=None)
    if not row.remembered:
        await change(connection, row.id, memory=None)
    # This match is itself the last remembered one, so it is skipped.
    elif previous := await _last_remembered(
        connection, row.player_id, row.opponent, row.game_key, skip=1
    ):
        await change(connection, previous.id, memory=None)


async def change(connection: Queries, match_id: int, **values: object) -> None:
    await connection.execute(_UPDATE, {"match_id": match_id, **values})


async def find_row(connection: Queries, match_id: int) -> MatchRow | None:
    return first_row(await connection.execute(_SELECT, {"match_id": match_id}))


async def own_row(connection: Queries, player_id: int, match_id: int, *kinds: str) -> MatchRow:
    """The player's match of one of these kinds. Any other raises `NotYourGameError`."""
    row = existing(await find_row(connection, match_id))
    if row.player_id != player_id or row.kind not in kinds:
        raise NotYourGameError(_NOT_YOURS)
    return row


async def visible_match(ctx: Context, viewer_id: int, guild_id: int | None, match_id: int) -> Match:
    """The viewer's own match, or an ended public one in this server whose player is not hidden."""
    async with ctx.db.read() as connection:
        row = existing(await find_row(connection, match_id))
        hidden = await connection.scalar(select(players.c.hidden).filter_by(id=row.player_id))
    played_here = guild_id is not None and row.guild_id == guild_id
    is_public = played_here and not (row.private or hidden or row.status == Status.OPEN)
    if row.player_id != viewer_id and not is_public:
        raise NotYourGameError(_NOT_YOURS)
    return to_match(row)


def to_match(row: stored_rounds.AnyRow) -> Match:
    game, rounds = load_game(row.game), stored_rounds.rounds(row)
    sealed, moves = (
        stored_rounds.sealed(row) if row.sealed else None,
        stored_rounds.moves_so_far(row),
    )
    return Match(
        id=row.id,
        player_id=row.player_id,
        kind=row.kind,
        status=Status(row.status),
        game=game,
        opponent=row.opponent,
        settings=row.settings,
        fresh=row.fresh,
        rounds_before=row.rounds_before,
        private=row.private,
        charts=row.charts,
        looked=row.looked,
        started_at=row.started_at,
        rounds=rounds,
        commitment=_commitment(game, row.id, len(rounds) + 1, sealed) if sealed else None,
        turn=_turn(game, moves, sealed) if sealed else None,
        moves_so_far=moves,
        verdict=json.loads(row.verdict) if row.verdict else None,
    )


def first_row(result: Result[*tuple[Any, ...]]) -> MatchRow | None:
    row = result.first()
    return MatchRow.of(row) if row else None


def existing(row: MatchRow | None) -> MatchRow:
    if row is None:
        raise NotYourGameError(N_("That game no longer exists."))
    return row


async def _last_remembered(
    connection: Queries, player_id: int, opponent: str, game_key: str | None, skip: int = 0
) -> MatchRow | None:
    wanted = {"player_id": player_id, "opponent": opponent, "skip": skip, "game_key": game_key}
    return first_row(await connection.execute(_LAST_REMEMBERED, wanted))


def _turn(game: MatchGame, moves: Plan, sealed: Sealed) -> Turn:
    return Turn.of(game, hand_so_far(game, moves, sealed.plan, sealed.salt), PLAYER)


def _commitment(game: MatchGame, match_id: int, number: int, sealed: Sealed) -> str:
    return commitment(sealed_text(game, match_id, number, sealed.plan, sealed.salt))
