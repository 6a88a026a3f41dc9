"""Text to lines, one for each row, however the rows were bracketed or run together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import MAX_OPTIONS
from bot.core.games.reading.cleaning import QUOTED
from bot.core.games.reading.numbers import is_payoff
from bot.core.games.reading.result import FinalError

SPACE = " "
MAX_LINES = 700
MAX_PIECES = 8 * (MAX_OPTIONS + 1) ** 2
_INSIDE = r"[^()\[\]{}\t]{0,300}+"
ENCLOSED = rf"{QUOTED}|\({_INSIDE}\)|\[{_INSIDE}\]|\{{{_INSIDE}\}}"
"""Text in quotes or brackets, where a separator parts nothing."""
LONE_NUMBER = re.compile(r"(?<![\w.])\.?\d")

_ROW_SLASH = r"(?<=[\s)\]}])/|/(?=[\s(\[{])"
RULE = re.compile(r"(?=.*[-=─━═]{2}|.*:-|.*\| ?- ?\|)[-=:+|\s─-╿]+")
_COMMENT = re.compile(r"\s*#+ +[^\s|]")
_WORD = re.compile(r"[^\W\deE¼-¾⅐-⅞]")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    cells: tuple[str, ...] = ()
    """Unquoted and trimmed, without the empty cells at the end."""
    after_gap: bool = False
    after_rule: bool = False

    @cached_property
    def filled(self) -> tuple[str, ...]:
        """The cells from the first that is not empty."""
        return self.cells[next((at for at, cell in enumerate(self.cells) if cell), 0) :]

    @property
    def margin(self) -> int:
        return len(self.cells) - len(self.filled)

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @cached_property
    def payoffs(self) -> int:
        """How many of its cells are payoffs."""
        return sum(map(is_payoff, self.cells))

    @cached_property
    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.text))

    @property
    def has_corner(self) -> bool:
        """Whether it opens with a cell like "Row \\ Column", and so must name the columns."""
        return len(self.cells) > 1 and "\\" in self.cells[0].strip("\\") and not self.is_comment

    @property
    def prose(self) -> str:
        return (self.filled[0] if len(self.filled) == 1 else self.text).strip("#*:,;|\t ")


def lines_of(text: str, first: int = 1) -> list[Line]:
    """The lines that hold anything, not yet split into cells. `first` is the first's number."""
    numbered = []
    # A quoted cell may span lines, but a stray quote in a title must not swallow a row.
    joined = re.sub(rf"(?m)^# .*|{QUOTED}", lambda cell: cell[0].replace("\n", "\0"), text)
    for line in joined.split("\n"):
        numbered.append((first, line.replace("\0", " ")))
        first += line.count("\0") + 1
    check_size([line for _, line in numbered if line.strip(" \t,;|")])
    busy = [at for at, (_, line) in enumerate(numbered) if len(LONE_NUMBER.findall(line)) > 1]
    busy = [at for at in busy if not _COMMENT.match(numbered[at][1])]
    if len(busy) == 1:
        number, line = numbered[busy[0]]
        numbered[busy[0] : busy[0] + 1] = [(number, row) for row in rows_of_one_line(line)]
    lines, gap, rule = [], False, False
    for number, line in numbered:
        if not line.strip(' \t,;|"'):
            gap = True
        elif RULE.fullmatch(line):
            rule = True
        else:
            lines.append(Line(number, _without_row_brackets(line), (), gap, rule))
            gap = rule = False
    check_size([line.text for line in lines])
    return lines


def check_size(lines: Sequence[str]) -> None:
    if len(lines) > MAX_LINES or len(re.findall(r"[^\s,;|]+", " ".join(lines))) > MAX_PIECES:
        raise too_large()


def too_large() -> UserError:
    return FinalError(N_("That is too large: the limit is {most}×{most}."), most=MAX_OPTIONS)


