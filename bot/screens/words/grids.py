"""Rows of text as aligned columns in a code block."""

from collections.abc import Sequence


def text_grid(rows: Sequence[Sequence[str]]) -> str:
    """The first column is aligned left, the rest right. A phone fits about 30 characters a line."""
    if not rows:
        return ""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    aligned = ([row[0].ljust(first), *map(str.rjust, row[1:], others)] for row in rows)
    return "\n".join(["```", *("  ".join(cells).rstrip() for cells in aligned), "```"])
