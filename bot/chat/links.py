"""Buttons and handoffs by which one feature starts another without importing it."""

from bot.chat.actions import Action, Handoff
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.trees.parsed_tree import ParsedTree

PLAY = Action[str]("play")
"""Start or resume a game against this opponent; "" means the player's usual one."""

REVIEW = Action[int]("review")
"""Privately reopen the finished game with this id."""

VERIFY = Action[int]("verify")
"""Privately show the commitments of the played rounds of the game with this id."""

LESSON = Action[str]("lesson")
"""Privately open the lesson on this topic; "" means the menu."""

LESSON_ON_GAME = Action[int, str]("lesson-on-game")
"""With the game of this id as the example, privately open the lesson on this topic."""

SOLVE_PRESET = Action[str]("solve")
"""Privately solve the table or the tree that has this preset key."""

SOLVE_TABLE = Handoff[ParsedTable]("solve-table")
"""Privately solve the table that is handed over."""

SOLVE_TREE = Handoff[ParsedTree]("solve-tree")
"""Privately solve the tree that is handed over."""

AUTOPLAY = Action[str, str]("autoplay")
"""Privately watch this player face this opponent, with a new seed."""

AUTOPLAY_POKER = Action[str, int, str]("autoplay-poker")
"""Privately watch two learners play this poker preset, for these rounds, at this rate or ""."""

PLAY_PRESET = Action[str]("play-preset")
"""Start or resume the game with this preset key, or a group game as its `dumps` wrote it."""

PLAY_HOMEWORK = Action[str, int, bool]("play-homework")
"""As `PLAY_PRESET`, but privately. Then an open game to leave, or 0, and whether as a loss."""

DAILY = Action[()]("daily")
"""Privately start, resume or look back at today's puzzle."""

LADDER = Action[()]("ladder")
"""Privately show the ladder."""

ARENA = Action[str]("arena")
"""Privately open the arena for the game with this preset key."""

PLAY_TABLE = Action[()]("play-table")
"""Start or resume a game of the table that is embedded in the clicked card."""

START_TABLE = Handoff[ParsedTable, int, str, int]("start-table")
"""Play the table that is handed over, on this side, against this opponent or the user with this id.

With "" and 0, the opponent is the usual one for that table.
"""

EMBEDDED_TREE = "tree"
"""In place of a preset's key for `PLAY_PRESET`: the tree that is embedded in the clicked card."""

START_TREE = Handoff[ParsedTree, int, str, int]("start-tree")
"""As `START_TABLE`, for a tree. Side 0 is its first player."""

TOURNAMENT = Action[()]("tournament-play")
"""Start or resume the next stage of whichever tournament is open in this channel."""

SEASON = Action[()]("season")
"""Privately show the server's tournament season."""

LEADERBOARD = Action[()]("leaderboard")
"""Privately show the server's daily points for this week."""

NAMING = Action[()]("naming")
"""Privately ask whether the server's daily post and boards may show this person's name."""

SETUP = Action[()]("setup")
"""Privately show the server's setup card."""

HOMEWORK = Action[int]("homework-start")
"""Privately show a student their checklist for the assignment with this id."""
