"""The few tables that best fit a text, none of which is sure."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.core.errors import UserError
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.reading.cleaning import line_at
from bot.core.games.reading.draft import Draft, Row
from bot.core.games.reading.loose import names
from bot.core.games.reading.loose.layouts import Layout, layouts
from bot.core.games.reading.loose.payoffs import Payoffs, choices, without_markup
from bot.core.games.reading.result import Kind, Reading, too_many_players

_MOST = 4
_LONGEST = 40_000
_NEAR_BEST = 2
# Leaving these out would change what the numbers mean.
_ARITHMETIC = re.compile(
    r"\d(?:[*^+×·]|\*\*| [*^+×] )[-\d(\[]|\d[²³¼-¾]|\d\.\.\d|[\]}]\)? ?[*^/] ?\w|\d\]'"
    r"|\\sqrt|\\frac\S{2,9}\\begin|\d\\frac|[-−](?:np\.|\[|\\begin)|(?i:\b(?:nan|inf|n/a)\b)|#[A-Z/0]+!"
    # An accountant's negatives: (5) and 5-.
    r"|[,;|\t] ?(?:\([\d.]++\)|[\d.]++-)(?= ?[,;|\t\n]|\Z)"
)
_MATRIX = re.compile(r"(?m)^\w++ ?= ?\[[^;\[\n]*+[;\[]")
_TRIPLE = re.compile(r"(?<![\d.,])(?<!, )[-−]?[\d.]++(?:, ?[-−]?(?!0\d)[\d.]++){2}(?!, ?[-−\d])")
_THREE_OPTIONS = re.compile(
    r"(?m)^[^\w\n]*+(?:[^\W\d]\w*+[^\w\n]++){3}(?:\d++[^\w\n]++){2}\d++[^\w\n]*+$"
)


def propose(source: str) -> list[Reading]:
    if len(source) > _LONGEST:
        return []
    _check_players(source)
    scales = set(re.findall(r"\d(?: (?=[mb]ill))?([kmb])(?:n|illion)?\b", source.lower()))
    if _ARITHMETIC.search(source) or len(scales) > 1 or len(_MATRIX.findall(source)) > 2:
        return []
    # R takes a matrix's shape after its numbers, with or without the arguments' names.
    if "c(" in source:
        source = re.sub(r"(?<=\)), ?(\d\d?)(?:, ?\d\d?)?(?=[,)])", r", nrow=\1", source)
    scored = [
        (score - (payoffs.kind not in (Kind.PLAIN, Kind.THOUSANDS)), draft)
        for payoffs in choices(without_markup(source))
        for layout in layouts(payoffs, source)
        for draft, score in _drafts(payoffs, layout)
    ]
    scored.sort(key=lambda each: -each[0])
    found: dict[MatrixGame, tuple[int, Reading]] = {}
    for score, draft in scored[:20]:
        with suppress(UserError):
            reading = replace(draft.reading(), sure=False)
            found.setdefault(reading.game, (score, reading))
    best = max((score for score, _ in found.values()), default=0)
    near = [reading for score, reading in found.values() if score >= best - _NEAR_BEST]
    # Other payoffs are worth more of the few places than other names are.
    payoffs = [(each.game.row_payoffs, each.game.column_payoffs) for each in near]
    places = sorted(range(len(near)), key=lambda at: payoffs[at] in payoffs[:at])
    return [near[at] for at in sorted(places[:_MOST])]


def _check_players(text: str) -> None:
    for number, line in enumerate(text.split("\n"), start=1):
        if len(_TRIPLE.findall(line)) > 1 and not re.search(r"[;\[=]|c\(", line):
            raise too_many_players(number)
    listed = list(_THREE_OPTIONS.finditer(text))
    if len(listed) > 7:
        raise too_many_players(line_at(text, listed[0].end()))


def _drafts(payoffs: Payoffs, layout: Layout) -> Iterator[tuple[Draft, int]]:
    gaps = payoffs.gaps

    def written(cell: tuple[int, ...]) -> str:
        numbers = [re.sub(r"(?<![\d.])0+(?=\d)", "", payoffs.numbers[at][0]) for at in cell]
        return "({}, {})".format(*numbers) if numbers[1:] else numbers[0]

    # The first row's lead is the whole text above, as if a row had ended before it.
    leads = ["\n" * (not row[0][0]) + gaps[row[0][0]] for row in layout.cells]
    given = [names.row_name(lead) for lead in leads]
    named = all(given) and layout.kind is not Kind.BY_COLUMNS
    rows = [
        Row(0, name * named, tuple(map(written, row)))
        for name, row in zip(given, layout.cells, strict=True)
    ]
    within = [line for gap in gaps[1:-1] for line in gap.split("\n")[1:-1] if " " in line.strip()]
    below = [line.strip() for line in (*within, *gaps[-1].split("\n")[1:]) if names.phrases(line)]
    kind = layout.kind if payoffs.kind is Kind.PLAIN else payoffs.kind
    draft = Draft(rows, notes=(*below,), kind=kind)
    cell_leads = [gaps[cell[0]] for row in layout.cells for cell in row]
    if outcomes := names.as_outcomes(draft, cell_leads):
        yield replace(outcomes, notes=draft.notes), 9
        return
    *above, first = gaps[0].split("\n")
    if named and above and len(beside := names.phrases(first)) == 2 and beside[1] == given[0]:
        draft = replace(draft, sides=(beside[0], ""))
    elif named and not names.phrases(first):
        above = above[:-1]
    elif named and "\n" not in gaps[layout.cells[1][0][0]]:
        # On one line, the heading runs into the first row's name.
        words, width = given[0].split(), len(rows[0].cells)
        name = " ".join(words[width:]) if len(words) == width + len(given[1].split()) else given[0]
        draft = replace(draft, rows=[replace(rows[0], name=name), *rows[1:]])
        above.append(first.rpartition(name)[0])
    listed = len({name.strip(" 0123456789") for name in given}) == 1 and (
        not given[0].isdecimal() or re.search(r"\d[.)] $", leads[0])
    )
    for each, score in names.with_names(draft, above[-50:]):
        # Numbers are names only where that fits a heading, or as in "Bid 1" and "Bid 2".
        borne_out = (named and (score > 2 or listed)) or (score == 2 and "|" in gaps[1])
        if payoffs.kind is not Kind.NUMBERS_AS_NAMES or borne_out:
            yield each, layout.score + score
