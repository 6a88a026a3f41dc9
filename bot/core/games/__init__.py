"""Two-player games given as tables or trees, solved exactly.

>>> [(row, column)] = equilibria(parse("3 -1 / 0 1"))
>>> print(*row, "against", *column)
1/5 4/5 against 2/5 3/5
"""

from bot.core.games.correlated import best_correlated
from bot.core.games.elimination import undominated
from bot.core.games.reading.table import parse
from bot.core.games.solution import equilibria
from bot.core.games.trees.reading import parse_tree
from bot.core.games.trees.solution import solve_tree

__all__ = ["best_correlated", "equilibria", "parse", "parse_tree", "solve_tree", "undominated"]
