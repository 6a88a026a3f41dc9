"""A tree that someone entered or chose, with its canonical text. Use the worker to parse one."""

import re
from dataclasses import dataclass

from bot.core.errors import N_, UserError
from bot.core.games.reading.gambit_tokens import TREE_START
from bot.core.games.trees import outline
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.reading import parse_tree, unfenced
from bot.core.games.trees.tree import Tree

# A later turn of an outline, such as "In > Bob: Fight". A table has a number after its colon.
_LATER_TURN = re.compile(r"[>→][^:>→\n]{1,200}: *+[^\W\d]")


@dataclass(frozen=True)
class ParsedTree:
    tree: Tree
    text: str
    """Its outline."""
    preset: str = ""
    """The key of the preset that it is, if any."""


def parsed_tree(text: str) -> ParsedTree:
    tree = parse_tree(text)
    key = next((key for key, preset in TREE_PRESETS.items() if preset == tree), "")
    return ParsedTree(tree, outline.write(tree).rstrip(), key)


def preset_tree(key: str) -> ParsedTree:
    if key not in TREE_PRESETS:
        raise UserError(N_("I can't find that tree any more. Run the command again."))
    return ParsedTree(TREE_PRESETS[key], outline.write(TREE_PRESETS[key]).rstrip(), key)


def tree_if_any(text: str) -> ParsedTree | None:
    """For text that may be a table. A fault is raised only if it was plainly meant as a tree."""
    try:
        found = parsed_tree(text)
    except UserError:
        if TREE_START.match(unfenced(text)) or _LATER_TURN.search(text):
            raise
        return None
    return found if found.tree.nodes[0].moves or TREE_START.match(unfenced(text)) else None
