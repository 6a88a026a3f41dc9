"""Cells of three payoffs, as in "1,2,3 4,5,6", which are known only so as to be refused."""

import re
from collections.abc import Sequence

from bot.core.games.reading.grid.lines import Line
from bot.core.games.reading.result import Reading, too_many_players

_TRIPLE = re.compile(r"(?<![\d.,])(?<!, )[-−]?[\d.]++(?:, ?[-−]?(?!0\d)[\d.]++){2}(?!, ?[-−\d])")


def read(lines: Sequence[Line]) -> list[Reading]:
    for line in lines:
        if len(_TRIPLE.findall(line.text)) > 1 and ";" not in line.text:
            raise too_many_players(line.number)
    return []
