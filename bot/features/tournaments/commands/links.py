"""Actions that several tournament cards offer."""

from bot.chat.actions import Action

PLAY = Action[()]("tournament-play")
"""Start or resume the next stage of whichever tournament is open in this channel."""

STANDINGS = Action[int]("standings")
"""Privately show the standings of the tournament with this id."""

SEASON = Action[()]("season")
"""Privately show this season's leaderboard."""

POST = Action[int, str]("tournament-post")
"""A post's first button. Its tournament and kind let the sender find that post in the channel."""
