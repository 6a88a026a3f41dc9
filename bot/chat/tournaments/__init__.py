"""`/tournament`, `/tournament-admin`, `/leaderboard`, and the posts that tournaments make."""

from bot.chat import Commands
from bot.chat.groups import server_group
from bot.chat.timers import Timer
from bot.chat.tournaments import admin, export, leaderboard, play, posts, standings
from bot.services.tournaments import weeks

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

COMMANDS: Commands = (_tournament, leaderboard.leaderboard_command, _admin)
TIMERS = (Timer(weeks.upcoming, weeks.advance),)
POSTERS = (posts.POSTER,)
