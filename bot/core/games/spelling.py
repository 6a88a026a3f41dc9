"""Names in the few characters that Gambit and plain pdflatex accept."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from bot.core.games.matrix_game import COLUMN, DEFAULT_SIDES, ROW, MatrixGame, numbered

Spelling = Callable[[str], str | None]
"""Respells a name, or gives None if it has letters that cannot be written."""

_ASCII = {
    letter: spelling
    for letters, spellings in (
        ("ßæÆœŒøØłŁđĐðþÞ\N{LATIN SMALL LETTER DOTLESS I}", "ss ae AE oe OE o O l L d D d th Th i"),
        ("\u2018’“”„«»–—−\N{FRACTION SLASH}¿¡", '\' \' " " " " " - - - / ? !'),
        ("×·≤≥≠→←€£°±∞", "x . <= >= != -> <- EUR GBP deg +- inf"),
        ("\\", "/"),  # Gambit misreads a backslash, even an escaped one.
    )
    for letter, spelling in zip(letters, spellings.split(), strict=True)
}
_COMMANDS = ("leq", "geq", "neq", "times", "cdot", "to", "gets", "pm", "infty")
SYMBOLS = dict(zip("≤≥≠×·→←±∞", _COMMANDS, strict=True))
_LATEX = (
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"«": "“", "»": "”", "„": "“"}
    | {sign: f"$\\{command}$" for sign, command in SYMBOLS.items()}
)
# What LaTeX's default font encoding can print as typed.
_TYPESET = re.compile("[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĆćČčĚěĞğŁłŃńŇňŒœŘřŚśŞşŠšŹ-ž¡¿’“”–—…]")
_GREEK = re.compile(r"GREEK (SMALL|CAPITAL) LETTER (?:FINAL )?(\w+)")
_GREEK_COMMANDS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"


def in_ascii(name: str) -> str | None:
    """`name` without its accents and emoji, and with Greek letters spelled out."""
    # Decomposing first would take the stroke off ≠.
    parts = (each if each in _ASCII else unicodedata.normalize("NFKD", each) for each in name)
    letters = [_ascii_letter(each) for each in "".join(parts)]
    return None if None in letters else " ".join("".join(filter(None, letters)).split())


def in_latex(name: str) -> str | None:
    letters = [_latex_letter(each) for each in unicodedata.normalize("NFC", name)]
    text = "".join(filter(None, letters)).strip()
    # LaTeX would read a leading [ or * as an argument of the previous row's line break.
    return None if None in letters else "{}" * text.startswith(("[", "*")) + text


def respelled(game: MatrixGame, spell: Spelling) -> MatrixGame:
    """`game`, with default names for any list of names that `spell` loses or makes alike."""

    def each_of(names: tuple[str, ...], defaults: tuple[str, ...]) -> tuple[str, ...]:
        spelled = tuple(filter(None, map(spell, names)))
        return spelled if len(set(spelled)) == len(names) else defaults

    row, column = each_of(game.sides, DEFAULT_SIDES)
    return replace(
        game,
        title=spell(game.title) or "",
        sides=(row, column),
        row_names=each_of(game.row_names, numbered(ROW, game.shape[ROW])),
        column_names=each_of(game.column_names, numbered(COLUMN, game.shape[COLUMN])),
    )


def _ascii_letter(letter: str) -> str | None:
    if " " <= letter <= "~" or letter in _ASCII:
        return _ASCII.get(letter, letter)
    if greek := _GREEK.fullmatch(unicodedata.name(letter, "")):
        word = greek[2].replace("LAMDA", "LAMBDA")
        return word.lower() if greek[1] == "SMALL" else word.title()
    return None if letter.isalnum() else ""


def _latex_letter(letter: str) -> str | None:
    if letter in _GREEK_COMMANDS:
        return f"$\\{in_ascii(letter)}$"
    if letter in _LATEX or _TYPESET.match(letter):
        return _LATEX.get(letter, letter)
    plain = in_ascii(letter)
    return plain and "".join(_LATEX.get(each, each) for each in plain)
