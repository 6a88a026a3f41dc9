"""Logs on standard error, fit for a terminal or systemd's journal, with secrets redacted."""

import logging
import os
import re
import sys

_SECRETS = (
    # An interaction's token is in the address of each answer, which network errors repeat.
    r"(/(?:interactions|webhooks)/\d+/)[^/?\s'\"]+",
    r"(://[^:/\s]*:)\S+(?=@)",
    # PostgreSQL and its driver quote the values that they refuse, sealed throws among them.
    r"(Failing row contains |invalid input for query argument ).*",
)
_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3}


def start(level: str, token: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token))
    # Libraries stay at WARNING or above, because below that they log whole payloads.
    floor = max(logging.WARNING, logging.getLevelNamesMapping()[level])
    logging.basicConfig(level=floor, handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    logging.captureWarnings(True)


def journalled(text: str, level: int) -> str:
    """Under systemd, mark each line with its priority, so that `journalctl -p` can filter."""
    if not _in_journal():
        return text
    return "\n".join(f"<{_PRIORITIES.get(level, 2)}>{line}" for line in text.splitlines())


class _Formatter(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        time = "" if _in_journal() else "%(asctime)s "
        super().__init__(time + "%(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, "[secret]")
        for secret in _SECRETS:
            text = re.sub(secret, r"\1[secret]", text)
        return journalled(text, record.levelno)


def _in_journal() -> bool:
    # Desktop terminals inherit the variable, so check that it identifies our own stderr.
    if "JOURNAL_STREAM" not in os.environ:
        return False
    stream = os.fstat(sys.stderr.fileno())
    return os.environ["JOURNAL_STREAM"] == f"{stream.st_dev}:{stream.st_ino}"
