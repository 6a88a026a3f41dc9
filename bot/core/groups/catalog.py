"""Every group game, and the reader of their stored form."""

from dataclasses import fields, replace
from fractions import Fraction
from functools import lru_cache

from bot.core.groups.bertrand import Bertrand
from bot.core.groups.common_value import CommonValue
from bot.core.groups.cournot import Cournot
from bot.core.groups.first_price import FirstPrice
from bot.core.groups.game import GroupGame
from bot.core.groups.guess import Guess
from bot.core.groups.minimum_effort import MinimumEffort
from bot.core.groups.public_goods import PublicGoods
from bot.core.groups.second_price import SecondPrice
from bot.core.groups.trust import Trust
from bot.core.groups.ultimatum import Ultimatum
from bot.core.groups.volunteer import Volunteer

GROUP_GAMES: dict[str, GroupGame] = {
    game.key: game
    for game in (
        *(Guess(), PublicGoods(), MinimumEffort(), Volunteer(), Cournot(), Bertrand()),
        *(FirstPrice(), SecondPrice(), CommonValue(), Ultimatum(), Trust()),
    )
}
"""Each with its default numbers."""


@lru_cache(maxsize=256)
def loads(stored: str) -> GroupGame:
    """Read what `GroupGame.dumps` wrote."""
    key, *numbers = stored.split()
    game = GROUP_GAMES[key]
    given = zip((each.name for each in fields(game)), map(Fraction, numbers), strict=False)
    return replace(game, **{name: type(getattr(game, name))(value) for name, value in given})
