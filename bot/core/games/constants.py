"""A table whose cells use named constants, as in `(V-C)/2` with `V = 4` and `C = 6`."""

import re
from collections.abc import Mapping
from fractions import Fraction

from bot.core.errors import N_, UserError
from bot.core.games.arithmetic import NAME, Formula, names_in, no_value, plain_signs

_LONGEST_TEXT = 10_000
_DEFINITION = re.compile(
    rf"(?:\b(?i:with|where|let|and|mit|und|con|avec|com) )?(?<![|\t])(?<!\| )\b({NAME}) ?= ?"
    r"(-?(?:\d++,\d\d?+(?!\d)|\d*\.?\d++)(?:/\d++)?+%?+)(?![\w(]|[.,]\d| ?[|*+^]|[-/]| - )[,.]?"
)
# A space parts two cells, unless it stands beside an operator. `V -C` is two cells, as `3 -1` is.
_SPACE = r"(?<![-+*/^,\\ ]) ++(?![*/^,\\]|[-+] )"


def with_constants(text: str) -> str:
    """`text` with the value of each cell, or as it is if no cell uses a constant."""
    if len(text) > _LONGEST_TEXT or "=" not in text or re.search(r"[\[{]", plain_signs(text)):
        return text
    given = _DEFINITION.findall(plain_signs(text))
    known = dict(given)
    rest = _DEFINITION.sub("", plain_signs(text))
    lines = rest.split("\n")
    if "\n" not in rest.strip("\n ;,"):
        lines = [row.strip(" ,/") for row in re.split(r";| / ", rest.strip("\n"))]
    rows = _payoff_rows(lines, known)
    used = {name for _name, cells in rows.values() for name in names_in(" ".join(cells), known)}
    if not used & known.keys():
        return text
    if twice := [name for name, value in given if known[name] != value]:
        raise UserError(N_("{name} is given two values."), name=twice[0][:24])
    # A lone row of payoffs under a row of words is more likely two rows, with values missing.
    if len(rows) == 1 and (
        unknown := [name for name in names_in(rest, known) if name not in known]
    ):
        raise no_value(unknown[0])
    values = {name: Formula(value.replace(",", "."), ()).at({}) for name, value in given}
    for at, (name, cells) in rows.items():
        # What looks like the name of a row of one cell is more likely a constant with no value.
        if name and len(cells) == 1:
            raise no_value(name)
        between = " | " if "|" in rest else "\t" if "\t" in rest else "  "
        lines[at] = between.join([name] * bool(name) + [_worked(cell, values) for cell in cells])
    return "\n".join(line for line in lines if line.strip(" ;,#"))


def split_outside_brackets(text: str, separator: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for match in re.finditer(rf"[(){{}}]|{separator}", text):
        depth += (match[0] in ("(", "{")) - (match[0] in (")", "}"))
        if depth == 0 and match[0] not in (")", "}"):
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


def _payoff_rows(lines: list[str], known: Mapping[str, str]) -> dict[int, tuple[str, list[str]]]:
    """The name and the cells of each line that holds payoffs, by its index."""

    def is_payoff(cell: str) -> bool:
        names = names_in(cell, known)
        if not names:
            return bool(re.search(r"\d", cell))
        return any(name in known for name in names) or cell.startswith("(")

    table = [(at, _cells(line)) for at, line in enumerate(lines) if not line.startswith("# ")]
    table = [(at, cells) for at, cells in table if re.search(r"\w", lines[at])]
    rows: dict[int, tuple[str, list[str]]] = {}
    named = False
    for (at, cells), (_next, below) in zip(table, [*table[1:], (0, [])], strict=False):
        # Under a heading that is plainly one, an option may share its name with a constant.
        short = len(cells) == len(below) - 1 > 1 and all(map(str.isidentifier, cells))
        if not rows and not named and (not cells[0] or "\\" in cells[0] or short):
            named = True
        elif starts := [place for place in range(named, len(cells)) if is_payoff(cells[place])]:
            start = min(starts[0], 1) if re.search(r"[|\t]", lines[at]) else starts[0]
            rows[at] = " ".join(cells[:start]), cells[start:]
    return rows


def _cells(line: str) -> list[str]:
    if re.search(r"[|\t]", line):
        inner = re.sub(r"^ *\|(.*)\| *$", r"\1", line)
        return [cell.strip() for cell in re.split(r"[|\t]", inner)]
    cells = split_outside_brackets(line.strip(" ;"), _SPACE)
    commas = [cell.strip() for cell in split_outside_brackets(line, ",")]
    return commas if len(cells) == 1 else cells


def _worked(cell: str, values: Mapping[str, Fraction]) -> str:
    parts = split_outside_brackets(cell, "[,;]")
    if len(parts) == 1 and cell.startswith("(") and cell.endswith(")"):
        inner = split_outside_brackets(cell[1:-1], "[,;]")
        parts = inner if len(inner) > 1 else parts
    numbers = ", ".join(str(Formula(part.strip(), values).at(values)) for part in parts)
    return f"({numbers})" if parts[1:] else numbers
