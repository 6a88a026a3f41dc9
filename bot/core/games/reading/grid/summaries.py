"""Totals and minimums in the margins of a table, which are not options."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import mean

from bot.core.games.reading.draft import Draft
from bot.core.games.reading.grid import words
from bot.core.games.reading.numbers import Payoffs
from bot.core.games.reading.result import Kind

# (Rows, columns) that may be summaries, the most first.
_MARGINS = ((1, 2), (1, 1), (0, 2), (0, 1), (1, 0))


def without_summaries(draft: Draft, by_name_only: bool) -> Draft | None:
    """`draft` less its last row or columns, if their numbers sum up the others."""
    payoffs = draft.payoffs()
    full = len(payoffs[0])
    if (
        any(len(row) != full for row in payoffs[:-1])
        or len({len(c) for r in payoffs for c in r}) > 1
    ):
        return None
    names = list(draft.columns or [""] * full)
    for rows, columns in _MARGINS:
        height, width = len(payoffs) - rows, full - columns
        if min(height, width) < 2 or len(payoffs[-1]) not in (full, width if rows else full):
            continue
        core = [row[:width] for row in payoffs[:height]]
        margins = [
            (names[at], core, [row[at] for row in payoffs[:height]], min)
            for at in range(width, full)
        ]
        if rows:
            turned = [list(column) for column in zip(*core, strict=True)]
            margins.append((draft.rows[-1].name, turned, payoffs[-1][:width], max))
        if all(
            _sums_up(lines, margin)
            if words.SUMMARY.search(name)
            else not by_name_only and _is_no_accident(lines, margin, worst is min, bool(name))
            for name, lines, margin, worst in margins
        ):
            kept = [replace(row, cells=row.cells[:width]) for row in draft.rows[:height]]
            return replace(
                draft, rows=kept, columns=draft.columns[:width], kind=Kind.WITHOUT_SUMMARY
            )
    return None


def _sums_up(lines: Sequence[Sequence[Payoffs]], margin: Sequence[Payoffs]) -> bool:
    """Whether `margin` holds each line's total, least, most or mean, which may be rounded."""
    cases = [
        ([cell[side] for cell in line], summary[side])
        for line, summary in zip(lines, margin, strict=True)
        for side in range(len(summary))
    ]
    return (
        all(sum(line) == summary for line, summary in cases)
        or all(min(line) == summary for line, summary in cases)
        or all(max(line) == summary for line, summary in cases)
        or all(abs(mean(line) - summary) <= Fraction(1, 20) for line, summary in cases)
    )


def _is_no_accident(
    lines: Sequence[Sequence[Payoffs]], margin: Sequence[Payoffs], least: bool, named: bool
) -> bool:
    """Whether the numbers show a summary, though its name does not. Zeros and ties show little."""
    if len(margin[0]) > 1:
        return False
    numbers, summary = [[cell[0] for cell in line] for line in lines], [cell[0] for cell in margin]
    if summary == [sum(line) for line in numbers]:
        return any(summary) and all(sum(map(bool, line)) > 1 for line in numbers)
    copied = any(list(each) == summary for each in zip(*numbers, strict=True))
    extremes = [min(line) if least else max(line) for line in numbers]
    telling = len(set(summary)) > (1 if named and least else 2)
    return summary == extremes and telling and not copied
