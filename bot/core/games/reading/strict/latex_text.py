"""A piece of LaTeX, as the text that it prints."""

import re
import unicodedata

from bot.core.games.reading.strict.surroundings import arithmetic
from bot.core.games.spelling import SYMBOLS

GROUP = r"\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{[^{}]*+\})*+\})*+\}"
"""An argument in braces, which may have two more levels of them inside."""

_FRACTION = re.compile(rf"(\d ?)?(- ?)?\\(?:[dtcs]|nice)?frac *({GROUP}|\d) *({GROUP}|\d)")
_CORNER = re.compile(rf"\\(?:diagbox|backslashbox)(?:\[[^\]]{{0,99}}\])?({GROUP})({GROUP})")
_UNSEEN = re.compile(
    rf"\\(?:h?phantom|color|textcolor|cellcolor|rowcolor|rotatebox|hspace)(?:\[[^\]]{{0,99}}\])?{GROUP}"
    rf"|\\multirow(?:\[\w\])?{GROUP}(?:{GROUP}|\*)|\^\{{?(?:\*|\\ast|\\star)\}}?"
)
_STYLE = re.compile(
    r"(?:text|math)(?:bf|it|rm|sf|tt|sc|normal)?|emph|bf|it|rm|bm|boldsymbol|underline|overline|"
    r"boxed|fbox|mbox|left|right|[bB]igg?[lr]?|displaystyle|small|large|centering|noindent|[()!]"
)
_SIGNS = {
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " "),
    **dict.fromkeys(("backslash", "textbackslash", "setminus"), "\\"),
    **{sign: sign for sign in "&%$#_{}"},
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "lambda": "λ",
    "Lambda": "Λ",
    **{command: sign for sign, command in SYMBOLS.items()},
}


def plain_text(latex: str, line: int | None = None) -> str:
    """In a cell, whose `line` is given, a command that might change a number is refused."""

    def printed(match: re.Match[str]) -> str:
        command = match[1]
        if command is None:
            return " " if match[0] == "~" else ""
        if command in _SIGNS or _STYLE.fullmatch(command):
            return _SIGNS.get(command, "")
        case = "CAPITAL" if command[0].isupper() else "SMALL"
        try:
            return unicodedata.lookup(f"GREEK {case} LETTER {command.upper()}")
        except KeyError:
            if line is None:
                return " "
            raise arithmetic(line, match[0]) from None

    text = _CORNER.sub(r"\1 \\backslash \2", _UNSEEN.sub("", latex))
    text = re.sub(r"(?<=[1-9])\{,\}(?=\d{3}(?!\d))|(?<=\d)\\,(?=\d{3}(?!\d))", "'", text)
    text = _FRACTION.sub(_fraction, text.replace("{,}", "."))
    text = " ".join(re.sub(r"\\([a-zA-Z]+|.)|[{}$~]", printed, text).split())
    return re.sub(r"(^|[(,] ?)- (?=[\d.])", r"\1-", text)


def _fraction(match: re.Match[str]) -> str:
    whole, minus, top, bottom = (part or "" for part in match.groups())
    # A mixed number such as 1½ stays as it is and is refused, or it would turn into 11/2.
    return match[0] if whole else f"{minus.strip()}{top}/{bottom}"
