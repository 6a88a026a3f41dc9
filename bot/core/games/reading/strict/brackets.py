"""Matrices in brackets, as MATLAB, Mathematica and NumPy print them: [3 -1; 0 1]."""

import re

from bot.core.games.reading.cleaning import check_nesting, line_at
from bot.core.games.reading.lines import (
    LONE_NUMBER,
    Line,
    as_list,
    between,
    bracketed_rows,
    groups,
    is_cell,
    lines_of,
    split_outside,
)
from bot.core.games.reading.result import Reading
from bot.core.games.reading.strict.grid import read_lines
from bot.core.games.reading.strict.surroundings import check_prose, check_trail, lead
from bot.core.games.reading.strict.two_tables import Table, read_tables, third_table

_CALL = re.compile(r"\b(?:np\.|numpy\.)?(?:array|[mM]atrix)\((\[[^a-df-z]*\])\)")


def read(text: str) -> list[Reading]:
    text = re.sub(r"(?m)^>>+ ?", "", _CALL.sub(r"\1", text))
    spans = _matrices(text)
    if not spans:
        return []
    check_nesting(text[spans[0][0] : spans[-1][1]])
    if len(spans) > 2:
        raise third_table(line_at(text, spans[2][0]))
    *befores, after = between(text, spans)
    check_trail(after, line_at(text, spans[-1][1]))
    for each in lines_of("\n".join([*(lead(part, 1).prose for part in befores), after])):
        check_prose(each)
    tables: list[Table] = []
    for (start, end), before in zip(spans, befores, strict=True):
        line, first = line_at(text, start), line_at(text, start - len(before))
        found = lead(before, line)
        if tables:
            check_trail(found.prose, first)
        lines = lines_of(found.prose, first) + _rows(text[start + 1 : end - 1], line)
        if end == spans[-1][1]:
            # Past the closing bracket, no line can be a row.
            caption = lines_of(after.lstrip(";"), line_at(text, end))
            lines += [Line(each.number, f"# {each.text.lstrip('# ')}") for each in caption]
        tables.append(found.table(line, read_lines(lines, matrix=True)))
    return read_tables(tables)


def _matrices(text: str) -> list[tuple[int, int]]:
    """The spans of the brackets that hold whole tables, as against single rows or cells."""
    spans = [(start, end) for start, end in groups(text) if not is_cell(text[start:end])]
    whole = [(start, end) for start, end in spans if _is_whole(text[start:end])]
    if len(spans) != 1 or whole:
        return whole if whole == spans else []
    before, after = between(text, spans)
    return [] if LONE_NUMBER.search(before.rpartition("\n")[2] + after) else spans


def _is_whole(group: str) -> bool:
    first_row, *others = split_outside(group[1:-1], ";")
    several = others and group[0] == "[" and len(LONE_NUMBER.findall(first_row)) > 1
    return bool(several or "\n" in group or re.match(r"\[\s*\[|\{\s*\{", group))


def _rows(inside: str, line: int) -> list[Line]:
    rows = bracketed_rows(inside)
    if not rows:
        return lines_of(as_list(inside), line)
    starts = [line + inside.count("\n", 0, start) for start, _ in groups(inside)[:1000]]
    found = lines_of("\n".join(rows))
    return [Line(starts[each.number - 1], each.text) for each in found]
