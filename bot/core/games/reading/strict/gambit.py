"""Gambit's .nfg files, with a list of payoffs or a list of outcomes.

The format is at https://gambitproject.readthedocs.io/en/stable/formats.html.
"""

import re
from collections import deque

from bot.core.errors import N_
from bot.core.games.matrix_game import check_shape
from bot.core.games.reading.cleaning import line_at
from bot.core.games.reading.draft import Draft, Row
from bot.core.games.reading.lines import MAX_PIECES, too_large
from bot.core.games.reading.numbers import payoffs_in
from bot.core.games.reading.result import FinalError, Reading, quoted, too_many_players

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]|[^\s,{}"]+', re.DOTALL)
_STRING = r'(?s)".*"'
_COUNT = r"[1-9][0-9]{0,5}"


class _Tokens:
    def __init__(self, text: str) -> None:
        self._text = text
        self._left = deque(_TOKEN.finditer(text))
        if len(self._left) > MAX_PIECES:
            raise too_large()

    @property
    def line(self) -> int:
        return line_at(self._text, self._left[0].start() if self._left else len(self._text))

    def next_is(self, pattern: str) -> bool:
        return bool(self._left and re.fullmatch(pattern, self._left[0][0]))

    def take(self, pattern: str) -> str:
        if not self._left:
            raise FinalError(
                N_("This Gambit file stops on line {line}, before its game is complete."),
                line=self.line,
            )
        if not self.next_is(pattern):
            raise self._misplaced()
        return self._left.popleft()[0]

    def string(self) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.take(_STRING)[1:-1])

    def strings(self) -> list[str]:
        self.take("{")
        found = [self.string()]
        while self.next_is(_STRING):
            found.append(self.string())
        self.take("}")
        return found

    def pair(self) -> str:
        line = self.line
        cell = "({}, {})".format(self.take(r"[^{}]+"), self.take(r"[^{}]+"))
        payoffs_in(cell, line)
        return cell

    def finish(self) -> None:
        if self._left:
            raise self._misplaced()

    def _misplaced(self) -> FinalError:
        return FinalError(
            N_("Line {line} has {text}, which does not belong there in a Gambit file."),
            line=self.line,
            text=quoted(self._left[0][0]),
        )


def read(text: str) -> list[Reading]:
    if re.match(r"\s*EFG\s+2\s", text):
        raise FinalError(N_("That is a game tree. Export it from Gambit as a table, in .nfg."))
    if not re.match(r"\s*NFG\s+1\s+[RD]\s", text):
        return []
    tokens = _Tokens(text)
    for pattern in ("NFG", "1", "[RD]"):
        tokens.take(pattern)
    title, line, sides = tokens.string(), tokens.line, tokens.strings()
    if len(sides) > 2:
        raise too_many_players(line)
    tokens.take("{")
    rows, columns = _options(tokens), _options(tokens)
    tokens.take("}")
    check_shape(len(rows), len(columns))
    comment = tokens.string() if tokens.next_is(_STRING) else ""
    line, cells = tokens.line, _cells(tokens, len(rows) * len(columns))
    tokens.finish()
    # The row side's option changes fastest.
    table = [
        Row(line, name or f"R{at + 1}", (*cells[at :: len(rows)],)) for at, name in enumerate(rows)
    ]
    return [Draft(table, columns, sides, title, (comment,) if comment else ()).reading()]


def _options(tokens: _Tokens) -> list[str]:
    return tokens.strings() if tokens.next_is("{") else [""] * int(tokens.take(_COUNT))


def _cells(tokens: _Tokens, count: int) -> list[str]:
    if not tokens.next_is("{"):
        return [tokens.pair() for _ in range(count)]
    tokens.take("{")
    outcomes = {"0": "(0, 0)"}
    while tokens.next_is("{"):
        tokens.take("{")
        tokens.string()
        outcomes[str(len(outcomes))] = tokens.pair()
        tokens.take("}")
    tokens.take("}")
    known = "|".join(outcomes)
    return [outcomes[tokens.take(known)] for _ in range(count)]
