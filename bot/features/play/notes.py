"""Extra facts for rock-paper-scissors cards: the player's predictability, and a score to beat."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from bot.core import tells
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.opponents.mindreader.opponent import MindReader
from bot.core.record import EndedGame
from bot.db.database import Queries
from bot.db.tables.play import CASUAL, matches, players
from bot.features.play.expectations import expectation
from bot.services.context import Context
from bot.services.matches import Match, change

# The key in a player's preferences for their latest attempt: [match id, score to beat].
TO_BEAT = "to_beat"


@dataclass(frozen=True)
class Notes:
    finding: tells.Finding | None = None
    """None unless the game has ended with enough rounds to judge."""
    to_beat: int | None = None
    """Wins minus losses in the shared game that the player is trying to beat."""


async def read(ctx: Context, match: Match) -> Notes:
    """Most rounds need no query. `Finding.called` is slow to compute, so it is stored once."""
    is_judged = not match.is_open and len(match.rounds) >= FEWEST_FOR_A_MIX
    if match.kind != CASUAL or not (is_judged or match.fresh):
        return Notes()
    async with ctx.db.read() as connection:
        saved = await connection.scalar(select(players.c.preferences).filter_by(id=match.player_id))
        to_beat = score_to_beat(saved or {}, match.id)
        if not is_judged:
            return Notes(to_beat=to_beat)
        called = await connection.scalar(select(matches.c.called).filter_by(id=match.id))
        earlier = [] if match.fresh else await _earlier_games(connection, match)
    finding = _finding(earlier, match, called)
    if called is None:
        async with ctx.db.write(match.player_id) as connection:
            await change(connection, match.id, called=finding.called)
    return Notes(finding, to_beat)


def score_to_beat(preferences: Mapping[str, Any], match_id: int) -> int | None:
    attempt_id, net = preferences.get(TO_BEAT, (None, None))
    return int(net) if attempt_id == match_id else None


async def _earlier_games(connection: Queries, match: Match) -> list[EndedGame]:
    """The games that any opponent remembered when this one ended, oldest first."""
    seq = select(matches.c.seq).filter_by(id=match.id).correlate(None).scalar_subquery()
    latest = (
        select(matches.c.opponent, matches.c.moves, matches.c.throws)
        .filter_by(player_id=match.player_id, kind=match.kind)
        .where(matches.c.seq < seq, matches.c.remembered | (matches.c.remembered_until >= seq))
        .order_by(matches.c.seq.desc())
        .limit(tells.MOST_GAMES - 1)
    )
    if not match.private:
        # The channel reads this card, so it must not use games played in private.
        latest = latest.where(~matches.c.private)
    return [EndedGame(*row) for row in reversed((await connection.execute(latest)).all())]


def _finding(earlier: list[EndedGame], match: Match, called: int | None) -> tells.Finding:
    """`called` is the stored count, if there is one."""
    player_moves = bytes(played.player_move for played in match.rounds)
    opponent_moves = bytes(played.opponent_move for played in match.rounds)
    games = [*earlier, EndedGame(match.opponent, player_moves, opponent_moves)]
    if called is None:
        if match.opponent != MindReader.name:
            return tells.find(games)
        # The mind reader was the opponent, so count the predictions that its cards announced.
        called = sum(expectation(played).moves == (played.player_move,) for played in match.rounds)
    return tells.Finding(called, len(player_moves), tells.find_tell(games))
