"""Settings, from the environment first and then from a `.env` file.

An error gives a line's number and never its text, which may hold a secret.
"""

import difflib
import io
import locale
import logging
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from babel import default_locale
from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.core.errors import SetupError
from bot.i18n.encodings import code_page, decode

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "LOG_LEVEL",
    "SHARD_COUNT",
    "SHARD_IDS",
    "PRIVACY_POLICY_URL",
    "REPORT_URL",
)
_WARN_IF_MISSPELT = ("LOG_LEVEL", "PRIVACY_POLICY_URL", "REPORT_URL")
_QUOTES = "\"'“”‘’"  # noqa: RUF001
_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")
# Skipping an unreadable line that matches this could start the bot on the wrong database.
_LIKE_A_SETTING = re.compile("|".join([*NAMES, r"(sqlite|postgres)\S*://"]), re.IGNORECASE)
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
    values = {name.upper(): tidy for name, value in environment.items() if (tidy := _tidy(value))}
    from_file, places, warnings = _parse(file, environment)
    for name in NAMES:
        if name not in values and name in from_file:
            values[name] = from_file[name]
            if "${" in values[name] and not _is_existing_file(values[name]):
                raise SetupError(
                    f"The ${{NAME}} in {places[name]} is not set: set it in the environment or "
                    "on an earlier line, or write out its value. In a password, write $ as %24."
                )
    warnings += _check_spelling(places, unset=[name for name in NAMES if not values.get(name)])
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


def _read(file: Path) -> str:
    if not file.is_file():
        if file.with_name(f"{file.name}.txt").exists():
            raise SetupError(f"Your editor added .txt to {file}: rename it to {file}.")
        return ""
    page = locale.getencoding() if sys.platform == "win32" else code_page(default_locale() or "en")
    try:
        return decode(file.read_bytes(), page)
    except UnicodeError:
        raise SetupError(f"Cannot read {file} as text: save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"Cannot read {file} ({error.strerror}): check its permissions.") from None


def _parse(
    file: Path, environment: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str], list[str]]:
    """Return the file's values, the line that set each, and warnings about unreadable lines."""
    values: dict[str, str] = {}
    places, warnings = {}, []
    for name, value, (text, line), _error in parse_stream(io.StringIO(_read(file), newline=None)):
        number = line + text.removesuffix(text.lstrip()).count("\n")  # Count past blank lines.
        place = f"line {number} of {file}"
        if "\0" in text:  # PowerShell's >> appends UTF-16 to a file in any encoding.
            raise SetupError(f"Cannot read {place}: type it again, and save the file as UTF-8.")
        if name and value is not None and re.fullmatch(r"\w[\w.-]*", name):
            if value.strip():
                values[name.upper()] = _expand(_tidy(value), values, environment)
                places[name.upper()] = place
        elif garbled := re.sub("#.*", "", text).strip():
            if _LIKE_A_SETTING.search(garbled):
                raise SetupError(
                    f"Cannot use {place}: write NAME=value on one line, with no quotes around "
                    "it or left open before it. If the line is a comment, begin it with #."
                )
            warnings.append(
                f"Line {number} of {file} sets nothing: begin it with # if it is a comment."
            )
    return values, places, warnings


def _check_spelling(places: Mapping[str, str], unset: list[str]) -> list[str]:
    """Other programs may share the file, so only a near miss of an unset name is a mistake."""
    warnings = []
    for name, place in places.items():
        for meant in difflib.get_close_matches(re.sub("[.-]", "_", name), unset, cutoff=0.9):
            if meant not in name:
                advice = (
                    f"Cannot use {place}: if it means {meant}, spell it so. "
                    f"If it is for another program, set {meant} too."
                )
                if meant not in _WARN_IF_MISSPELT:
                    raise SetupError(advice)
                warnings.append(advice)
    return warnings


def _expand(value: str, earlier: Mapping[str, str], environment: Mapping[str, str]) -> str:
    """Fill in each `${NAME}` that is set, except in the path of an existing database."""

    def fill(variable: re.Match[str]) -> str:
        written, name, default = variable[0], variable[1], variable[2]
        fallback = written if default is None else default
        return environment.get(name) or earlier.get(name.upper(), fallback)

    return value if _is_existing_file(value) else _VARIABLE.sub(fill, value)


def _is_existing_file(address: str) -> bool:
    """Whether the SQLite file exists at this path as written, even in a folder named ${HOME}."""
    path = re.fullmatch(r"sqlite[+\w]*:///([^?]+).*", address)
    return path is not None and os.path.isfile(os.path.expanduser(unquote(path[1])))  # noqa: PTH111, PTH113


def _token(value: str) -> str | None:
    token = re.sub(r"(?i)^bot(\s|$)|\s", "", value)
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
    if value and re.match(shell_variable, value) and not _is_existing_file(value):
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