def cells_of(text: str, mark: str) -> tuple[str, ...]:
    """The cells that the delimiter `mark` parts, unquoted."""
    if mark == SPACE:
        text = re.sub(r"(?<=\)),? ?(?=\()", " ", text.strip(" \t|").rstrip(",;"))
        text = re.sub(r"(?<!\S)([-−+]?[\d./]++);([-−+]?[\d./]++)(?!\S)", r"(\1, \2)", text)
        # The spaces in "3, 1", "40 %" and "Row \ Column" part nothing.
        cut = r"(?<![\s\\])(?:(?<![\d ],)|(?![ ]*[-−+$.\d]))\s++(?![,%€\\])"
        return trimmed([_unquoted(cell) for cell in split_outside(text, cut)])
    if mark == "|":
        text = text.strip(" \t")
        text = text[1:] if text.startswith("|") and text.endswith("|") else text
    elif mark == ",":
        text = re.sub(r"^([^,:\"]++): (?=[-−(\d])", r"\1,", text)
    return trimmed([_unquoted(cell) for cell in split_outside(text, re.escape(mark))])


def trimmed(cells: Sequence[str]) -> tuple[str, ...]:
    """`cells` without the empty ones at the end."""
    return tuple(cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)])


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"').strip() if re.fullmatch(QUOTED, cell) else cell


def split_outside(text: str, separator: str) -> list[str]:
    """Split at the pattern `separator`, except within quotes or a bracketed pair."""
    found = re.finditer(rf"{ENCLOSED}|(?P<cut>{separator})", text)
    return between(text, [match.span() for match in found if match["cut"]])


def between(text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """The text before, between and after `spans`."""
    return [text[a:b] for (_, a), (b, _) in pairwise([(0, 0), *spans, (len(text), 0)])]


def groups(text: str) -> list[tuple[int, int]]:
    """The spans of the outermost brackets that hold numbers and no words."""
    spans, depth, start = [], 0, 0
    for match in re.finditer(rf"{QUOTED}|[()\[\]{{}}]", text):
        if match[0] in "([{":
            start = start if depth else match.start()
            depth += 1
        elif match[0] in ")]}" and depth:
            depth -= 1
            inside = "" if depth else text[start : match.end()]
            if re.search(r"\d", inside) and not _WORD.search(inside):
                spans.append((start, match.end()))
    return spans


def is_cell(group: str) -> bool:
    """Round brackets around one or two numbers mark a cell, where others mark a row."""
    pattern = r"\( *[^\s,;()\[\]]++(?:[ ,;|]++[^\s,;()\[\]]++)? *\)"
    return bool(re.fullmatch(pattern, group)) or (group[0] == "(" and is_payoff(group))


def bracketed_rows(text: str) -> list[str]:
    """The insides of the brackets, if `text` is nothing but a list of bracketed rows."""
    spans = groups(text)
    gaps = between(text, spans)
    breaks = {bool(re.search(r"[;/\n]", re.sub(r",\s*", "", gap))) for gap in gaps[1:-1]}
    if len(breaks) > 1 or any(gap.strip(" \t\n,;/") for gap in gaps):
        return []
    return [as_list(" ".join(text[start + 1 : end - 1].split())) for start, end in spans]


def as_list(inside: str) -> str:
    """What was in brackets, spaced evenly if only commas part its numbers, as in any list."""
    spaced = re.search(r"[\d.] ++[-−+\d.]|[(\[{|\t]", inside)
    # In "2,1, 0,0" the spaces mark off pairs, where in "5,-2, 1,-3" they pad to one width.
    paired = all(piece.count(",") == 1 for piece in inside.split(", ")) and ", " in inside
    padded = len({len(field) for field in inside.split(",")[1:]}) == 1
    return inside if spaced or (paired and not padded) else re.sub(r", *", ", ", inside)


def rows_of_one_line(line: str) -> list[str]:
    for separator in (_ROW_SLASH, ";"):
        rows = split_outside(line, separator)
        if len(rows) > 1 and any(len(LONE_NUMBER.findall(row)) > 1 for row in rows):
            return [row.strip(" ") for row in rows]
    if all(is_cell(line[start:end]) for start, end in groups(line)):
        return [line]
    return bracketed_rows(line) or [line]


def _without_row_brackets(line: str) -> str:
    spans = groups(line)
    if len(spans) != 1:
        return line
    [(start, end)] = spans
    name = line[:start].strip(" \t,:")
    if is_cell(line[start:end]) or line[end:].strip(" \t,;") or re.search(r"^\W*\d|=|<-", name):
        return line
    return (f"{name}: " if name else "") + as_list(line[start + 1 : end - 1])
