"""Which lines are rows, and which are the titles, headings and captions around them.

A line that might be a faulty row counts as a row, so that it is reported and never skipped.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.errors import N_, UserError
from bot.core.games.reading.grid import words
from bot.core.games.reading.grid.cells import SPACE
from bot.core.games.reading.grid.lines import LONE_NUMBER, Line
from bot.core.games.reading.numbers import is_broken, numerals

_SYMBOLS = re.compile(
    r"\(?[-+a-z\d]{1,3}, ?[-+a-z\d]{1,3}\)?|[-+]\d*[a-z]|\d+[a-zIO]|\(.*\d.*,.*\)"
)
_NUMBERED_NAMES = re.compile(r"\s*([^\W\d]++) \S*\d\S*+(?:\s++\1 \S*\d\S*+)+\s*")


@dataclass(frozen=True)
class Parts:
    above: list[Line]
    body: list[Line]
    below: list[Line]
    """With the comments from between the rows."""


def parts(lines: Sequence[Line], separator: str) -> Parts:
    rows = [line for line in lines if any(line.are_payoffs) and not line.is_comment]
    rows = rows or [line for line in lines if any(map(is_broken, line.cells))]
    if not rows:
        raise UserError(
            N_(
                "There are no payoffs in that. Write a row of numbers on each line, or put / "
                "between the rows, as in 3 -1 / 0 1."
            )
        )
    model = max(reversed(rows), key=lambda line: line.run)
    judge = _Judge(lines, model, separator)
    start, end, middle = 0, len(lines), lines.index(model)
    while start < middle and judge.is_above(start):
        start += 1
    while end - 1 > middle and judge.is_caption(end - 1, start):
        end -= 1
    body = lines[start:end]
    if all(line.is_comment for line in body):
        return parts([], separator)
    return Parts(
        list(lines[:start]),
        [line for line in body if not line.is_comment],
        [line for line in body if line.is_comment] + list(lines[end:]),
    )


@dataclass(frozen=True)
class _Judge:
    lines: Sequence[Line]
    model: Line
    """The line that is most surely a row."""
    separator: str

    @property
    def named(self) -> bool:
        return len(self.model.filled) > self.model.run

    def is_above(self, at: int) -> bool:
        line, following = self.lines[at], self.lines[at + 1]
        if line.is_comment:
            return True
        if at and self._is_under_heading(line, self.lines[at - 1]):
            return False
        if line.has_corner:
            return True
        if not any(line.are_payoffs):
            return not self._is_faulty_row(line)
        if len(line.text) < 1000 and _NUMBERED_NAMES.fullmatch(line.text):
            return True
        if not _words(line) or self._ends_like_a_row(line):
            return False
        if line.run == self.model.run - 1 > 1 and not self._is_title(line):
            return False  # A corner, and numbers for names.
        if not any(following.are_payoffs) or self._is_set_apart(following):
            return line.run < 2 or self._is_title(line)
        if not self._could_be_prose(line):
            return False
        wordy = _words(line) > sum(line.are_payoffs) or line.filled[0][0].isupper()
        return self._is_title(line) or (wordy and not self._could_start_a_row(line))

    def is_caption(self, at: int, start: int) -> bool:
        line = self.lines[at]
        if line.is_comment:
            return True
        if not _words(line) or self._ends_like_a_row(line) or not self._could_be_prose(line):
            return False
        if self._is_title(line):
            return True
        if any(line.are_payoffs) or any(map(is_broken, line.cells)):
            return _words(line) > 2 * sum(line.are_payoffs) + 1
        if self._is_set_apart(line):
            return True
        said = line.prose.split()
        if any(map(_SYMBOLS.fullmatch, line.cells)) or len(said[-1]) < 2:
            return False
        if start and line.prose in self.lines[start - 1].text:
            return False  # An option from the heading, whose payoffs are missing.
        if any(map(words.LINKING.fullmatch, said[:-1])):
            return True
        shaped = any(len(row.filled) == len(line.filled) for row in self.lines[start:at] if row.run)
        return len(said) > 1 and not shaped if self.named else not said[0].islower() or not shaped

    def _could_start_a_row(self, line: Line) -> bool:
        """Whether "Aufgabe 3" could be a row with payoffs missing, to judge by the other rows."""
        short = len(self.model.filled[0]) < 3 and len(line.filled[0]) > 4
        paired = len(numerals(self.model.cells[-1])) > max(map(len, map(numerals, line.cells)))
        return self.named and not short and not paired

    def _is_under_heading(self, line: Line, heading: Line) -> bool:
        """Whether `line` has the shape of a row, and comes after the names of the columns."""
        if heading.has_corner or line.has_corner:
            return heading.has_corner and (line.run > 0 or not line.has_corner)
        names = heading.filled
        if line.after_gap or len(line.filled) != len(self.model.filled) or heading.is_comment:
            return False
        if len(set(names)) < 2 or len(names) < self.model.run or line.margin > self.model.margin:
            return False
        if self.separator == SPACE:
            capitals = all(cell[:1].isupper() for cell in line.filled)
            sentence = names[0].istitle() and names[-1].islower()
            return (
                not capitals
                and not sentence
                and all(map(words.OPTION.fullmatch, names[-self.model.run :]))
            )
        return ", " not in heading.text

    def _is_faulty_row(self, line: Line) -> bool:
        cells = line.filled[1:] or line.filled
        if sum(is_broken(cell) and len(cell) > 1 for cell in line.filled) >= len(cells):
            return True
        shaped = len(line.filled) == len(self.model.filled) > 1
        if shaped and self.named and line.filled[0].istitle() and all(map(str.islower, cells)):
            letters = all(len(cell) < 3 for cell in cells) and words.OPTION.fullmatch(
                line.filled[0]
            )
            if letters or line.filled[0] in ("Top", "Up"):
                return True
        return shaped and all(is_broken(cell) or _SYMBOLS.fullmatch(cell) for cell in cells)

    def _ends_like_a_row(self, line: Line) -> bool:
        years = not self.named and re.search(r"\w{3}\W{1,3}(?:19|20)\d\d\W{0,3}$", line.text)
        numbered = (
            line.run == 1
            and words.TITLE.match(line.text)
            and line.filled[0] != self.model.filled[0]
        )
        return line.run >= max(self.model.run, 1) and not years and not numbered

    def _is_title(self, line: Line) -> bool:
        alike = line.filled[:1] == self.model.filled[:1] and line.run > 1
        return bool(words.TITLE.search(line.text)) and not alike

    def _is_set_apart(self, line: Line) -> bool:
        """Whether a gap comes before `line`, in a table that is not double-spaced."""
        rows = [each for each in self.lines if each.run >= self.model.run]
        return line.after_gap and not (
            rows[1:] and all(row.after_gap for row in rows[1:]) and line not in rows[:1]
        )

    def _could_be_prose(self, line: Line) -> bool:
        commas = self.separator[0] == "," and ", " in line.text
        return self.separator == SPACE or len(line.filled) == 1 or commas


def check_prose(line: Line, width: int) -> None:
    """Refuse to set aside a line with numbers enough to be a row."""
    numbers = len(LONE_NUMBER.findall(line.text))
    if line.is_comment or words.TITLE.match(line.prose) or numbers < max(width, 2):
        return
    if numbers >= _words(line) and not re.search(r"\b(?:19|20)\d\d\b", line.text):
        raise UserError(
            N_("Line {line} has numbers, but is neither a row of payoffs nor a heading."),
            line=line.number,
        )


def _words(line: Line) -> int:
    return len(re.findall(r"[^\W\d]{2,}|\bQ(?= \d)", line.text))
