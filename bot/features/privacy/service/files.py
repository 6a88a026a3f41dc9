"""Turns a player's stored rows into the files of `/privacy export`, in the worker process."""

import io
import json
from base64 import b64encode
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

from bot.core.rules import MOVE_LETTERS
from bot.core.spreadsheet import ROUND_COLUMNS, round_rows, to_csv
from bot.services.matches import Kind, Match, to_match
from bot.services.players import AnyRow

_LARGEST_UNZIPPED = 4 * 2**20
_CSV_COLUMNS = ("game", "started_utc", "kind", "against", *ROUND_COLUMNS)
_ODDS_COLUMNS = 3

# Columns are named one by one, so that a secret added later is left out until it is listed.
_AS_STORED = (
    "seq",
    "kind",
    "status",
    "fresh",
    "remembered",
    "rounds_before",
    "private",
    "charts",
    "looked",
    "started_at",
    "ended_at",
)


def export_files(
    about: Mapping[str, object], rows: Sequence[AnyRow], facing: Collection[str], name: str
) -> dict[str, bytes]:
    """JSON and CSV by file name, or one zip of both if they are large.

    `facing` names the opponents of the player's open games, whose memories stay secret.
    """
    games = [(row, to_match(row)) for row in rows]
    document = {**about, "games": [_game(row, match, facing) for row, match in games]}
    text = io.StringIO()
    json.dump(document, text, indent=1, ensure_ascii=False, default=datetime.isoformat)
    rounds = (cells for row, match in games for cells in _rounds(row.seq, match))
    files = {
        f"{name}.json": text.getvalue().encode(),
        f"{name}-rounds.csv": to_csv(_CSV_COLUMNS, rounds),
    }
    if sum(map(len, files.values())) <= _LARGEST_UNZIPPED:
        return files
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=3) as zipped:
        for file_name, content in files.items():
            zipped.writestr(file_name, content)
    return {f"{name}.zip": archive.getvalue()}


def _keeps_its_rule_secret(match: Match) -> bool:
    return match.is_open and match.kind is not Kind.CASUAL


def _game(row: AnyRow, match: Match, facing: Collection[str]) -> dict[str, object]:
    # Ids are text, since many JSON readers round numbers this long.
    game = {
        "id": str(row.id),
        "guild_id": row.guild_id and str(row.guild_id),
        **{column: getattr(row, column) for column in _AS_STORED},
        "moves": "".join(MOVE_LETTERS[move] for move in row.moves),
        "throws": "".join(MOVE_LETTERS[throw] for throw in row.throws),
        "salts": [played.salt.hex() for played in match.rounds],
    }
    if _keeps_its_rule_secret(match):
        return game
    game |= {
        "opponent": match.opponent,
        "settings": match.settings,
        "mixes": [played.mix for played in match.rounds],
        "tail": match.tail,
        "verdict": match.verdict,
    }
    if row.memory and match.opponent not in facing:
        game["memory"] = b64encode(row.memory).decode()
    return game


def _rounds(seq: int, match: Match) -> Iterator[tuple[object, ...]]:
    game = (seq, f"{match.started_at:%Y-%m-%d %H:%M:%S}", match.kind)
    for cells in round_rows(match.rounds):
        if _keeps_its_rule_secret(match):
            yield (*game, "", *cells[:-_ODDS_COLUMNS], *[""] * _ODDS_COLUMNS)
        else:
            yield (*game, match.opponent, *cells)
