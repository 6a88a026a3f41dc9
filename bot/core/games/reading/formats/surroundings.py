"""What stands around a matrix in brackets or LaTeX: a label, a minus sign, or arithmetic."""

import re
from dataclasses import dataclass, replace

from bot.core.errors import N_, UserError
from bot.core.games.reading.result import Reading, quoted

_LABEL = re.compile(r"(?<![\w'’])((?:[Pp]layer )?[\w'’]{1,40}) *(?::?=|<-|:)\s*\Z")
_OPERATOR_BEFORE = re.compile(r"(?:[-−+*/×·^@]|(?<![\w.])[\d.]++) *\Z")
_OPERATOR_AFTER = re.compile(r"[ )]*(?:['’^*/×·@+\d]|[-−](?!-)|\.\w)|.*=")


@dataclass(frozen=True)
class Lead:
    prose: str
    label: str
    negated: bool

    def applied(self, readings: list[Reading]) -> list[Reading]:
        return [_negated(each) for each in readings] if self.negated else readings


def lead(text: str, line: int) -> Lead:
    """Take apart the `text` before a matrix, which starts on `line`."""
    minus = re.search(r"(?<![-−<])[-−] *\Z", text)
    text = text[: minus.start()] if minus else text
    label = _LABEL.search(text, max(len(text) - 200, 0))
    if not label and (found := _OPERATOR_BEFORE.search(text, max(len(text) - 200, 0))):
        raise arithmetic(line, found[0])
    if (
        label
        and label[0].rstrip().endswith(":")
        and text[: label.start()].rpartition("\n")[2].strip(" ,;")
    ):
        return Lead(text, text.strip().rpartition("\n")[2].strip(" :"), bool(minus))
    return Lead(text[: label.start()] if label else text, label[1] if label else "", bool(minus))


def check_trail(text: str, line: int) -> None:
    """Refuse the prose after a matrix, which ends on `line`, if it could change the payoffs."""
    first, *others = text.split("\n")
    if _OPERATOR_AFTER.match(first):
        raise arithmetic(line, first)
    for at, other in enumerate(others, start=1):
        if re.match(r"\s*\w+ *(?:=|<-)", other):
            raise arithmetic(line + at, other)


def arithmetic(line: int, text: str) -> UserError:
    return UserError(
        N_("Line {line} has {text}, which I can't work out. Write the payoffs as plain numbers."),
        line=line,
        text=quoted(text.strip()),
    )


def _negated(reading: Reading) -> Reading:
    game = reading.game
    mine, theirs = (
        tuple(tuple(-payoff for payoff in row) for row in table)
        for table in (game.row_payoffs, game.column_payoffs)
    )
    return replace(reading, game=replace(game, row_payoffs=mine, column_payoffs=theirs))
