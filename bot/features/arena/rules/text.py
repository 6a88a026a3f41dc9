"""A design as lines of `key: value`. People copy and paste this form, and it is what is stored."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.core.errors import N_, UserError
from bot.core.invisible import single_spaced
from bot.core.opponents.base import Setting
from bot.core.opponents.catalog import TABLE_OPPONENTS
from bot.features.arena.rules.designs import (
    LEARNERS,
    LONGEST_NAME,
    MOST_SLIP,
    SPORTS,
    Design,
    Play,
    Sport,
)
from bot.features.arena.rules.house import FACES

_Value = TypeVar("_Value")
LONGEST_TEXT = 1000
_SLIP = Setting("slip", 0, 0, MOST_SLIP)
_SHARE = re.compile(r"([a-z]+) ?([0-9]{1,3}) ?%")
_IN_BACKTICKS = re.compile(r"(\s*)(`{1,3})(?:\w*(?=\r?\n))?(.*?)\2\s*", re.DOTALL)
# Keyboards and quoted messages add or swap these, and no two keywords differ only by them.
_PUNCTUATION = re.compile(r"[\s_.,'’>\u2010-\u2015-]")


class LineError(UserError):
    """A mistake in one line of the text form. Its message says what, and `line` says where."""

    line = 0


def write(design: Design) -> str:
    fields = {"game": design.game, "name": design.name, "face": design.face}
    fields["learner" if design.learns else "watch"] = design.brain
    fields |= {slot: _play_text(design.sport, design.plays[slot]) for slot in design.slots}
    fields |= {name: str(value) for name, value in design.settings.items()}
    fields |= {} if design.learns else {"slip": f"{design.slip}%"}
    return "\n".join(f"{key}: {value}" for key, value in fields.items())


def read(text: str) -> Design:
    """Raises `LineError`, or `UserError` if a line is missing. Nothing is guessed or skipped."""
    fields = _fields(text)

    def take(key: str, parse: Callable[[str], _Value], default: str | None = None) -> _Value:
        number, value = fields.pop(_bare(key), (0, default))
        if value is None:
            raise UserError(N_("A line that starts with `{key}:` is missing."), key=key)
        with _on_line(number):
            return parse(value if key == "name" else value.lower().removesuffix("."))

    sport = SPORTS[take("game", partial(_one_of, SPORTS))]
    kind, brains = ("learner", LEARNERS) if "learner" in fields else ("watch", sport.cues)
    blank = Design(sport.key, "", "", take(kind, partial(_one_of, brains)))
    known = TABLE_OPPONENTS[blank.brain].settings if blank.learns else (_SLIP,)
    keys = ["game", "name", "face", kind, *blank.slots, *(setting.name for setting in known)]
    for key, (number, _value) in fields.items():
        with _on_line(number):
            _one_of(keys, key)
    numbers = {
        each.name: take(each.name, partial(_number, each), str(each.default)) for each in known
    }
    return replace(
        blank,
        name=take("name", clean_name),
        face=take("face", partial(_one_of, FACES), "rival"),
        plays={slot: take(slot, partial(_play, sport)) for slot in blank.slots},
        slip=int(numbers.pop("slip", 0)),
        settings=numbers,
    )


def clean_name(typed: str) -> str:
    name = single_spaced(typed)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise UserError(N_("A name has 1 to {most} characters."), most=LONGEST_NAME)
    return name


def _fields(text: str) -> dict[str, tuple[int, str]]:
    """Each line's number and value, by its key."""
    fields: dict[str, tuple[int, str]] = {}
    if wrapped := _IN_BACKTICKS.fullmatch(text):
        text = wrapped[1] + wrapped[3]
    for number, line in enumerate(text.splitlines(), 1):
        line = single_spaced(line)
        if not _bare(line) or re.fullmatch(r"```\w*", line):
            continue
        key, colon, value = (part.strip() for part in line.partition(":"))
        with _on_line(number):
            if not colon:
                raise UserError(N_("Write it as “key: value”, with a colon."))
            if _bare(key) in fields:
                raise UserError(N_("Line {first} already sets that."), first=fields[_bare(key)][0])
        fields[_bare(key)] = number, value
    return fields


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        placed = LineError(error.sentence, **error.facts)
        placed.line = number
        raise placed from None


def _bare(word: str) -> str:
    return _PUNCTUATION.sub("", word.lower())


def _one_of(choices: Collection[str], word: str) -> str:
    for choice in choices:
        if _bare(choice) == _bare(word):
            return choice
    raise UserError(N_("Use one of these: `{choices}`."), choices="`, `".join(choices))


def _number(setting: Setting, text: str) -> float:
    digits = text.removesuffix("%").strip() if setting is _SLIP else text
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]+)?(e-[0-9]+)?", digits):
        raise UserError(N_("`{name}` needs a number."), name=setting.name)
    value = float(digits.replace(",", "."))
    return setting.checked(int(value) if value.is_integer() else value)


def _play(sport: Sport, text: str) -> Play:
    named = dict(zip((*sport.moves, "random"), sport.plays, strict=True))
    if not re.search(r"[0-9,%]", text):
        return named[_one_of(named, text)]
    parts = [_SHARE.fullmatch(part.strip()) for part in text.split(",")]
    shares = {_one_of(sport.moves, part[1]): int(part[2]) for part in parts if part}
    if len(shares) != len(parts) or sum(shares.values()) != 100:
        raise UserError(
            N_("Give each move once, with shares that add up to 100, as in `{example}`."),
            example="{} 70%, {} 30%".format(*sport.moves),
        )
    return tuple(shares.get(move, 0) for move in sport.moves)


def _play_text(sport: Sport, play: Play) -> str:
    if play in sport.plays:
        return (*sport.moves, "random")[sport.plays.index(play)]
    return ", ".join(
        f"{move} {share}%" for move, share in zip(sport.moves, play, strict=True) if share
    )
