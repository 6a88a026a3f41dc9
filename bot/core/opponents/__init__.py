"""Opponents that learn a player.

>>> opponent = create("frequency")
>>> opponent.observe(own=2, player=0)
>>> opponent.mix()
(0.0, 1.0, 0.0)

`create_for` gives one for any table:

>>> from bot.core.games import parse
>>> create_for(parse("3 -1 / 0 1"), "nash", side="row").mix()
(0.2, 0.8)
"""

from bot.core.opponents.catalog import create, create_for
from bot.core.opponents.league import round_robin

__all__ = ["create", "create_for", "round_robin"]
