"""Reads a `.env` file. Errors give a line's number and never its text, which may be a secret."""

import ctypes
import difflib
import io
import locale
import logging
import re
import sys
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from babel import default_locale
from dotenv import dotenv_values

from bot.core.errors import SetupError
from bot.core.text import decoded

# It is given one statement at a time, so its own warnings would all blame line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)

# One line, or several if a quoted value spans them.
_STATEMENT = re.compile(
    r"""^[^=#\n]*=[ \t]*(["'])(?:\\.|(?!\1)[^\\])*\1[ \t]*(?:#[^\n]*)?$|^[^\n]+""", re.M | re.S
)
_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}|\$\{")
_ALIKE = 0.9


@dataclass(frozen=True)
class Line:
    place: str
    """Such as "line 3 of .env"."""
    value: str = field(repr=False)
    earlier: Mapping[str, "Line"] = field(repr=False)

    def expand(self, text: str, environment: Mapping[str, str]) -> str:
        """Fill each `${NAME}` in part of this line from the environment, or an earlier line."""

        def fill(variable: re.Match[str]) -> str:
            name, default = variable[1] or "", variable[2]
            if value := environment.get(name):
                return value
            if line := self.earlier.get(name.upper()):
                return line.expand(line.value, environment)
            if default is not None:
                return default
            raise SetupError(
                f"The ${{NAME}} in {self.place} is not set: set it in the environment or on an "
                "earlier line, or write out its value."
            )

        return _VARIABLE.sub(fill, text)


@dataclass(frozen=True)
class EnvFile:
    lines: dict[str, Line]
    """The last line to give each name a value, by that name in capitals."""
    skipped: list[int]
    """The numbers of lines that set nothing and are about no setting, such as a heading."""


def read(file: Path, names: Collection[str]) -> EnvFile:
    """Raises `SetupError` for a line that is about one of `names` and cannot be used.

    Skipping a garbled DATABASE_URL would start the bot on the wrong database.
    """
    lines: dict[str, Line] = {}
    skipped = []
    for number, statement in _statements(_text(file)):
        place = f"line {number} of {file}"
        parsed = dotenv_values(stream=io.StringIO(statement), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if "\0" in statement:  # PowerShell's >> adds UTF-16 to a file of any encoding.
            raise SetupError(f"Cannot read {place}: type it again, and save the file as UTF-8.")
        code = statement.partition("#")[0]
        if value is not None and re.fullmatch(r"\w[\w.-]*", name):
            if value.strip():
                lines[name.upper()] = Line(place, value, dict(lines))
        elif meant := _meant(f"{name}=" if value is not None else code, names):
            raise SetupError(
                f"Cannot use {place}: write it as {meant}=value, on one line and with no quotes "
                "around it, or begin it with # to make it a comment."
            )
        elif code.strip():
            skipped.append(number)
    return EnvFile(lines, skipped)


def misspelt(lines: Mapping[str, Line], unset: Collection[str]) -> Iterator[tuple[Line, str]]:
    """Other programs may share the file, so only a near miss of an unset name is a mistake."""
    for name, line in lines.items():
        for meant in difflib.get_close_matches(re.sub("[.-]", "_", name), unset, cutoff=_ALIKE):
            if meant not in name:
                yield line, meant


def _meant(text: str, names: Collection[str]) -> str | None:
    if re.match(r"\W*(sqlite|postgres(ql)?)\S*://", text):
        return "DATABASE_URL"
    # In a sentence, "log level" is only words. Before a value, it is a name.
    gap = r"[\W_]*" if re.search("[=:]", text) else "_"
    return next((name for name in names if re.search(name.replace("_", gap), text, re.I)), None)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    text = re.sub(r"\r\n?", "\n", text)
    for statement in _STATEMENT.finditer(text):
        yield text.count("\n", 0, statement.start()) + 1, statement[0]


def _text(file: Path) -> str:
    try:
        return decoded(file.read_bytes(), _system_language())
    except UnicodeError:
        raise SetupError(f"Cannot read {file} as text: save it again as UTF-8.") from None
    except FileNotFoundError:
        if file.with_name(f"{file.name}.txt").exists():
            raise SetupError(f"Your editor added .txt to {file}: rename it to {file}.") from None
        return ""
    except OSError as error:
        if file.is_dir():  # Some people give a virtual environment this name.
            return ""
        raise SetupError(f"Cannot read {file} ({error.strerror}): check its permissions.") from None


def _system_language() -> str:
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetSystemDefaultLCID(), "en")
    return default_locale() or "en"
