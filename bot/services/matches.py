"""A game against an opponent as it is stored. Every kind of game shares it."""

import json
import struct
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cache, cached_property
from typing import Any

from sqlalchemy import Result, Row, bindparam, func, insert, select, update

from bot.core import table_game
from bot.core.errors import NotYourGameError
from bot.core.fairness import commitment, sealed_text
from bot.core.opponents import memory
from bot.core.opponents.base import Opponent
from bot.core.opponents.catalog import OPPONENTS, TABLE_OPPONENTS
from bot.core.rounds import SALT_BYTES, Round, Sealed, Tally, play_round, seal
from bot.core.rps import MOVES, ROUNDS, Mix
from bot.core.table_game import Pair, TableGame, totals
from bot.db.database import Queries
from bot.db.tables.play import MatchRow, matches, players
from bot.i18n import N_, _
from bot.screens.words.amounts import amount
from bot.screens.words.moves import move_name
from bot.screens.words.presets import in_language
from bot.screens.words.verdicts import verdict_in_words
from bot.services.context import Context

MYSTERY = "mystery"
"""Stands for the opponent of a game whose settings hold the `partner`, and later the `guess`."""

_TAIL_ROUNDS = 4
_TITLES = {"stage": N_("Tournament stage"), "daily": N_("Daily puzzle"), "ladder": N_("Ladder")}

# Built once, since every game runs them. Each reaches one row through an index.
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


class Kind(StrEnum):
    """A kind is any string that a feature names. Only the first two have no secret rule."""

    CASUAL = "casual"
    TABLE = "table"
    STAGE = "stage"


