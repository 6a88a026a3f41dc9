"""LaTeX: the matrix environments, `array`, `tabular`, and `game` from the sgame package."""

import re
from dataclasses import replace

from bot.core.errors import N_, UserError
from bot.core.games.reading.cleaning import check_nesting, line_at
from bot.core.games.reading.draft import titled
from bot.core.games.reading.lines import MAX_LINES, MAX_PIECES, Line, between, too_large, trimmed
from bot.core.games.reading.result import Reading
from bot.core.games.reading.strict.grid import read_cells
from bot.core.games.reading.strict.latex_text import GROUP, plain_text
from bot.core.games.reading.strict.notations import LATEX
from bot.core.games.reading.strict.surroundings import arithmetic, check_trail, lead
from bot.core.games.reading.strict.two_tables import Table, read_tables, third_table

_BEGIN = re.compile(r"\\begin\s*\{((?:[bBpvV]|small)?matrix|array|tabular|game)(\*?)\}")
_OPTIONAL = r"\s*+\[[^\]]{0,200}\]"
_ARGUMENTS = {
    "array": rf"(?:{_OPTIONAL})?\s*{GROUP}",
    "tabular": rf"(?:{_OPTIONAL})?\s*{GROUP}",
    "game": rf"\s*{GROUP}\s*{GROUP}(?:{_OPTIONAL}){{0,3}}",
}
_ROW_END = re.compile(r"\\\\(?:\[[-\d.]{1,9}[a-z]{2}\])?|\\cr\b|\\tabularnewline\b")
_RULES = re.compile(
    rf"\\(?:hline|toprule|midrule|bottomrule)\b|\\(?:cline|hhline|cmidrule(?:\(\w*\))?){GROUP}"
)
_SPAN = re.compile(rf"\\multicolumn\s*\{{(\d\d?)\}}\s*{GROUP}")
_CAPTION = re.compile(rf"\\caption\*?(?:{_OPTIONAL})?({GROUP})")
_SETTINGS = re.compile(
    rf"\\(?:begin|end|documentclass|usepackage|label|[hv]space\*?|renewcommand|setlength|def)"
    rf"(?![a-zA-Z])(?:\[[^\]\n]{{0,200}}\]|{GROUP}|\\arraystretch|\\tabcolsep)*+"
    r"|\\(?:left|right)(?![a-zA-Z]) *\\?.|\\[\[\]()]|\\\\|&"
)


def read(text: str) -> list[Reading]:
    code = re.sub(r"(?<!\\)%.*", "", text)
    if not _BEGIN.search(code):
        # The rows of an environment, copied without it.
        bare = re.search(r"\d[$)} ]*&", text) and "\\\\" in text
        return read_cells(_rows(text, 1), LATEX, matrix=True) if bare else []
    return _document(code)


def _document(text: str) -> list[Reading]:
    if text.count("\n") > MAX_PIECES:
        raise too_large()
    check_nesting(text)
    environments = _environments(text)
    *befores, after = between(text, [(begin.start(), end) for begin, _, end in environments])
    check_trail(_prose(after), line_at(text, environments[-1][2]))
    tables: list[Table] = []
    prose = []
    for (begin, inside, _), before in zip(environments, befores, strict=True):
        line = line_at(text, begin.start())
        found = lead(_prose(before), line)
        if tables:
            check_trail(found.prose, line_at(text, begin.start() - len(before)))
        prose.append(found.prose)
        tables.append(found.table(line, _table(begin[1], inside, line)))
    notes = [each.strip() for part in (*prose, _prose(after)) for each in part.split("\n")]
    for note in notes:
        if re.search(r"\d", note) and not re.search(r"[^\W\d]", note):
            raise arithmetic(line_at(text, max(text.find(note), 0)), note)
    caption = _CAPTION.search(text)
    title = plain_text(caption[1]) if caption else ""
    return [
        replace(
            each,
            game=titled(each.game, title or each.game.title, each.game.sides),
            notes=(*each.notes, *(note for note in notes if note.strip(".,;"))),
        )
        for each in read_tables(tables)
    ]


def _environments(text: str) -> list[tuple[re.Match[str], str, int]]:
    """Each table's opening, its contents, and where it ends."""
    found: list[tuple[re.Match[str], str, int]] = []
    while begin := _BEGIN.search(text, found[-1][2] if found else 0):
        line = line_at(text, begin.start())
        if len(found) == 2:
            raise third_table(line)
        name = re.escape(begin[1] + begin[2])
        end = re.compile(rf"\\end\s*\{{{name}\}}").search(text, begin.end())
        if not end:
            raise UserError(N_("Line {line} begins a LaTeX table that never ends."), line=line)
        found.append((begin, text[begin.end() : end.start()], end.end()))
    return found


def _table(name: str, inside: str, line: int) -> list[Reading]:
    found = re.match(_ARGUMENTS.get(name, r"(?:\[[lcr]\])?"), inside)
    arguments = found[0] if found else ""
    rows = _rows(inside[len(arguments) :], line + arguments.count("\n"))
    readings = read_cells(rows, LATEX, matrix=True)
    given = [plain_text(each) for each in re.findall(r"\[([^\]]*)\]", arguments)]
    if name != "game" or not given:
        return readings
    # sgame takes a caption, or the players, or the players and a caption.
    title = given[-1] if len(given) % 2 else ""
    return [replace(each, game=titled(each.game, title, given[:2])) for each in readings]


def _rows(text: str, first: int) -> list[Line]:
    rows = _ROW_END.split(_RULES.sub("", text))
    if len(rows) > MAX_LINES or text.count("&") > MAX_PIECES:
        raise too_large()
    lines = []
    for row in rows:
        number = first + row.count("\n", 0, len(row) - len(row.lstrip()))
        first += row.count("\n")
        cells = []
        for cell in re.split(r"(?<!\\)&|\\>", row):
            span = _SPAN.search(cell)
            cells += [plain_text(_SPAN.sub("", cell), number)] + [""] * (
                int(span[1]) - 1 if span else 0
            )
        lines.append(Line(number, " & ".join(cells), trimmed(cells)))
    if sum(len(line.cells) for line in lines) > MAX_PIECES:
        raise too_large()
    return lines


def _prose(text: str) -> str:
    text = _SETTINGS.sub("", _CAPTION.sub("", text))
    return "\n".join(plain_text(line) for line in text.split("\n"))
