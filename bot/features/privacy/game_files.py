"""Writes a person's games as the JSON and CSV files of their export. It runs in the worker."""

import io
import json
from base64 import b64encode
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import RowMapping

from bot.db.tables.play import MatchRow
from bot.screens.file_layouts import ROUND_COLUMNS, layout_of
from bot.screens.words.verdicts import verdict_in_words
from bot.services.csv_files import csv_files
from bot.services.matches import Match, to_match
from bot.services.secrecy import is_secret

_LARGEST_UNZIPPED = 4 * 2**20
# This is an allow list, so that a secret column added later is not exported by accident.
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


class _Sheet(NamedTuple):
    header: Sequence[str]
    rows: list[Sequence[object]]


def export_files(
    about: Mapping[str, object], rows: Sequence[RowMapping], facing: Collection[str], name: str
) -> dict[str, bytes]:
    """JSON and CSV by file name, or one zip of them if they are large.

    `facing` names the opponents of the player's open games, whose memories stay secret.
    """
    games = [(row, to_match(row)) for row in (MatchRow(**each) for each in rows)]
    document = {**about, "games": [_game(row, match, facing) for row, match in games]}
    text = io.StringIO()
    json.dump(document, text, indent=1, ensure_ascii=False, default=datetime.isoformat)
    files = {f"{name}.json": text.getvalue().encode()}
    for ending, sheet in _sheets(games).items():
        files |= csv_files(f"{name}-{ending}.csv", sheet.header, sheet.rows)
    if sum(map(len, files.values())) <= _LARGEST_UNZIPPED:
        return files
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=3) as zipped:
        for file_name, content in files.items():
            zipped.writestr(file_name, content)
    return {f"{name}.zip": archive.getvalue()}


def _game(row: MatchRow, match: Match, facing: Collection[str]) -> dict[str, object]:
    layout = layout_of(match)
    # Ids are text, since many JSON readers round numbers this long.
    game = {
        "id": str(row.id),
        "guild_id": row.guild_id and str(row.guild_id),
        **{column: getattr(row, column) for column in _AS_STORED},
        "moves": "".join(layout.symbols[move] for move in row.moves),
        "throws": "".join(layout.symbols[throw] for throw in row.throws),
        "salts": [played.salt.hex() for played in match.rounds],
        **layout.json_fields,
    }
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


def _sheets(games: Iterable[tuple[MatchRow, Match]]) -> dict[str, _Sheet]:
    """A sheet for each kind of game that has a round. `rounds` is there even when it is empty."""
    sheets = {"rounds": _sheet(["kind"], ROUND_COLUMNS)}
    for row, match in games:
        layout = layout_of(match)
        against = "" if is_secret(match) else match.settings.get("partner", match.opponent)
        started = f"{match.started_at:%Y-%m-%d %H:%M:%S}"
        first = (row.seq, started, *layout.match_cells.values(), against)
        if match.rounds:
            sheet = sheets.setdefault(layout.name, _sheet(layout.match_cells, layout.columns))
            sheet.rows.extend((*first, *cells) for cells in layout.rows)
    return sheets


def _sheet(match_columns: Iterable[str], round_columns: Iterable[str]) -> _Sheet:
    return _Sheet(("game", "started_utc", *match_columns, "against", *round_columns), [])