class Status(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    GIVEN_UP = "given_up"


@dataclass(frozen=True)
class Match:
    """A game as its player may see it: never the sealed throw, only the commitment to it."""

    id: int
    player_id: int
    kind: str
    status: Status
    opponent: str
    settings: Mapping[str, Any]
    """A stage's settings are its rule, and stay secret while it is open."""
    fresh: bool
    rounds_before: int
    private: bool
    charts: bool
    looked: bool
    started_at: datetime
    rounds: tuple[Round, ...]
    tail: tuple[Mix, ...]
    commitment: str | None
    verdict: str | None
    """In the reader's language."""
    table: TableGame | None = None
    """None for rock-paper-scissors."""
    title: str | None = None
    """A feature may name the opponent here."""

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def is_casual(self) -> bool:
        return self.kind == Kind.CASUAL

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def is_secret(self) -> bool:
        """Whether the opponent's settings, odds and memory must be kept from the player."""
        if self.opponent == MYSTERY:
            return "guess" not in self.settings
        return self.is_open and self.kind not in (Kind.CASUAL, Kind.TABLE)

    @cached_property
    def payoffs(self) -> list[Pair]:
        assert self.table, "Rock-paper-scissors has a tally"
        return [self.table.payoffs(each.move, each.throw, each.salt) for each in self.rounds]

    @cached_property
    def totals(self) -> Pair:
        return totals(self.payoffs)

    @property
    def tally(self) -> Tally:
        assert not self.table, "A table has payoffs"
        return Tally.of([played.result for played in self.rounds])

    @property
    def outcome(self) -> int:
        """+1, 0 or -1 for the player. Giving up loses any game that can be won."""
        if self.status is Status.GIVEN_UP:
            return -1 if not self.table or self.table.has_winner else 0
        if self.table:
            return self.table.outcome(self.totals[0], len(self.rounds))
        return self.tally.outcome

    @property
    def score_text(self) -> str:
        if self.table:
            return " : ".join(amount(total, self.table.game) for total in self.totals)
        return f"{self.tally.wins}–{self.tally.losses}"

    @property
    def sealed_texts(self) -> list[str]:
        """What was hashed for each played round."""
        return [
            sealed_text(self.id, number, played.throw, played.salt, self.table)
            for number, played in enumerate(self.rounds, 1)
        ]

    def throw_name(self, number: int) -> str:
        """What the opponent played in a round, counting from 1. It may be a typed name."""
        throw = self.rounds[number - 1].throw
        if self.table:
            return in_language(self.table.game).options(1 - self.table.side)[throw]
        return move_name(throw)

    @property
    def opponent_title(self) -> str:
        if self.title:
            return self.title
        if self.opponent == MYSTERY:
            return _("Mystery partner")
        if self.table:
            return _(TABLE_OPPONENTS[self.opponent].title)
        if self.is_casual:
            return _(OPPONENTS[self.opponent].title)
        return _(_TITLES.get(self.kind, N_("Opponent")))


def to_match(row: MatchRow | Row[*tuple[Any, ...]]) -> Match:
    salts = (row.salts[at : at + SALT_BYTES] for at in range(0, len(row.salts), SALT_BYTES))
    table = table_of(row)
    mix = _mix_format(len(table.options[1]) if table else len(MOVES))
    rounds = tuple(map(Round, row.moves, row.throws, mix.iter_unpack(row.mixes), salts))
    return Match(
        id=row.id,
        player_id=row.player_id,
        kind=row.kind,
        status=Status(row.status),
        opponent=row.opponent,
        settings=row.settings,
        fresh=row.fresh,
        rounds_before=row.rounds_before,
        private=row.private,
        charts=row.charts,
        looked=row.looked,
        started_at=row.started_at,
        rounds=rounds,
        tail=tuple(mix.iter_unpack(row.tail)),
        commitment=_commitment(row.id, len(rounds) + 1, sealed_throw(row), table)
        if row.sealed
        else None,
        verdict=_worded(row.verdict),
        table=table,
    )


def table_of(row: MatchRow | Row[*tuple[Any, ...]]) -> TableGame | None:
    return table_game.loads(row.game) if row.game else None


def sealed_throw(row: MatchRow | Row[*tuple[Any, ...]]) -> Sealed:
    assert row.sealed, "Only an open game has a sealed throw"
    throw, odds, salt = row.sealed[0], row.sealed[1:-SALT_BYTES], row.sealed[-SALT_BYTES:]
    return Sealed(throw, _mix_format(len(odds) // 8).unpack(odds), salt)


def first_row(result: Result[*tuple[Any, ...]]) -> MatchRow | None:
    row = result.first()
    return MatchRow.of(row) if row else None


async def find_row(connection: Queries, match_id: int) -> MatchRow | None:
    return first_row(await connection.execute(_SELECT, {"match_id": match_id}))


async def visible_match(ctx: Context, viewer_id: int, guild_id: int | None, match_id: int) -> Match:
    """The viewer's own game, or one that an unhidden player finished in public in this server."""
    async with ctx.db.read() as connection:
        row = existing(await find_row(connection, match_id))
        hidden = await connection.scalar(select(players.c.hidden).filter_by(id=row.player_id))
    played_here = guild_id is not None and row.guild_id == guild_id
    on_show = played_here and not (row.private or hidden or row.status == Status.OPEN)
    if row.player_id != viewer_id and not on_show:
        raise NotYourGameError(N_("That is someone else's game."))
    return to_match(row)


def existing(row: MatchRow | None) -> MatchRow:
    if row is None:
        raise NotYourGameError(N_("That game no longer exists."))
    return row


async def change(connection: Queries, match_id: int, **values: object) -> None:
    await connection.execute(_UPDATE, {"match_id": match_id, **values})


async def begin_match(
    ctx: Context,
    connection: Queries,
    opponent: Opponent,
    *,
    player_id: int,
    guild_id: int | None,
    kind: str,
    settings: Mapping[str, Any],
    fresh: bool,
    private: bool,
    charts: bool,
    previous: MatchRow | None = None,
    table: TableGame | None = None,
    name: str | None = None,
) -> Match:
    """Store a new game with its first throw sealed. `previous` is the last that it remembers.

    The game is filed under `name`, if not under the opponent's own.
    """
    opponent.begin_game()
    tail_bytes = _TAIL_ROUNDS * _mix_format(len(opponent.mix())).size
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
        "rounds_before": previous.rounds_before + len(previous.moves) if previous else 0,
        "private": private,
        "charts": charts,
        "looked": False,
        "started_at": ctx.now(),
        "moves": b"",
        "throws": b"",
        "mixes": b"",
        "tail": previous.mixes[-tail_bytes:] if previous else b"",
        "salts": b"",
        "sealed": _pack_sealed(seal(opponent, ctx.random)),
        "memory": memory.pack(opponent),
        "game": table and table.dumps(),
        "game_key": table and table.key,
    }
    return to_match(MatchRow.of((await connection.execute(_INSERT, values)).one()))


async def record_round(
    ctx: Context, connection: Queries, row: MatchRow, opponent: Opponent, move: int
) -> Match:
    """Play `move` against an open game's sealed throw, then seal the next or end the game."""
    before = to_match(row)
    played = play_round(opponent, sealed_throw(row), move)
    match = replace(before, rounds=(*before.rounds, played))
    values: dict[str, object] = {
        "moves": row.moves + bytes([played.move]),
        "throws": row.throws + bytes([played.throw]),
        "mixes": row.mixes + _pack_mix(played.mix),
        "salts": row.salts + played.salt,
        "memory": memory.pack(opponent),
    }
    if len(match.rounds) < ROUNDS:
        sealed = seal(opponent, ctx.random)
        await change(connection, row.id, sealed=_pack_sealed(sealed), **values)
        return replace(match, commitment=_commitment(row.id, match.next_round, sealed, match.table))
    facts = opponent.verdict()
    verdict = None if facts is None else json.dumps(facts)
    await change(connection, row.id, verdict=verdict, **values)
    await end_match(ctx, connection, row, Status.FINISHED)
    return replace(match, status=Status.FINISHED, commitment=None, verdict=_worded(verdict))


async def end_match(ctx: Context, connection: Queries, row: MatchRow, status: Status) -> None:
    """Close an open game. Of the games that an opponent remembers, the latest keeps the memory."""
    await change(connection, row.id, status=status, ended_at=ctx.now(), sealed=None)
    if not row.remembered:
        await change(connection, row.id, memory=None)
    elif previous := await last_remembered(
        connection, row.player_id, row.opponent, skip=1, game_key=row.game_key
    ):
        await change(connection, previous.id, memory=None)


async def last_remembered(
    connection: Queries, player_id: int, opponent: str, skip: int = 0, game_key: str | None = None
) -> MatchRow | None:
    wanted = {"player_id": player_id, "opponent": opponent, "skip": skip, "game_key": game_key}
    return first_row(await connection.execute(_LAST_REMEMBERED, wanted))


def _worded(stored: str | None) -> str | None:
    return verdict_in_words(json.loads(stored)) if stored and stored[0] == "{" else stored


@cache
def _mix_format(options: int) -> struct.Struct:
    return struct.Struct(f"<{options}d")


def _pack_mix(mix: Mix) -> bytes:
    return _mix_format(len(mix)).pack(*mix)


def _pack_sealed(sealed: Sealed) -> bytes:
    return bytes([sealed.throw]) + _pack_mix(sealed.mix) + sealed.salt


def _commitment(match_id: int, number: int, sealed: Sealed, table: TableGame | None) -> str:
    return commitment(sealed_text(match_id, number, sealed.throw, sealed.salt, table))
