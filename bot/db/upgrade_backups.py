"""Names the backups that upgrades make, and removes them once they are old."""

import asyncio
import logging
import time
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from bot.db.files import partial_file

_log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=14)
"""A backup holds people who have since deleted their data. The privacy page states this time."""
_CHECK_SECONDS = 3600.0


def backup_before(file: Path, revision: str) -> Path:
    return file.with_name(f"{file.stem}-before-{revision}.db")


async def keep_removing_old(file: Path, revisions: Sequence[str]) -> None:
    """Run until cancelled. Only the names that an upgrade could have used are touched."""
    while True:
        for revision in revisions:
            backup = backup_before(file, revision)
            await asyncio.to_thread(_remove_if_old, backup)
            await asyncio.to_thread(_remove_if_old, partial_file(backup))
        await asyncio.sleep(_CHECK_SECONDS)


def _remove_if_old(backup: Path) -> None:
    try:
        if time.time() - backup.stat().st_mtime >= KEPT_FOR.total_seconds():
            backup.unlink()
            _log.info("Removed %s, which an upgrade made over %d days ago", backup, KEPT_FOR.days)
    except FileNotFoundError:
        pass
    except OSError as error:
        _log.warning("Cannot remove the old backup %s (%s): delete it", backup, error.strerror)
