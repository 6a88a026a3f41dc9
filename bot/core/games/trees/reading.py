"""Text to a tree."""

import re

from bot.core.errors import N_, UserError
from bot.core.games.reading.gambit_tokens import TREE_START
from bot.core.games.trees import efg, outline
from bot.core.games.trees.tree import Tree
from bot.core.invisible import without_invisible

MAX_CHARACTERS = 200_000


def parse_tree(text: str) -> Tree:
    """Read a two-player tree with perfect recall, from a Gambit .efg file or an outline.

    One that is faulty or past the limits raises a `ValueError` that names the line and the cause.

    >>> parse_tree("Ann: Out (0, 2), In; In > Bob: Fight (-1, -1), Share (1, 1)").players
    ('Ann', 'Bob')
    """
    if len(text) > MAX_CHARACTERS:
        raise UserError(
            N_("That is too long: a tree has at most {most:,} characters."), most=MAX_CHARACTERS
        )
    text = unfenced(text)
    return efg.read(text) if TREE_START.match(text) else outline.read(text)


def unfenced(text: str) -> str:
    """`text` without the code block that it was pasted in. Every line keeps its number."""
    text = without_invisible(re.sub(r"\r\n?", "\n", text))
    return re.sub(r"\A(\s*+)`++(?:[a-z]++(?=\n))?|(?<!`)`++\s*+\Z", r"\1", text)
