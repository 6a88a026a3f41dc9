"""What a casual game's cards need besides the game: the finding, and a score to beat."""

from dataclasses import dataclass

from sqlalchemy import select, update

from bot.core import tells
from bot.core.expectations import expectation
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.opponents.mindreader.opponent import MindReader
from bot.core.record import EndedGame
from bot.db.database import Queries
from bot.db.tables.play import matches, players
from bot.services.context import Context
from bot.services.matches import Match
from bot.services.players import ensure_player

# A player has one open game, so their preferences hold just the latest: its id, then the score.
_TO_BEAT = "to_beat"


@dataclass(frozen=True)
class Notes:
    finding: tells.Finding | None = None
    """Of an ended game with enough throws to judge."""
    to_beat: int | None = None
    """The wins minus losses of the shared game that this one answers."""


async def read(ctx: Context, match: Match) -> Notes:
    """Costs a usual round no query."""
    is_judged = match.is_casual and not match.is_open and len(match.rounds) >= FEWEST_FOR_A_MIX
    if not (is_judged or match.fresh):
        return Notes()
    async with ctx.db.read() as connection:
        to_beat = await _to_beat(connection, match) if match.fresh else None
        earlier = await _earlier_games(connection, match) if is_judged else []
    return Notes(_finding(earlier, match) if is_judged else None, to_beat)


async def set_score_to_beat(ctx: Context, match: Match, net: int) -> None:
    async with ctx.db.write(match.player_id) as connection:
        saved = (await ensure_player(connection, match.player_id)).preferences
        player = update(players).filter_by(id=match.player_id)
        await connection.execute(player.values(preferences=saved | {_TO_BEAT: [match.id, net]}))


async def _to_beat(connection: Queries, match: Match) -> int | None:
    saved = await connection.scalar(select(players.c.preferences).filter_by(id=match.player_id))
    match_id, net = (saved or {}).get(_TO_BEAT, (None, None))
    return int(net) if match_id == match.id else None


async def _earlier_games(connection: Queries, match: Match) -> list[EndedGame]:
    """Those that any opponent remembers, oldest first. A fresh or forgotten game stands alone."""
    seq = select(matches.c.seq).filter_by(id=match.id, remembered=True).correlate(None)
    latest = (
        select(matches.c.opponent, matches.c.moves, matches.c.throws)
        .filter_by(player_id=match.player_id, kind=match.kind, remembered=True)
        .where(matches.c.seq < seq.scalar_subquery())
        .order_by(matches.c.seq.desc())
        .limit(tells.MOST_GAMES - 1)
    )
    if not match.private:
        # The channel reads this card, so it must not rest on what was played in private.
        latest = latest.where(~matches.c.private)
    return [EndedGame(*row) for row in reversed((await connection.execute(latest)).all())]


def _finding(earlier: list[EndedGame], match: Match) -> tells.Finding:
    moves = bytes(played.move for played in match.rounds)
    throws = bytes(played.throw for played in match.rounds)
    games = [*earlier, EndedGame(match.opponent, moves, throws)]
    if match.opponent != MindReader.name:
        return tells.find(games)
    # It was no onlooker here, so the count is of the calls that it made aloud.
    called = sum(expectation(played).moves == (played.move,) for played in match.rounds)
    return tells.Finding(called, len(moves), tells.find_tell(games))
