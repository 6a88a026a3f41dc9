"""What a group game adds to casual play's cards: its rules, its moves and its result."""

from collections.abc import Callable, Sequence

from bot.chat.actions import Action
from bot.chat.cards import Card, Row, button, lines, timestamp
from bot.chat.links import LESSON, VERIFY
from bot.core.engine import PLAYER
from bot.core.groups.seated import SeatedGame
from bot.features.play.cards import table_result
from bot.features.play.cards.parts import board, require_game
from bot.i18n import _
from bot.screens.groups import results
from bot.screens.groups.moves import move_rows
from bot.screens.groups.seated import SeatedScreen
from bot.screens.rounds import move_buttons
from bot.services.matches import Match

CHOOSE = Action[int, int]("choose-number")
"""The game and the step."""


def screen_of(match: Match) -> SeatedScreen:
    return SeatedScreen(require_game(match, SeatedGame), match.turn)


def aim(match: Match) -> str:
    screen = screen_of(match)
    return lines(f"-# **{screen.title}**", f"-# {screen.words.rules()}", _company(screen))


def moves(match: Match, move_id: Callable[[int], str]) -> Sequence[Row]:
    screen = screen_of(match)
    if match.turn and match.turn.ended is not None:
        return [move_buttons(screen, PLAYER, move_id)]
    choose_id = CHOOSE(match.id, match.next_step)
    return move_rows(screen.game.rules, screen.game.side, move_id, choose_id)


def last_round(match: Match) -> str | None:
    return screen_of(match).last_round(match.hands[-1]) if match.hands else None


def result_card(match: Match, player: str, *, own: bool = True, dated: bool = False) -> Card:
    """It is slow. `own` is false where the reader is not the player, and `dated` adds the date."""
    screen = screen_of(match)
    when = f"-# {timestamp(match.started_at)}" if dated else None
    picture = results.own_picture(screen.series(match.hands)) if match.charts else None
    return Card(
        lines(table_result.top(match, player), _company(screen) if own else None, when),
        board(match, own=own),
        picture,
        *screen.account(match.hands, [player]),
        table_result.next_steps(match, own=own, may_swap=screen.game.rules.roles > 1),
        [button(_("Why?"), LESSON(screen.words.lesson)), button(_("Verify"), VERIFY(match.id))],
    )


def _company(screen: SeatedScreen) -> str:
    if roles := screen.words.role_names:
        return f"-# **{_(roles[screen.game.side])}**"
    if (others := screen.game.seats - 1) == 1:
        return ""
    return "-# " + _("The bot has {count} seats, and scores their average.", count=others)
