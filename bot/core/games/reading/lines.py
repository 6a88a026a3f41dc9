"""Text to lines, one for each row, however the rows were fenced, bracketed or run together."""

import re
from itertools import pairwise

from bot.core.errors import UserError
from bot.core.games.game import MAX_OPTIONS

MAX_CHARACTERS = 100_000
_MAX_LINES = 200
QUOTED = r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])'

_PLAIN = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u061c\x00\x1a", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
    | dict.fromkeys("\uff0c\u3001\u060c", ",")
    | dict.fromkeys("\uff1b\u061b", ";")
    | dict.fromkeys("\uff5c│┃║", "|")
    | {"\uff08": "(", "\uff09": ")", "\uff3b": "[", "\uff3d": "]", "\uff1a": ":"}
)
_THIN_THOUSANDS = re.compile(r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))")
_ROW_SLASH = r"(?<=[\s)\]}])/|/(?=[\s(\[{])"
_LONE_NUMBER = re.compile(r"(?<![\w.])\.?\d")
_WORD = re.compile(r"[^\W\deE¼-¾⅐-⅞]")


def table_lines(text: str) -> list[str]:
    """The lines of `text`, with a row to a line and no brackets but those around pairs."""
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"That is too long: a table has at most {MAX_CHARACTERS:,} characters.")
    # Kept joined, so that 1 500 is refused rather than read as two cells.
    text = _THIN_THOUSANDS.sub("'", text.translate(_PLAIN))
    text = re.sub(r"[^\S\t\n]", " ", "\n".join(text.splitlines()))
    text = re.sub(" {3,}", "  ", text)
    # A quoted cell may span lines, but a stray quote in a title must not swallow a row.
    text = re.sub(rf"(?m)^# .*|{QUOTED}", lambda cell: cell[0].replace("\n", " "), _unfenced(text))
    text = re.sub(r'(?i)\A\s*"?sep=.?"?[,;\t]*\n', "", text)
    lines = _unwrapped(text).split("\n")
    filled = [line for line in lines if line.strip(" \t,;|")]
    if len(filled) > _MAX_LINES:
        raise UserError(f"That has {len(filled):,} lines, and a table at most {MAX_OPTIONS} rows.")
    busy = [line for line in filled if len(_LONE_NUMBER.findall(line)) > 1]
    if len(busy) == 1:
        at = lines.index(busy[0])
        lines[at : at + 1] = _rows_of_one_line(busy[0])
    return [_without_row_brackets(line) for line in lines]


def split_outside(text: str, separator: str) -> list[str]:
    """Split at the pattern `separator`, except within quotes or a bracketed pair."""
    inside = r"[^()\[\]{}\t]{0,300}"
    pattern = rf"{QUOTED}|\({inside}\)|\[{inside}\]|\{{{inside}\}}|(?P<cut>{separator})"
    cuts = [match.span() for match in re.finditer(pattern, text) if match["cut"]]
    return [text[a:b] for (_, a), (b, _) in pairwise([(0, 0), *cuts, (len(text), 0)])]


def _unfenced(text: str) -> str:
    text = re.sub(r"(?m)^ *(?:```|~~~)(?:[a-zA-Z]+ *$)?|``` *$", "", text)
    text = re.sub(r"(?m)^> ?", "", text)
    return re.sub(r"\A\s*`([^`]*)`\s*\Z", r"\1", text)


def _groups(text: str) -> list[tuple[int, int]]:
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


def _is_cell(group: str) -> bool:
    """Round brackets around one or two numbers mark a cell, where others mark a row."""
    return bool(re.fullmatch(r"\( *[^\s,;()\[\]]++(?:[ ,;|]++[^\s,;()\[\]]++)? *\)", group))


def _unwrapped(text: str) -> str:
    """Take off the brackets around a whole table, as in A = [[1, 2], [3, 4]] or [1 2; 3 4]."""
    text = re.sub(
        r"(?s)\b(?:np\.|numpy\.)?(?:array|[mM]atrix)\((\[[^a-df-z]*\])\)", r"\1", text, count=1
    )
    spans = [(start, end) for start, end in _groups(text) if not _is_cell(text[start:end])]
    whole = [
        (start, end)
        for start, end in spans
        if re.match(r"\[\s*\[|\{\s*\{", text[start:end]) or re.search(r"\n", text[start:end])
    ]
    if len(whole) > 1 or len(re.findall(r"= *\[[^\[\];]*;", text)) > 1:
        raise two_tables()
    if len(spans) != 1:
        return text
    [(start, end)] = spans
    before, body, after = text[:start], text[start + 1 : end - 1], text[end:]
    if not whole and _LONE_NUMBER.search(before.rpartition("\n")[2] + after):
        return text
    before = re.sub(r"(?<!\w)\w+ *= *\Z", "", before)
    return "\n".join([before, *(_bracketed_rows(body) or [body]), after.lstrip(";")])


def two_tables() -> UserError:
    return UserError(
        "That looks like two tables. For a game with two sets of payoffs, write one table with "
        "a pair in each cell, such as (3, 1). If it is one table, close the gap between its rows."
    )


def _bracketed_rows(text: str) -> list[str]:
    """The insides of the brackets, if `text` is nothing but a list of bracketed rows."""
    spans = _groups(text)
    gaps = [text[a:b] for (_, a), (b, _) in pairwise([(0, 0), *spans, (len(text), 0)])]
    breaks = {bool(re.search(r"[;/\n]", re.sub(r",\s*", "", gap))) for gap in gaps[1:-1]}
    if len(breaks) > 1 or any(gap.strip(" \t\n,;/") for gap in gaps):
        return []
    return [" ".join(text[start + 1 : end - 1].split()) for start, end in spans]


def _rows_of_one_line(line: str) -> list[str]:
    for separator in (_ROW_SLASH, ";"):
        rows = split_outside(line, separator)
        if len(rows) > 1 and any(len(_LONE_NUMBER.findall(row)) > 1 for row in rows):
            return [row.strip(" ") for row in rows]
    if all(_is_cell(line[start:end]) for start, end in _groups(line)):
        return [line]
    return _bracketed_rows(line) or [line]


def _without_row_brackets(line: str) -> str:
    spans = _groups(line)
    if len(spans) != 1:
        return line
    [(start, end)] = spans
    name = line[:start].strip(" \t,:=")
    if _is_cell(line[start:end]) or line[end:].strip(" \t,;") or _LONE_NUMBER.match(name):
        return line
    return (f"{name}: " if name else "") + line[start + 1 : end - 1]
