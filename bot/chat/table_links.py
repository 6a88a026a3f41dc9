"""Buttons that lead into a game on a table, from features that do not import each other."""

from bot.chat.actions import Action

PLAY_TABLE = Action[()]("play-table")
"""Start or resume a game of the table that is kept on the clicked card."""

TABLE_REVIEW = Action[int]("table-review")
"""Privately reopen the finished game on a table with this id."""

DUEL_TABLE = Action[int, int]("duel-table")
"""Challenge the person with this id, taking this side. The table is `extras["game"]`."""
