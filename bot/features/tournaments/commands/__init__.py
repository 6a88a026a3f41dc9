"""`/tournament`, `/tournament-admin`, `/leaderboard`, and the posts that tournaments make."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature, server_group
from bot.chat.timers import Timer
from bot.features.tournaments.commands import admin, export, leaderboard, play, posts, standings
from bot.features.tournaments.service import privacy, weeks
from bot.features.tournaments.tables import entries, tournament_channels, tournaments
from bot.services.stores import Store

_tournament = server_group(
    "tournament",
    "Five opponents, each with a habit to find",
    (play.play_command, standings.standings_command, standings.history_command),
)
_admin = server_group(
    "tournament-admin",
    "Run tournaments in this channel",
    (*admin.SUBCOMMANDS, export.export_command),
    for_admins=True,
)


FEATURE = Feature(
    commands=(_tournament, leaderboard.leaderboard_command, _admin),
    buttons=Buttons(
        admin.BUTTONS, export.BUTTONS, leaderboard.BUTTONS, play.BUTTONS, standings.BUTTONS
    ),
    timer=lambda _bot: Timer(weeks.upcoming, weeks.advance),
    poster=posts.POSTER,
    store=Store((tournament_channels, tournaments, entries), privacy.export, privacy.erase),
)
