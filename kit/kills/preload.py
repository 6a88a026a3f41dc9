"""Warms up the fork server, so that each bot process forked from it starts quickly."""

import gc
from datetime import timedelta
from importlib import import_module
from itertools import product

from sqlalchemy.orm import configure_mappers

from bot.core.engine import play_moves
from bot.core.games.presets import PRESETS
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.features.daily.cards.server import post_card
from bot.features.daily.service.posts import Yesterday
from bot.features.homework.rules import questions
from bot.features.tournaments.pictures import Step, podium
from bot.i18n import catalogues
from bot.screens.lookup import screen_for
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.faces import FACES
from bot.screens.pictures.table_board import prepared
from kit.kills.evidence import MIDNIGHT
from kit.kills.servers import LESSON
from kit.kills.storm import TABLES

for name in ("aiosqlite", "asyncpg", "bot.cli.erasing", "bot.cli.upkeep", "bot.db.postgres"):
    import_module(name)
configure_mappers()
catalogues.load_all()

# Pictures are put together from cached pieces, which are slow to draw the first time.
podium("", [Step(1, 1, 1, ())])
games = [(ROCK_PAPER_SCISSORS, FACES)]
games += [(prepared(PRESETS[key], 0), ("mwu", "rival")) for key in TABLES]
for game, faces in games:
    options = game.options((), 1)
    hands = [play_moves(game, moves) for moves in product(game.options((), 0), options)]
    odds = [(1 / len(options),) * len(options)] * len(hands)
    for face, outcome, mixes in product(faces, (-1, 0, 1), (None, odds)):
        seats = (Seat("You", "you"), Seat("", face))
        screen_for(game).draw(Board(seats, hands, "", "", outcome, mixes))
if figure := questions.question(LESSON, "", 0, 0).figure:
    figure.draw()
for days in (0, 1):
    post_card(MIDNIGHT.date() - timedelta(days), Yesterday((), 0, 0))
gc.freeze()
