"""How a match's rounds and its sealed plan are packed into its row.

A table's round is one letter in `moves` and one in `throws`. Any other game leaves those empty and
uses `steps`, which is JSON: the player's moves in the hand under way, then for each played round
the player's moves and the opponent's plan.
"""

import json
import struct
from typing import Any

from sqlalchemy import Row

from bot.core.engine import MatchGame, Plan
from bot.core.rounds import SALT_BYTES, Round, Sealed
from bot.core.rps import Mix
from bot.core.table_game import TableGame
from bot.db.tables.play import MatchRow

AnyRow = MatchRow | Row[*tuple[Any, ...]]


def no_rounds(game: MatchGame) -> dict[str, object]:
    steps = None if isinstance(game, TableGame) else _dumps([[]])
    return {"moves": b"", "throws": b"", "mixes": b"", "salts": b"", "steps": steps}


def count(row: AnyRow) -> int:
    return len(row.salts) // SALT_BYTES


def rounds(row: AnyRow) -> tuple[Round, ...]:
    if not row.salts:
        return ()
    salts = (row.salts[at : at + SALT_BYTES] for at in range(0, len(row.salts), SALT_BYTES))
    width = len(row.mixes) // 8 // count(row)
    mixes = struct.iter_unpack(f"<{width}d", row.mixes) if width else [()] * count(row)
    if row.steps is None:
        return tuple(map(Round, row.moves, row.throws, mixes, salts))
    played = zip(json.loads(row.steps)[1:], mixes, salts, strict=True)
    return tuple(Round.of(moves, plan, mix, salt) for (moves, plan), mix, salt in played)


def moves_so_far(row: AnyRow) -> Plan:
    """The player's moves in the hand under way."""
    return tuple(json.loads(row.steps)[0]) if row.steps else ()


def with_moves_so_far(row: MatchRow, moves: Plan) -> dict[str, object]:
    assert row.steps, "A hand on a table has only one step"
    return {"steps": _dumps([moves, *json.loads(row.steps)[1:]])}


def with_round(row: MatchRow, played: Round) -> dict[str, object]:
    shared = {"mixes": row.mixes + _pack_mix(played.mix), "salts": row.salts + played.salt}
    if row.steps is None:
        moves, throws = row.moves + bytes(played.moves), row.throws + bytes(played.plan)
        return {**shared, "moves": moves, "throws": throws}
    earlier = json.loads(row.steps)[1:]
    return {**shared, "steps": _dumps([[], *earlier, [played.moves, played.plan]])}


def pack_sealed(game: MatchGame, sealed: Sealed) -> bytes:
    is_table = isinstance(game, TableGame)
    plan = bytes(sealed.plan) if is_table else _dumps(sealed.plan).encode() + b"\n"
    return plan + _pack_mix(sealed.mix) + sealed.salt


def sealed(row: AnyRow) -> Sealed:
    assert row.sealed, "Only a match with a round to play has a sealed plan"
    packed, salt = row.sealed[:-SALT_BYTES], row.sealed[-SALT_BYTES:]
    if row.steps is None:
        plan, odds = tuple(packed[:1]), packed[1:]
    else:
        line, odds = packed.split(b"\n", 1)
        plan = tuple(json.loads(line))
    return Sealed(plan, struct.unpack(f"<{len(odds) // 8}d", odds), salt)


def _pack_mix(mix: Mix) -> bytes:
    return struct.pack(f"<{len(mix)}d", *mix)


def _dumps(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
