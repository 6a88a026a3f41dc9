"""What stands around a matrix in brackets or LaTeX: a label, a minus sign, or arithmetic."""

import re
from dataclasses import dataclass, replace

from bot.core.errors import N_, UserError
from bot.core.games.reading.lines import Line
from bot.core.games.reading.result import Reading, quoted
from bot.core.games.reading.strict.two_tables import Table

_LABEL = re.compile(r"(?<![\w'’])((?:(?i:row|column|player) ){0,2}[\w'’]{1,40}) *(?::?=|<-|:)\s*\Z")
_PLAYER = re.compile(
    r"(?i)(?:player|firm) (?:\d|[a-z]|ii|one|two)\b|(?:row|column) player\b|p[12]\b"
)
_CODE = re.compile(r"=\s*\S|<-|[{}<]|\w\(|^[^(]*\)[^(]*[,;)]|\([^)]*$")
COUNT = re.compile(r"(?<![\w.])\.?\d[\d.]*+(?![:)]|[x×]\d)|\(-?[\d.]++\)|[¼-¾⅐-⅞]")
_OPERATOR_BEFORE = re.compile(r"(?:[-−+*/×·^@]|(?<![\w.])[\d.]++) *\Z")
_OPERATOR_AFTER = re.compile(r"[ )]*(?:['’^*/×·@+\d]|[-−](?!-)|\.\w)|.*=")


@dataclass(frozen=True)
class Lead:
    prose: str
    label: str
    last_line: str
    negated: bool

    def table(self, line: int, readings: list[Reading]) -> Table:
        signed = [_negated(each) for each in readings] if self.negated else readings
        return Table(line, self.label, signed, self.last_line)


def lead(text: str, line: int) -> Lead:
    """Take apart the `text` before a matrix, which starts on `line`."""
    minus = re.search(r"(?<![-−<])[-−] *\Z", text)
    text = text[: minus.start()] if minus else text
    label = _LABEL.search(text, max(len(text) - 200, 0))
    if not label and (found := _OPERATOR_BEFORE.search(text, max(len(text) - 200, 0))):
        raise arithmetic(line, found[0])
    last = text.strip().rpartition("\n")[2].strip(" :")
    if not label:
        return Lead(text, last if _PLAYER.fullmatch(last) else "", last, bool(minus))
    prose = text[: label.start()]
    if label[0].rstrip().endswith(":") and prose.rpartition("\n")[2].strip(" ,;"):
        return Lead(text, last, last, bool(minus))
    return Lead(prose, label[1], last, bool(minus))


def check_trail(text: str, line: int) -> None:
    """Refuse the prose after a matrix, which ends on `line`, if it could change the payoffs."""
    first, *others = text.split("\n")
    if _OPERATOR_AFTER.match(first):
        raise arithmetic(line, first)
    for at, other in enumerate(others, start=1):
        if re.match(r"\s*\w+ *(?:=|<-)", other):
            raise arithmetic(line + at, other)


def check_prose(line: Line, may_count: bool = True) -> None:
    """Refuse a title or caption that could be code, or a row. `may_count` allows it one number."""
    numbers = COUNT.findall(line.text)
    worded = re.match(r"\W*(?:[^\W\d]{3}|\w+ [^\W\d])", line.text)
    counted = not numbers or (may_count and worded and len(numbers) == 1)
    if (
        not counted
        or _CODE.search(line.text)
        or re.search(r"[^\s|] *[|\t]+ *[^\s|]|\w {2,}\w", line.text)
    ):
        raise stray(line)


def stray(line: Line) -> UserError:
    return UserError(
        N_(
            "Line {line} has {text}, which is neither a row of payoffs nor a heading. "
            "If it is a remark, start it with # and a space."
        ),
        line=line.number,
        text=quoted(line.text.strip()),
    )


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
