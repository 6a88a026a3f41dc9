"""Export, delete or hide everything that is stored about one person."""

import io
import json
from base64 import b64encode
from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import ColumnElement, RowMapping, delete, exists, select, update

from bot.core.opponents.catalog import SIDE_NAMES
from bot.core.rps import MOVE_LETTERS
from bot.core.spreadsheet import (
    ROUND_COLUMNS,
    TABLE_ROUND_COLUMNS,
    round_rows,
    table_round_rows,
)
from bot.core.table_game import game_fields, load_game
from bot.db.tables.play import OPEN_AND_CASUAL, OPEN_ON_A_TABLE, MatchRow, matches, players
from bot.i18n import _
from bot.i18n.spreadsheets import csv_files
from bot.screens.words.verdicts import verdict_in_words
from bot.services import erasures
from bot.services.context import Context
from bot.services.matches import Match, Status, to_match
from bot.services.players import ensure_player
from bot.services.secrecy import is_secret
from bot.services.stores import Store, in_short_writes

# Zips to under 4 MiB of Discord's 10, and lets other heavy work in between the parts.
_GAMES_IN_A_PART = 2500
# Discord allows a user install five follow-ups. A deferred click needs one for every part, and
# one is kept for reporting an error.
_PARTS_IN_AN_ANSWER = 4
_ROWS_BETWEEN_CLICKS = 100
_LARGEST_UNZIPPED = 4 * 2**20
_CSV_COLUMNS = ("game", "started_utc", "kind", "against", *ROUND_COLUMNS)
_TABLE_CSV_COLUMNS = ("game", "started_utc", "table", "side", "against", *TABLE_ROUND_COLUMNS)
_ODDS_COLUMNS = 3

# Columns are named one by one, so that a secret added later is left out until it is listed.
_AS_STORED = (
    "seq",
    "kind",
    "status",
    "fresh",
    "remembered",
    "remembered_until",
    "rounds_before",
    "private",
    "charts",
    "looked",
    "called",
    "started_at",
    "ended_at",
)


@dataclass(frozen=True)
class Part:
    """One message's worth of an export."""

    number: int
    files: dict[str, bytes]
    rest_after: int | None
    """On the last part of an answer that leaves games unsent, the `seq` of its last game."""


async def export(
    ctx: Context, stores: Sequence[Store], player_id: int, first: int, after: int
) -> AsyncIterator[Part]:
    """Up to an answer's worth of parts, numbered from `first`, of the games after `seq` `after`.

    It gives nothing if nothing is stored.
    """
    rows: list[RowMapping] = []
    most = _GAMES_IN_A_PART * _PARTS_IN_AN_ANSWER
    async with ctx.db.read() as connection:
        player = (await connection.execute(select(players).filter_by(id=player_id))).first()
        about: dict[str, object] = {"player": player and {**player._asdict(), "id": str(player_id)}}
        # Someone who was only ever challenged to a duel is stored without being a player.
        for store in stores:
            about |= await store.export(connection, player_id)
        if not any(about.values()):
            return
        playing = select(matches.c.opponent).filter_by(player_id=player_id)
        facing = set(await connection.scalars(playing.where(OPEN_AND_CASUAL)))
        facing.update(await connection.scalars(playing.where(OPEN_ON_A_TABLE)))
        games = select(matches).filter_by(player_id=player_id).where(matches.c.seq > after)
        async with connection.stream(games.order_by(matches.c.seq).limit(most + 1)) as result:
            async for some in result.mappings().partitions(_ROWS_BETWEEN_CLICKS):
                rows += some

    is_whole = first == 1 and len(rows) <= _GAMES_IN_A_PART
    for number, start in enumerate(range(0, min(len(rows), most) or 1, _GAMES_IN_A_PART), first):
        name, end = "rpsbot" if is_whole else f"rpsbot-{number}", start + _GAMES_IN_A_PART
        files = await ctx.worker.run(player_id, _files, about, rows[start:end], facing, name)
        yield Part(number, files, rows[end - 1]["seq"] if end == most < len(rows) else None)


def losses(stores: Sequence[Store]) -> list[str]:
    """All that `erase` takes, a line each, in the reader's language."""
    return [
        _("Your games, statistics and settings, and all that opponents have learnt about you"),
        *(_(store.person_loses) for store in stores),
    ]


