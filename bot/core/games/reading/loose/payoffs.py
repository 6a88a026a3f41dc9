"""Which numbers of a text could be its payoffs, as against parts of names, code and remarks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from bot.core.games.reading.lines import MAX_PIECES, RULE, between, groups, too_large
from bot.core.games.reading.numbers import SIGNS, rising, with_points
from bot.core.games.reading.result import Kind
from bot.core.games.reading.strict.latex_text import plain_text

_DIGITS = r"(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?"
# Chinese and Japanese put no space between a word and a number.
_NUMBER = re.compile(rf"(?<![^\W\u3040-\u9fff])(?<!\d\.)[-+]?(?:{_DIGITS}(?:/\d++)?%?|[¼-¾])")
_MARKUP = (
    (r"(?i)</t[dh]>\s*|\|\||!!", " | "),
    (r"(?i)</tr>|(?m:^\|-.*)", "\n"),
    (r"(?i)<br ?/?>", ", "),
    # Numbers as the keys of a dictionary.
    (r"[(\[](\d), ?(\d)[)\]] ?[:=]", r"(R\1, C\2):"),
    (r"(?<=[{, ])(\d): ?(?=[{(\[])", r"S\1: "),
    (r"</?[a-zA-Z][^<>\n]{0,200}>|&nbsp;|'{2,3}|\*\*|__|\\?\\[()]", ""),
    (r"(?m)(?<!\S)(?:#+|//) (?! *\|).{0,200}\d.*", ""),
    # What R and Julia print around a matrix, and settings such as nrow=2.
    (r"\[\d*,\](?= )|\[,\d+\]|\b\d{1,2} ?[x×] ?\d{1,2}\b(?= [A-Za-z])|(?:In |Out)\[\d+\]", ""),
    (r'\b[a-z]{3,12} ?= ?(?:"[^"\n]{0,99}"|\d{1,2}(?=, ?[a-z]|\)))|\b[12][A-Z] ?=', ""),
    (r"(?<=[(,|]) ?- (?=\d)", " -"),
    (r"(?<=\d)['’](?=\d{3}(?!\d))", ""),
)
_IN_A_NAME = re.compile(r"[^\W\d] \d{1,2}(?=['’]s|:| *[|\t\\]| ++[^\W\d]|\)? *$)", re.MULTILINE)
_REMARK = re.compile(r"(?im)^[^\w\n]{0,9}(?:source|notes?):.*+\s*+\Z")
_CAPTION = re.compile(r"(?i)\W*(?:fig|tab|source|note|player|firm)|#|.*[=\[]")


@dataclass(frozen=True)
class Payoffs:
    """Some of the numbers of `text`, in order."""

    text: str
    numbers: Sequence[re.Match[str]]
    kind: Kind = Kind.PLAIN

    @cached_property
    def gaps(self) -> list[str]:
        """The text before each number, and then the text after the last."""
        return between(self.text, [number.span() for number in self.numbers])


def without_markup(text: str) -> str:
    if "\n" not in text.strip():
        text = text.replace(" / ", "\n")
    if re.search(r"\\[a-z]{2,}\b.{0,200}[{&]", text):
        text = re.sub(r"\\(?:begin|end|multicolumn|cline)(?:\{[^{}]{0,99}\})+", "", text)
        rows = re.sub(r"\\\\ *\n?", "\n", text).replace("&", " | ").split("\n")
        text = "\n".join(map(plain_text, rows))
    text = "\n".join(line for line in text.split("\n") if not RULE.fullmatch(line))
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    return text.translate(SIGNS)


def choices(text: str) -> Iterator[Payoffs]:
    """The likelier choices come first."""
    seen = set()
    for written, kind in _notations(text):
        numbers = list(_NUMBER.finditer(written))
        if len(numbers) > MAX_PIECES:
            raise too_large()
        every = Payoffs(written, numbers, kind)
        named = {found.end() for found in _IN_A_NAME.finditer(written)}
        unnamed = Payoffs(written, [each for each in numbers if each.end() not in named], kind)
        remark = _REMARK.search(written)
        unremarked = [each for each in numbers if not remark or each.start() < remark.start()]
        for choice in (
            *(_bracketed(every), _paired(every), _body(unnamed), unnamed),
            *(_body(every), every, *_after_names(every), _keeping(every, unremarked)),
        ):
            key = (written, *(number.start() for number in choice.numbers))
            if choice.numbers and key not in seen and not _leaves_a_row(choice):
                seen.add(key)
                yield choice


def _notations(text: str) -> Iterator[tuple[str, Kind]]:
    grouped = re.findall(r"\d,(\d++)", text)
    if grouped and all(len(digits) == 3 for digits in grouped):
        yield re.sub(r"(?<=\d),(?=\d{3})", "", text), Kind.THOUSANDS
    if not any(len(digits) == 3 and digits[0] == "0" for digits in grouped):
        yield text, Kind.PLAIN
    if grouped and not re.search(r"\d,0\b|\d, ?-|\d,\d++,\d|\(-?\d++,\d++\)|\d, \d", text):
        yield (
            re.sub(r"(?<!\d)\d++,\d++", lambda found: with_points(found[0], "."), text),
            Kind.DECIMALS,
        )
    if len(re.findall(r"\d/-?\d", text)) > 3:
        yield re.sub(r"(?<=\d)/(?=-?\d)", ",", text), Kind.PAIRS


def _keeping(all_: Payoffs, numbers: Sequence[re.Match[str]]) -> Payoffs:
    return Payoffs(all_.text, numbers, all_.kind)


def _bracketed(every: Payoffs) -> Payoffs:
    """The first two lists long enough to be tables. Code often goes on to print them again."""
    spans = groups(re.sub(r"\b(?!c\()(\w+)\(", r"\1 ", every.text))[:50]
    lists = [[each for each in every.numbers if a <= each.start() < b] for a, b in spans]
    tables = [each for each in lists if len(each) > 3]
    values = [[number[0] for number in each] for each in tables]
    if any(each not in values[:2] for each in values[2:]):
        tables = []
    return _keeping(every, [number for table in tables[:2] for number in table])


def _paired(every: Payoffs) -> Payoffs:
    """The numbers that a comma joins in twos."""
    joined = [False, *(bool(re.fullmatch(r"\*? ?[,;] ?", gap)) for gap in every.gaps[1:-1]), False]
    numbers = [each for at, each in enumerate(every.numbers) if joined[at] or joined[at + 1]]
    return _keeping(every, numbers)


def _lines(payoffs: Payoffs) -> list[list[re.Match[str]]]:
    by_line = groupby(payoffs.numbers, lambda each: payoffs.text.rfind("\n", 0, each.start()))
    return [list(numbers) for _, numbers in by_line]


def _body(payoffs: Payoffs) -> Payoffs:
    """From the first to the last of the lines that have the usual count of numbers."""
    lines = _lines(payoffs)
    counts = Counter(len(line) for line in lines for _ in line)
    full = [at for at, line in enumerate(lines) if len(line) == counts.most_common(1)[0][0]]
    kept = lines[full[0] : full[-1] + 1] if full else []
    return _keeping(payoffs, [number for line in kept for number in line])


def _after_names(every: Payoffs) -> Iterator[Payoffs]:
    """Without a heading of rising numbers, or without those that start the rows."""
    lines = _lines(every)
    width = len(lines[-1]) if lines else 0
    rows = [line for line in lines if len(line) == width]
    firsts = [row[0][0] for row in rows]
    short = [[each[0] for each in line] for line in lines[:-1] if len(line) == width - 1]
    # Numbers alone on the first line are more likely a short row, unless they are set in.
    set_in = short[:1] == [firsts] or not every.text.lstrip("\n")[:1].isdigit() or not short
    if rows[1:] and set_in and (firsts in short or rising(firsts)):
        yield Payoffs(every.text, [each for row in rows for each in row[1:]], Kind.NUMBERS_AS_NAMES)
    if rows[2:] and rising([each[0] for each in rows[0]]):
        yield Payoffs(every.text, [each for row in rows[1:] for each in row], Kind.NUMBERS_AS_NAMES)


def _leaves_a_row(choice: Payoffs) -> bool:
    """Whether a line that is left out could be a row with too few cells."""
    above = choice.gaps[0].split("\n")[-2:-1]
    within = [line for gap in choice.gaps[1:-1] for line in gap.split("\n")[1:-1]]
    below = [line for line in choice.gaps[-1].split("\n")[1:] if line.strip()][:1]
    celled = re.search(r"\w ?[,;|\t] ?\w.*\n.*\n", choice.gaps[0][-500:])
    # Among pairs, one number is not even a cell.
    paired = "," in choice.gaps[1] and not re.search(r"^ ?, ?$|\n", "".join(choice.gaps[2:3]))
    for line in (*above, *within, *below):
        numbers = list(_NUMBER.finditer(line))
        if not numbers or _CAPTION.match(line):
            continue
        before, after = line[: numbers[0].start()], line[numbers[-1].end() :]
        in_a_sentence = re.search(r"\w", before) and re.search(r"\w\W+\w", after)
        label = len(numbers) == 1 and re.search(r"[^\W\d]{3}", before)
        heading = line in above and (
            (choice.kind is Kind.NUMBERS_AS_NAMES and "-" not in line and not celled)
            or len(_IN_A_NAME.findall(line)) == len(numbers) > 1
            or (paired and rising([each[0] for each in numbers]) and "," not in line)
        )
        # Under a heading, even "Top 1" is a row.
        headed = line in above and re.search(r"\w\W+\w.*\n.*\n", choice.gaps[0][-500:])
        if not (in_a_sentence or heading or (label and (paired or not (headed or line in below)))):
            return True
    return False
