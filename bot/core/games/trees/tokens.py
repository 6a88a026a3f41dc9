"""The names and numbers of a tree, as both of its text forms have them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from bot.core.errors import N_, UserError
from bot.core.games.reading.result import quoted
from bot.core.invisible import single_spaced

MAX_NAME = 100
FRACTION_SIGN = "[¼-¾⅐-⅞]"
PUNCTUATION = str.maketrans("“”„‟«»\uff02\uff08\uff09\uff1a\uff1b\uff0c\uff1e", '"""""""():;,>')

_MINUS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—−\ufe63\uff0d", "-")
    | dict.fromkeys(" $£€", "")
    | {"\u2044": "/"}
)
_DECIMAL = r"(?:\d{1,60}(?:\.\d{0,60})?|\.\d{1,60})(?:[eE][-+]?0?\d{1,2})?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?:/({_DECIMAL}))?(%?)")


def name(text: str) -> str:
    """`text` on one line, and cut to `MAX_NAME`."""
    return single_spaced(text.translate(PUNCTUATION))[:MAX_NAME].strip()


def key(text: str) -> str:
    """Equal for names that differ only in what a phone's keyboard changes."""
    return re.sub(
        "[-\u2010-—]+", "-", re.sub("[\u2018’]", "'", text.casefold().replace("…", "..."))
    )


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """`names`, with a number for each one that is empty or repeated."""
    found: dict[str, str] = {}
    for number, given in enumerate(names, 1):
        unique, suffix = given or str(number), number
        while key(unique) in found:
            unique, suffix = f"{given[: MAX_NAME - 5].strip()} {suffix}".strip(), suffix + 1
        found[key(unique)] = unique
    return tuple(found.values())


def number(text: str, line: int) -> Fraction:
    # Keyboards turn 1/2 into ½. Beside a digit that would be read wrongly, so it must stand alone.
    if re.fullmatch(rf" ?\D?{FRACTION_SIGN} ?", text):
        text = unicodedata.normalize("NFKC", text)
    match = _NUMBER.fullmatch(text.translate(_MINUS))
    if not match or re.search(r"[\d.] +[\d.]", text) or not Fraction(match[2] or 1):
        raise UserError(
            N_("Line {line} has {text} where I expect a number, such as 3, -0.5, 2/3 or 40%."),
            line=line,
            text=quoted(text.strip()),
        )
    return Fraction(match[1]) / Fraction(match[2] or 1) / (100 if match[3] else 1)


def third_player(player: str, line: int) -> UserError:
    return UserError(
        N_("Line {line} has a third player, {player}, and I solve games for two."),
        line=line,
        player=quoted(player),
    )


def different_moves(first: int, line: int) -> UserError:
    return UserError(
        N_("Lines {first} and {line} are one information set, so they need the same moves."),
        first=first,
        line=line,
    )
