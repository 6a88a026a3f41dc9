"""Buttons that one feature answers and others offer, so that neither imports the other."""

from bot.chat.actions import Action

PLAY = Action[str]("play")
"""Start or resume a game against this opponent; "" means the player's usual one."""

REVIEW = Action[int]("review")
"""Privately reopen the finished game with this id."""

VERIFY = Action[int]("verify")
"""Privately show the commitments of the played rounds of the game with this id."""

LESSON = Action[str]("lesson")
"""Privately open the lesson on this topic; "" means the menu."""

ABOUT_GAME = Action[int, str]("about-game")
"""Do what this lesson's action id does, with the game of this id as the example."""

SOLVE_PRESET = Action[str]("solve")
"""Privately solve the preset with this key."""

SOLVE_TABLE = Action[()]("solve-table")
"""Privately solve the table that `game_tables.carried` gives."""

AUTOPLAY = Action[str, str]("autoplay")
"""Privately watch this player face this opponent, with a new seed."""

PLAY_PRESET = Action[str]("play-preset")
"""Start or resume a game of the preset with this key."""

DAILY = Action[()]("daily")
"""Privately start, resume or look back at today's puzzle."""

LADDER = Action[()]("ladder")
"""Privately show the ladder."""

PLAY_TABLE = Action[()]("play-table")
"""Start or resume a game of the table that is kept on the clicked card."""

DUEL_TABLE = Action[int, int]("duel-table")
"""Challenge the person with this id, taking this side. The table is `extras["game"]`."""
