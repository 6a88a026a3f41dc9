"""The strings, braces and words of a Gambit file, which may hold a table or a tree.

The formats are at https://gambitproject.readthedocs.io/en/stable/formats.html.
"""

import re

from bot.core.errors import N_
from bot.core.games.reading.result import FinalError, quoted

TREE_START = re.compile(r"\s*EFG\s+2\s")
STRING = r'(?s)".*"'
WORD = r'[^{}"]+'

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]|[^\s,{}"]+', re.DOTALL)


class Tokens:
    def __init__(self, text: str) -> None:
        self._text = text
        self._rest = _TOKEN.finditer(text)
        self._next, self._position, self.line = "", 0, 1
        self._advance()

    def next_is(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self._next))

    def take(self, pattern: str) -> str:
        if not self.next_is(pattern):
            raise self._misplaced()
        taken = self._next
        self._advance()
        return taken

    def string(self) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.take(STRING)[1:-1])

    def optional_string(self) -> str:
        return self.string() if self.next_is(STRING) else ""

    def finish(self) -> None:
        if self._next:
            raise self._misplaced()

    def _advance(self) -> None:
        self._next = ""
        if token := next(self._rest, None):
            self.line += self._text.count("\n", self._position, token.start())
            self._next, self._position = token[0], token.start()

    def _misplaced(self) -> FinalError:
        if not self._next:
            return FinalError(
                N_("This Gambit file stops on line {line}, before its game is complete."),
                line=self.line,
            )
        return FinalError(
            N_("Line {line} has {text}, which does not belong there in a Gambit file."),
            line=self.line,
            text=quoted(self._next),
        )
