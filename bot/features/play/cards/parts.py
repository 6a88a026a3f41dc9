"""The buttons and lines that the cards of every game share."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Menu, Picture, button, menu
from bot.chat.links import PLAY
from bot.core.engine import MatchGame
from bot.core.errors import UserError
from bot.core.opponents.catalog import MYSTERY, PARTNERS
from bot.i18n import N_, _
from bot.screens.pictures.board import Seat
from bot.screens.rounds import match_board, opponent_title
from bot.services.matches import Match
from bot.services.secrecy import is_secret

REMATCH = Action[int]("rematch")
NEXT_OPPONENT = Action[int]("next-opponent")
CHANGE_OPPONENT = Action[int]("change-opponent")


_Game = TypeVar("_Game", bound=MatchGame)


def require_game(match: Match, game_type: type[_Game]) -> _Game:
    """The match's game, for a card or button that is made for exactly this type of game."""
    if type(match.game) is not game_type:
        raise UserError(N_("That button does not work for this kind of game."))
    return match.game


def players_line(match: Match, player: str) -> str:
    """`player` is their name, as Markdown."""
    return _(
        "**{player}** vs **{opponent}**", player=player, opponent=opponent_title(match.opponent)
    )


def board(match: Match, *, own: bool = True) -> Picture | str:
    name = match.opponent if is_secret(match) else match.settings.get("partner", match.opponent)
    # Partners are deterministic, so their odds would only repeat their moves.
    odds = match.opponent not in (MYSTERY, *PARTNERS)
    return match_board(match, Seat(opponent_title(name), name), odds=odds, own=own)


def rematch_button(match: Match, style: Literal["primary", "secondary"] = "primary") -> Button:
    return button(_("Rematch"), REMATCH(match.id), style)


def opponents_menu(match: Match, opponents: Iterable[tuple[str, str]]) -> Menu:
    """`opponents` are names and untranslated descriptions. One just played is left out."""
    options = [
        (name, opponent_title(name), _(description))
        for name, description in opponents
        if match.is_open or name != match.opponent
    ]
    if match.is_open:
        return menu(_("Change opponent"), CHANGE_OPPONENT(match.id), options)
    return menu(_("Another opponent"), NEXT_OPPONENT(match.id), options)


def news_card(news: str, opponent: str = "") -> Card:
    return Card(news, [button(_("Play"), PLAY(opponent), "primary")])
