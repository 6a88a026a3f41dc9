"""Payoffs given by a formula for each side, or by named constants, as a table of plain numbers."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

from bot.core.errors import N_, UserError
from bot.core.games.arithmetic import NAME, Formula, names_in, no_value, plain_signs
from bot.core.games.constants import split_outside_brackets, with_constants
from bot.core.games.matrix_game import check_shape

_LONGEST_TEXT = 1000
_WHOLE = r"-?\d{1,9}"
_NAMES = rf"(?P<names>{NAME}(?: ?(?:,|and|und|et|y|e) ?{NAME})?)"
_STEP = r"(?: (?:step|by|in steps of) (?P<step>[1-9]\d{0,8}))?"
_RANGES = (
    re.compile(
        rf"(?:{_NAMES} ?(?:[=:∈]|in|from|von|de)? ?)??(?:from )?\{{? ?(?P<low>{_WHOLE})"
        rf"(?P<next>(?:, ?{_WHOLE})*)(?:,? ?\.\.\.?,? ?| (?:to|bis|a|à|até) )"
        rf"(?P<high>{_WHOLE}) ?\}}?{_STEP}"
    ),
    re.compile(rf"(?P<low>{_WHOLE}) ?<= ?{_NAMES} ?<= ?(?P<high>{_WHOLE}){_STEP}"),
    re.compile(rf"{_NAMES} ?(?:[=:∈]|in) ?\{{? ?(?P<low>{_WHOLE})(?P<next>(?:, ?{_WHOLE})+) ?\}}?"),
)
_LABEL = rf"({NAME}(?: [12])?) ?(?:\([\w, ]*\))? ?[=:](?!=)"
_PAYOFF = re.compile(r"(?:u|π|pi|profit|payoff)[12]", re.IGNORECASE)
_BREAK = re.compile(rf"[\n;]|\b(?:for|with|where)\b| / (?={_LABEL}|[\w, ]+\.\.)")
# Discord puts a space between the lines that are pasted into a command's option.
_NEXT_STATEMENT = rf"(?<=[\w)}}]) (?={NAME}(?:, ?{NAME})? ?=)"
_ARITHMETIC = re.compile(r"[^\W\d]\d* ?[-+*/^<>]|[-+*/^] ?[^\W\d]|\b(?:min|max|abs)\(")


def expanded(text: str) -> str:
    """`text` with its formulas or constants worked out, or as it is if it has none."""
    ranges, formulas = _statements(text) if len(text) <= 2 * _LONGEST_TEXT else ([], [])
    if not _is_formula_game(bool(ranges), formulas):
        return with_constants(text)
    if len(text) > _LONGEST_TEXT:
        message = N_("{formula} is too long: the limit is {most} characters.")
        raise UserError(message, formula=f"“{text[:20]}…”", most=_LONGEST_TEXT)
    titles = re.findall(r"(?m)^# .*", text)
    label, first = formulas[0]
    if not label and re.fullmatch(r"[^\W\d]{4}[\w ]*", first) and formulas[2:]:
        titles, formulas = [f"# {first}"], formulas[1:]
    return "\n".join([*titles, *_table(ranges, formulas, text)])


def _is_formula_game(has_range: bool, formulas: list[tuple[str, str]]) -> bool:
    """Whether this is meant as one, even if it is faulty, and not as a table or as code."""
    variable = [(label, body) for label, body in formulas if not label or names_in(body)]
    sums = [body for _label, body in variable if _ARITHMETIC.search(body) and "|" not in body]
    if has_range:
        labelled = any(_PAYOFF.fullmatch(label) for label, _body in variable)
        return labelled or 2 * len(sums) >= len(variable) > 0
    return len(sums) >= 2 and any(
        _PAYOFF.fullmatch(label) or re.search(r"\b([pq])1\b.*\b\1[2]\b", body)
        for label, body in variable
        if body in sums
    )


def _statements(text: str) -> tuple[list[re.Match[str]], list[tuple[str, str]]]:
    """The ranges, and the formulas with their labels, which may be empty."""
    text = re.sub(r"(?m)^# .*|`|\$", "", plain_signs(text))
    text = re.sub(r"\|([^\s|][^|\n]*)(?<! )\|", r"abs(\1)", re.sub(r"[^\S\n]+", " ", text))
    text = text.replace("[", "(").replace("]", ")")
    ranges, formulas = [], []
    for line in _BREAK.sub("\n", text).split("\n"):
        parts = split_outside_brackets(
            line, r",(?!\d)" if "if " in line else rf",(?!\d)| and |{_NEXT_STATEMENT}"
        )
        waiting = ""  # The start of a range, such as the q1 of "q1, q2 = 0..12".
        for part in [line] if _range(line) else filter(str.strip, parts):
            if found := _range(f"{waiting}, {part.strip()}" if waiting else part):
                ranges.append(found)
                waiting = ""
            elif part.strip().isidentifier() and not waiting and part is not parts[-1]:
                waiting = part.strip()
            elif labelled := re.fullmatch(rf" ?{_LABEL}(.*)", part):
                formulas.append((labelled[1].replace(" ", ""), labelled[2].strip()))
            else:
                formulas.append(("", part.strip()))
        formulas += [("", waiting)] * bool(waiting)
    return ranges, formulas


def _range(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text.strip(" .")) for form in _RANGES)), None)


def _table(ranges: list[re.Match[str]], statements: list[tuple[str, str]], text: str) -> list[str]:
    texts = {label or f"#{at}": body for at, (label, body) in enumerate(statements)}
    choices = _choices(ranges, texts)
    if len(texts) < len(statements) or texts.keys() & choices.keys():
        labels = [*choices, *(label for label, _body in statements if label)]
        twice = next(label for label in labels if labels.count(label) > 1)
        raise UserError(N_("{name} is given two values."), name=twice[:24])
    formulas = {label: Formula(body, [*texts, *choices]) for label, body in texts.items()}
    used = {name for formula in formulas.values() for name in formula.names}
    payoffs = [label for label in texts if _PAYOFF.fullmatch(label)] or [
        label for label, each in formulas.items() if label not in used and each.names
    ]
    if len(payoffs) != 2:
        raise _incomplete()
    if spare := [body for label, body in texts.items() if label[0] == "#" and label not in payoffs]:
        message = N_(
            "{formula} is not part of either side's formula. Write each formula on one line, and "
            "put any condition inside it: x if x < y else 0."
        )
        raise UserError(message, formula=f"“{spare[0][:40]}”")
    if _numbered(payoffs):
        payoffs.sort(key=lambda label: label[-1])
    sides = _variables(payoffs, list(choices), text)
    crossed = [formulas[label].names[:1] for label in payoffs] == [sides[1:], sides[:1]]
    if crossed and not _numbered(payoffs):
        # Each starts with the other side's variable, so they may be typed in either order.
        raise _incomplete()
    try:
        order = list(TopologicalSorter({k: v.names for k, v in formulas.items()}).static_order())
    except CycleError as error:
        raise no_value(error.args[1][0]) from None

    def cell(*chosen: int) -> str:
        values = dict(zip(sides, map(Fraction, chosen), strict=True))
        for label in filter(formulas.__contains__, order):
            values[label] = formulas[label].at(values)
        return f"({values[payoffs[0]]}, {values[payoffs[1]]})"

    rows, columns = (choices[side] for side in sides)
    check_shape(len(rows), len(columns))
    lines = [[" \\ ".join(sides), *map(str, columns)]]
    lines += [[str(row), *(cell(row, column) for column in columns)] for row in rows]
    return [" | ".join(line) for line in lines]


def _variables(payoffs: list[str], names: list[str], text: str) -> list[str]:
    """The variable that each payoff's side chooses. Without a sign, the ranges give the order."""
    ends = [label[-1].casefold() for label in payoffs]
    if ends[0] != ends[1] and ends == [name[-1].casefold() for name in reversed(names)]:
        return names[::-1]  # As with uA and qA, or u1 and q1.
    if not _numbered(payoffs) or _numbered(names):
        return names
    arguments = re.search(rf"{payoffs[0]} ?\(({NAME}), ?({NAME})\) ?[=:]", plain_signs(text))
    if arguments and set(arguments.groups()) == set(names):
        return list(arguments.groups())
    return sorted(names) if set(names) == {"x", "y"} else names


