"""What a game on a tree adds to casual play's cards: its rules, and its result."""

from bot.chat.actions import Action
from bot.chat.cards import Card, Row, button, lines, timestamp
from bot.chat.links import SOLVE_PRESET, VERIFY
from bot.core.engine import PLAYER
from bot.core.opponents.trees import TREE_OPPONENTS
from bot.core.tree_game import TreeGame
from bot.features.play.cards import table_result
from bot.features.play.cards.parts import board, opponents_menu, require_game
from bot.i18n import _
from bot.screens.lookup import tree_screen
from bot.screens.rounds import RESULT_COLOURS
from bot.services.matches import Match

SHOW_TREE = Action[int]("match-tree")
OPPONENTS = [(name, each.description) for name, each in TREE_OPPONENTS.items()]


def aim(match: Match) -> str:
    screen = tree_screen(require_game(match, TreeGame))
    rules = screen.rules and f"-# {screen.rules}"
    return lines(table_result.aim(match), rules)


def buttons(match: Match) -> Row:
    is_poker = require_game(match, TreeGame).is_poker
    tree = None if is_poker else button(_("Tree"), SHOW_TREE(match.id))
    return [tree, button(_("Verify"), VERIFY(match.id))]


def result_card(match: Match, player: str, *, own: bool = True, dated: bool = False) -> Card:
    """`own` is false where the reader is not the player. `dated` adds when it was played."""
    game = require_game(match, TreeGame)
    when = f"-# {timestamp(match.started_at)}" if dated else None
    return Card(
        lines(table_result.top(match, player), when),
        board(match, own=own),
        tree_screen(game).findings(match.hands, PLAYER),
        table_result.next_steps(match, own=own, may_swap=True),
        [button(_("Why?"), SOLVE_PRESET(game.preset)) if game.preset else None, *buttons(match)],
        opponents_menu(match, OPPONENTS) if own else None,
        colour=RESULT_COLOURS[match.outcome],
    )