async def erase(ctx: Context, stores: Sequence[Store], player_id: int) -> None:
    """Most of a long history goes in short writes. The last takes the rest, and any new game."""
    # Memories stay to the end, or a click in the meantime would start to rebuild one.
    past = delete(matches).filter_by(player_id=player_id, memory=None)
    past = past.where(matches.c.status != Status.OPEN, *_not_pointed_at(stores))
    async with erasures.under_way(ctx, "person", player_id):
        # So that no one else sees half a record.
        await set_hidden(ctx, stores, player_id, True)
        await in_short_writes(ctx, past, player_id)
        for store in stores:
            if store.before_erase:
                await store.before_erase(ctx, player_id)
        async with ctx.db.write(player_id) as connection:
            for store in stores:
                if store.erase:
                    await store.erase(ctx, connection, player_id)
            # The player's remaining games go with this row.
            await connection.execute(delete(players).filter_by(id=player_id))


def _not_pointed_at(stores: Sequence[Store]) -> list[ColumnElement[bool]]:
    """A game would take a feature's row with it, before `erase` could count that in a ledger."""
    keys = (key for store in stores for table in store.tables for key in table.foreign_keys)
    return [~exists().where(key.parent == matches.c.id) for key in keys if key.references(matches)]


async def set_hidden(ctx: Context, stores: Sequence[Store], player_id: int, hidden: bool) -> None:
    async with ctx.db.write(player_id) as connection:
        if hidden:
            await ensure_player(connection, player_id)
        await connection.execute(update(players).filter_by(id=player_id).values(hidden=hidden))
        for store in stores:
            if store.on_hide:
                await store.on_hide(ctx, connection, player_id)


def _files(
    about: Mapping[str, object], rows: Sequence[RowMapping], facing: Collection[str], name: str
) -> dict[str, bytes]:
    """JSON and CSV by file name, or one zip of them if they are large. Runs in the worker.

    `facing` names the opponents of the player's open games, whose memories stay secret.
    """
    games = [(row, to_match(row)) for row in (MatchRow(**each) for each in rows)]
    document = {**about, "games": [_game(row, match, facing) for row, match in games]}
    text = io.StringIO()
    json.dump(document, text, indent=1, ensure_ascii=False, default=datetime.isoformat)
    rounds = (cells for row, match in games if not row.game for cells in _rounds(row.seq, match))
    files = {
        f"{name}.json": text.getvalue().encode(),
        **csv_files(f"{name}-rounds.csv", _CSV_COLUMNS, rounds),
    }
    if on_tables := [cells for row, match in games for cells in _table_rounds(row, match)]:
        files |= csv_files(f"{name}-table-rounds.csv", _TABLE_CSV_COLUMNS, on_tables)
    if sum(map(len, files.values())) <= _LARGEST_UNZIPPED:
        return files
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=3) as zipped:
        for file_name, content in files.items():
            zipped.writestr(file_name, content)
    return {f"{name}.zip": archive.getvalue()}


def _game(row: MatchRow, match: Match, facing: Collection[str]) -> dict[str, object]:
    symbols = "12345" if row.game else MOVE_LETTERS
    # Ids are text, since many JSON readers round numbers this long.
    game = {
        "id": str(row.id),
        "guild_id": row.guild_id and str(row.guild_id),
        **{column: getattr(row, column) for column in _AS_STORED},
        "moves": "".join(symbols[move] for move in row.moves),
        "throws": "".join(symbols[throw] for throw in row.throws),
        "salts": [played.salt.hex() for played in match.rounds],
    }
    if row.game:
        table = load_game(row.game)
        game |= {"table": game_fields(table.matrix), "side": SIDE_NAMES[table.side]}
    if is_secret(match):
        return game
    game |= {
        "opponent": match.opponent,
        "settings": match.settings,
        "mixes": [played.mix for played in match.rounds],
        "verdict": verdict_in_words(match.verdict),
    }
    if row.memory and match.opponent not in facing:
        game["memory"] = b64encode(row.memory).decode()
    return game


def _rounds(seq: int, match: Match) -> Iterator[tuple[object, ...]]:
    game = (seq, f"{match.started_at:%Y-%m-%d %H:%M:%S}", match.kind)
    for cells in round_rows(match.rounds):
        if is_secret(match):
            yield (*game, "", *cells[:-_ODDS_COLUMNS], *[""] * _ODDS_COLUMNS)
        else:
            yield (*game, match.opponent, *cells)


def _table_rounds(row: MatchRow, match: Match) -> Iterator[tuple[object, ...]]:
    if row.game:
        table, seq = load_game(row.game), row.seq
        against = "" if is_secret(match) else match.settings.get("partner", match.opponent)
        game = (
            seq,
            f"{match.started_at:%Y-%m-%d %H:%M:%S}",
            table.matrix.title,
            SIDE_NAMES[table.side],
        )
        for cells in table_round_rows(table, match.rounds, odds=not is_secret(match)):
            yield (*game, against, *cells)