def _choices(ranges: list[re.Match[str]], texts: Mapping[str, str]) -> dict[str, Sequence[int]]:
    """Each side's variable, with the numbers that it can be."""
    used = {name for body in texts.values() for name in names_in(body, texts)} - texts.keys()
    choices = []
    for found in ranges:
        names = re.split(r" ?, ?| \w+ ", found["names"] or "")
        if len(names) == 1 and names[0] not in used:
            # "0..12" and "q = 0..12" stand for both q1 and q2, or for x and y.
            both = sorted(name for name in used if re.fullmatch(r"\D+[12]|[xy]", name))
            both = [name for name in both if name.startswith(names[0])]
            names = both if len(both) == 2 and len(ranges) == 1 else names
        choices += [(name, _numbers(found.groupdict(""))) for name in names]
    if len(dict(choices)) != 2 or len(choices) != 2 or not all(a and b for a, b in choices):
        raise _incomplete()
    return dict(choices)


def _numbers(parts: Mapping[str, str]) -> Sequence[int]:
    """The numbers of a list or a range, or none if its start does not fit its steps."""
    listed = [int(each) for each in (parts["low"] + parts.get("next", "")).split(",")]
    if "high" not in parts:
        return sorted(set(listed))
    step = int(parts["step"] or (listed[1] - listed[0] if listed[1:] else 1))
    numbers = range(listed[0], int(parts["high"]) + 1, max(step, 1))
    return numbers if list(numbers[: len(listed)]) == listed else ()


def _numbered(names: list[str]) -> bool:
    return sorted(name[-1] for name in names) == ["1", "2"]


def _incomplete() -> UserError:
    return UserError(
        N_("Give a formula for each side, and the whole numbers that each chooses from: {example}"),
        example="u1 = q1*(12-q1-q2); u2 = q2*(12-q1-q2); q1, q2 = 0..12",
    )
