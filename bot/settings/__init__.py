"""Settings, from the environment first and then from a `.env` file."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from platformdirs import user_data_path

from bot.core.errors import SetupError
from bot.settings import envfile

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "LOG_LEVEL",
    "SHARD_COUNT",
    "SHARD_IDS",
    "PRIVACY_POLICY_URL",
    "REPORT_URL",
)
_SAFE_TO_MISS = ("LOG_LEVEL", "PRIVACY_POLICY_URL", "REPORT_URL")
_QUOTES = "\"'“”‘’"  # noqa: RUF001
_PASSWORD = re.compile(r"(.*?://(?:\$\{[^}]*\}|[^:/$]|\$(?!\{))*:)(.*)(@.*)", re.S)
# Discord refuses a whole card if a button's link is malformed, or longer than this.
_LINK = re.compile(r"https?://([\w-]+\.)+[\w-]{2,}(:\d{1,5})?([/?#]\S*)?")
_LONGEST_LINK = 512


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database_url: str = field(repr=False)
    log_level: str
    shard_count: int | None
    """None leaves the number to Discord."""
    shard_ids: list[int] | None
    """None means every shard."""
    privacy_policy_url: str | None = None
    report_url: str | None = None
    warnings: tuple[str, ...] = ()

    def required_token(self) -> str:
        if not self.token:
            raise SetupError(
                "Set DISCORD_TOKEN in .env to your bot's token, or try `rpsbot demo`, "
                "which needs none."
            )
        return self.token


def load(environment: Mapping[str, str] = os.environ, file: Path = Path(".env")) -> Settings:
    """Raises `SetupError` for a setting that cannot be used. A blank one counts as unset."""
    found = envfile.read(file, NAMES)
    warnings = [
        f"Line {number} of {file} sets nothing: begin it with # if it is a comment."
        for number in found.skipped
    ]
    values = {name.upper(): tidy for name, value in environment.items() if (tidy := _tidy(value))}
    for name in NAMES:
        if name not in values and (line := found.lines.get(name)):
            values[name] = _expanded(line, environment)
    unset = [name for name in NAMES if not values.get(name)]
    for line, meant in envfile.misspelt(found.lines, unset):
        advice = (
            f"Cannot use {line.place}: if it means {meant}, spell it so. "
            f"If it is for another program, set {meant} too."
        )
        if meant not in _SAFE_TO_MISS:
            raise SetupError(advice)
        warnings.append(advice)
    shard_count = _shard_count(values.get("SHARD_COUNT"))
    return Settings(
        token=_token(values.get("DISCORD_TOKEN", "")),
        database_url=_database_url(values.get("DATABASE_URL")),
        log_level=_log_level(values.get("LOG_LEVEL") or "INFO"),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        privacy_policy_url=_link(values, "PRIVACY_POLICY_URL"),
        report_url=_link(values, "REPORT_URL"),
        warnings=tuple(warnings),
    )


def sqlite_url(file_name: str) -> str:
    """The address of a SQLite file in the user's data folder."""
    return "sqlite:///" + quote(str(user_data_path("rpsbot", appauthor=False) / file_name))


def _tidy(value: str) -> str:
    return value.strip().strip(_QUOTES).strip()


def _expanded(line: envfile.Line, environment: Mapping[str, str]) -> str:
    value = _tidy(line.value)
    if _names_a_file(value):
        return value
    # A password may hold any signs, so it is a variable only if it is nothing else.
    parts = _PASSWORD.fullmatch(value)
    if parts and not re.fullmatch(r"\$\{[^}]*\}", parts[2]):
        return line.expand(parts[1], environment) + parts[2] + line.expand(parts[3], environment)
    return line.expand(value, environment)


def _names_a_file(address: str) -> bool:
    """A database in a folder that is really called ${HOME} must not be left for an empty one."""
    path = re.fullmatch(r"sqlite[+\w]*:///([^?]+).*", address)
    return path is not None and os.path.isfile(os.path.expanduser(unquote(path[1])))  # noqa: PTH111, PTH113


def _token(value: str) -> str | None:
    words = value.split()
    if words and words[0].lower() == "bot":
        del words[0]
    token = "".join(words)
    if not (token.isascii() and token.isprintable()):
        raise SetupError(
            "DISCORD_TOKEN holds characters that no token has: copy it again from the Bot page "
            "of the Discord developer portal."
        )
    return token or None


def _database_url(value: str | None) -> str:
    # Between double quotes, the \r of C:\rpsbot is read as a carriage return.
    if value and re.search(r"[\x00-\x1f]", value):
        raise SetupError("Write DATABASE_URL on one line, with / between folders.")
    if value and "\N{REPLACEMENT CHARACTER}" in value:
        raise SetupError("Cannot read every letter of DATABASE_URL: save .env again as UTF-8.")
    shell_variable = r"sqlite[+\w]*:/+(\$[{A-Za-z]|%[A-Za-z]{3,}%)"
    if value and re.match(shell_variable, value) and not _names_a_file(value):
        raise SetupError(
            "DATABASE_URL begins with a variable that nothing has filled in: write out the "
            "folder, or write the variable as ${NAME} in .env."
        )
    return value or sqlite_url("rpsbot.db")


def _link(values: Mapping[str, str], name: str) -> str | None:
    if not (value := values.get(name)):
        return None
    link = value if "://" in value else f"https://{value}"
    if not _LINK.fullmatch(link) or len(link) > _LONGEST_LINK:
        raise SetupError(
            f"Set {name} to the address of a web page, such as https://example.org/rpsbot, "
            f"of up to {_LONGEST_LINK} characters. A button cannot open an email address."
        )
    return link


def _log_level(value: str) -> str:
    if value.upper() not in logging.getLevelNamesMapping():
        raise SetupError("Set LOG_LEVEL to DEBUG, INFO, WARNING or ERROR.")
    return value.upper()


def _shard_count(value: str | None) -> int | None:
    if value and not re.fullmatch(r"0*[1-9][0-9]{0,4}", value):
        raise SetupError("Set SHARD_COUNT to a whole number from 1 up, or leave it blank.")
    return int(value) if value else None


def _shard_ids(value: str | None, count: int | None) -> list[int] | None:
    if not value:
        return None
    if not count:
        raise SetupError("SHARD_IDS needs SHARD_COUNT too: set it alike in every process.")
    ids: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*", "-", value).replace(",", " ").split() or [""]:
        ends = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if not span or span[-1] >= count:
            raise SetupError(
                f"Set SHARD_IDS to numbers or ranges from 0 to {count - 1}, such as 0,2 or 0-3."
            )
        ids.update(span)
    return sorted(ids)
