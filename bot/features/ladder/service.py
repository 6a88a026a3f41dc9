"""A player's progress on the ladder: the best score and any unfinished game on each rung."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import insert, select, update

from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.ladder.rules import RUNGS, Rung
from bot.features.ladder.tables import rungs
from bot.i18n import N_
from bot.services import matches, solo
from bot.services.context import Context
from bot.services.matches import Match, Status
from bot.services.players import ensure_player
from bot.services.stores import Store

KIND = "ladder"


@dataclass(frozen=True)
class Progress:
    best: Mapping[str, int]
    """The best net scores, by the rung's name."""
    unfinished: Mapping[str, int]
    """The ids of open games, by the rung's name."""

    def stars(self, rung: Rung) -> int:
        return rung.stars(self.best.get(rung.name, 0))

    @property
    def total(self) -> int:
        return sum(map(self.stars, RUNGS.values()))

    @property
    def possible(self) -> int:
        return sum(len(rung.thresholds) for rung in RUNGS.values())


@dataclass(frozen=True)
class Result:
    match: Match
    progress: Progress


async def progress(ctx: Context, player_id: int) -> Progress:
    async with ctx.db.read() as connection:
        return await _progress(connection, player_id)


async def wants_charts(ctx: Context, player_id: int) -> bool:
    async with ctx.db.read() as connection:
        saved = await connection.scalar(select(players.c.preferences).filter_by(id=player_id))
    return bool((saved or {}).get("charts", True))


async def start(ctx: Context, player_id: int, guild_id: int | None, rung: Rung) -> Match:
    """Resume the player's game on this rung, or begin one against a blank opponent."""
    own = {"player_id": player_id, "rung": rung.name}
    async with ctx.db.write(player_id) as connection:
        player = await ensure_player(connection, player_id)
        found = (await connection.execute(select(rungs).filter_by(**own))).first()
        if found and found.open_match_id:
            row = await matches.own_row(connection, player_id, found.open_match_id, KIND)
            return await solo.resume(connection, player, row)
        rule = rung.draw_rule(ctx.random)
        settings = {"rule": list(rule)} if rule else dict(rung.settings)
        match = await solo.begin(
            ctx,
            connection,
            player,
            guild_id,
            KIND,
            ROCK_PAPER_SCISSORS,
            rung.opponent(rule),
            settings,
        )
        save = update(rungs).filter_by(**own) if found else insert(rungs).values(**own)
        await connection.execute(save.values(open_match_id=match.id))
        return match


async def resume_if_open(ctx: Context, player_id: int, match_id: int) -> Match | None:
    async with ctx.db.write(player_id) as connection:
        row = await matches.own_row(connection, player_id, match_id, KIND)
        if row.status != Status.OPEN:
            return None
        return await solo.resume(connection, await ensure_player(connection, player_id), row)


async def act(
    ctx: Context, player_id: int, match_id: int, number: int, move: int
) -> Match | Result:
    async with ctx.db.write(player_id) as connection:
        row = await matches.own_row(connection, player_id, match_id, KIND)
        opponent = RUNGS[row.opponent].opponent(row.settings.get("rule", ()))
        match = await matches.act(ctx, connection, row, opponent, number, move)
        if match.is_open:
            return match
        if row.status == Status.OPEN:
            await _save_best(connection, match)
        return Result(match, await _progress(connection, player_id))


async def _save_best(connection: Queries, match: Match) -> None:
    own, net = {"player_id": match.player_id, "rung": match.opponent}, match.tally.net
    before = await connection.scalar(select(rungs.c.best).filter_by(**own))
    best = net if before is None else max(net, before)
    await connection.execute(update(rungs).filter_by(**own).values(best=best, open_match_id=None))


async def _progress(connection: Queries, player_id: int) -> Progress:
    rows = (await connection.execute(select(rungs).filter_by(player_id=player_id))).all()
    return Progress(
        best={row.rung: row.best for row in rows if row.best is not None},
        unfinished={row.rung: row.open_match_id for row in rows if row.open_match_id},
    )


async def _export(connection: Queries, player_id: int) -> dict[str, object]:
    """Export the scores and stars. The rounds are exported with the player's games."""
    found = await _progress(connection, player_id)
    return {
        "ladder": [
            {"rung": name, "best_score": found.best.get(name), "stars": found.stars(rung)}
            for name, rung in RUNGS.items()
            if name in found.best or name in found.unfinished
        ]
    }


STORE = Store((rungs,), _export, person_loses=N_("Your stars on the ladder"))
