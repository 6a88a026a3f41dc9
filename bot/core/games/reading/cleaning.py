"""Text without what copying and pasting adds to it. Every line keeps its number."""

import re

from bot.core.errors import N_, UserError

MAX_CHARACTERS = 100_000
MAX_NESTING = 20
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
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|_{1,2})([-−+$]{0,2}\d[\d./%]*+)\1(?![\w*(])")


def cleaned(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise UserError(
            N_("That is too long: a table has at most {most:,} characters."), most=MAX_CHARACTERS
        )
    text = "\n".join(map(_plain_spaces, text.translate(_PLAIN).splitlines()))
    text = re.sub(r"(?m)^ *(?:```|~~~)(?:[a-zA-Z]+ *$)?|``` *$", "", text)
    text = _EMPHASIS.sub(r"\2", re.sub(r"(?i)</?(?:[ubi]|em|strong|ins|mark)>", "", text))
    text = re.sub(r"(?m)^>(?!>) ?", "", text)
    text = re.sub(r"\A(\s*)`([^`]*)`\s*\Z", r"\1\2", text)
    return re.sub(r'(?i)\A(\s*)"?sep=.?"?[,;\t]*$', r"\1", text, flags=re.MULTILINE)


def _plain_spaces(line: str) -> str:
    # A thin space groups thousands, unless it is all that the line has between its cells.
    if re.search(r"[ \t;|]", line.strip()):
        line = _THIN_THOUSANDS.sub("'", line)
    return re.sub(" {81,}", " " * 80, re.sub(r"[^\S\t]", " ", line))


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def check_nesting(text: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[()\[\]{}]", text):
        depth = depth + 1 if bracket[0] in "([{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise UserError(
                N_("Line {line} has brackets more than {most} deep."),
                line=line_at(text, bracket.start()),
                most=MAX_NESTING,
            )
