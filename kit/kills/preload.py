"""Imported by the fork server alone, to do once what every start would otherwise repeat."""

import gc
from importlib import import_module
from itertools import product

from sqlalchemy.orm import configure_mappers

from bot.core.games.presets import PRESETS
from bot.features.tournaments.pictures import Step, podium
from bot.i18n import catalogues
from bot.screens.pictures.faces import FACES
from bot.screens.pictures.scoreboard import Seat, scoreboard
from bot.screens.pictures.table_board import prepared, table_board
from kit.kills.storm import TABLES

for name in ("aiosqlite", "asyncpg", "bot.cli.erasing", "bot.cli.upkeep", "bot.db.postgres"):
    import_module(name)
configure_mappers()
catalogues.load_all()

# Pictures are put together from cached pieces, which are slow to draw the first time.
podium("", [Step(1, 1, 1)])
moves, throws = zip(*product(range(3), repeat=2), strict=True)
for face, outcome in product(FACES, (-1, 0, 1)):
    seats = (Seat("You", "you"), Seat("", face))
    for mixes in (None, [(0.2, 0.3, 0.5)] * len(moves)):
        scoreboard(seats, moves, throws, above="", below="", outcome=outcome, mixes=mixes)
moves, throws = zip(*product(range(2), repeat=2), strict=True)
for key, face, outcome in product(TABLES, ("mwu", "rival"), (-1, 0, 1)):
    table, seats = prepared(PRESETS[key], 0), (Seat("You", "you"), Seat("", face))
    payoffs = [table.payoffs(*pair, b"0") for pair in zip(moves, throws, strict=True)]
    for mixes in (None, [(0.5, 0.5)] * len(moves)):
        table_board(
            table, seats, moves, throws, payoffs, above="", below="", outcome=outcome, mixes=mixes
        )
gc.freeze()
