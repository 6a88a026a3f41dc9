"""A casual game's card, from its first round to its result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.chat.actions import Action
from bot.chat.cards import Card, Row, button, lines
from bot.chat.links import VERIFY
from bot.core.groups.seated import SeatedGame
from bot.core.table_game import RockPaperScissors, TableGame
from bot.core.tree_game import TreeGame
from bot.features.play.cards import group_result, rps_result, rps_review, table_result, tree_result
from bot.features.play.cards.details import DETAILS
from bot.features.play.cards.mind import MIND
from bot.features.play.cards.parts import board, opponents_menu, players_line
from bot.features.play.cards.speech import speech_line
from bot.features.play.notes import Notes
from bot.i18n import _
from bot.screens import rounds
from bot.services.matches import Match

MOVE = Action[int, int, int]("throw")
"""The game, the step and the move."""
GIVE_UP = Action[int, bool]("give-up")
"""The game, and whether the player has agreed to the cost. If there is one, they are asked."""
KEEP_PLAYING = Action[int]("keep-playing")


class GameCards(NamedTuple):
    """The parts of casual play's cards that differ by type of game.

    A new type of game adds an entry to `_GAME_CARDS`, and handlers for any buttons of its own.
    """

    aim: Callable[[Match, Notes], str | None]
    """The lines under the players' names."""
    remark: Callable[[Match], str | None]
    """What the opponent says about the last round."""
    buttons: Callable[[Match], Row]
    opponents: Callable[[Match], list[tuple[str, str]]]
    """The names and untranslated descriptions of those who can play this game."""
    result_card: Callable[[Match, str, Notes], Card]
    review_card: Callable[[Match, str, Notes, bool], Card]
    moves: Callable[[Match, Callable[[int], str]], Sequence[Row]] = lambda _match, _move_id: ()
    """Rows in place of the usual one button for each option, given each option's button id."""
    below: Callable[[Match], str | None] = lambda _match: None
    """Text whose height varies, which goes under the buttons."""


def _without_notes(
    aim: Callable[[Match], str],
    result: Callable[..., Card],
    opponents: Callable[[Match], list[tuple[str, str]]],
) -> GameCards:
    return GameCards(
        aim=lambda match, _notes: aim(match),
        remark=lambda _match: None,
        buttons=lambda match: [button(_("Verify"), VERIFY(match.id))],
        opponents=opponents,
        result_card=lambda match, player, _notes: result(match, player),
        review_card=lambda match, player, _notes, own: result(match, player, own=own, dated=True),
    )


_GAME_CARDS: dict[type, GameCards] = {
    RockPaperScissors: GameCards(
        aim=rps_result.aim,
        remark=speech_line,
        buttons=lambda match: [
            button(_("Its mind"), MIND(match.id, False)),
            button(_("Details"), DETAILS(match.id)),
        ],
        opponents=lambda _match: rps_result.opponents(),
        result_card=rps_result.result_card,
        review_card=rps_review.review_card,
    ),
    TableGame: _without_notes(
        table_result.aim,
        table_result.result_card,
        lambda match: table_result.opponents(table_result.table_of(match)),
    ),
    TreeGame: _without_notes(
        tree_result.aim, tree_result.result_card, lambda _match: tree_result.OPPONENTS
    )._replace(buttons=tree_result.buttons),
    SeatedGame: _without_notes(
        group_result.aim, group_result.result_card, lambda _match: []
    )._replace(moves=group_result.moves, below=group_result.last_round),
}


def match_card(match: Match, player: str, notes: Notes, *, giving_up: bool = False) -> Card:
    """`player` is their name, as Markdown. `giving_up` makes an open game ask if they are sure."""
    cards = _GAME_CARDS[type(match.game)]
    if not match.is_open:
        return cards.result_card(match, player, notes)
    heading, confirm = rounds.round_heading(match), None
    buttons = [*cards.buttons(match), button(_("Give up"), GIVE_UP(match.id, False))]
    if giving_up:
        heading = _("Give up?") if match.game.value is None else _("Give up, as a loss?")
        confirm = button(_("Yes, give up"), GIVE_UP(match.id, True), "danger")
        buttons = [button(_("Keep playing"), KEEP_PLAYING(match.id))]
    elif match.looked:
        # Translators: the player has looked into the opponent's mind.
        heading = _("{round} · peeked", round=heading)
    # A score to beat was set against one opponent.
    others = cards.opponents(match) if match.next_step == 1 and notes.to_beat is None else []
    move_id = rounds.move_ids(MOVE, match)
    return rounds.round_card(
        match,
        board(match),
        move_id,
        heading=heading,
        intro=lines(players_line(match, player), cards.aim(match, notes)),
        confirm=confirm,
        remark=cards.remark(match),
        buttons=buttons,
        below=opponents_menu(match, others) if others else cards.below(match),
        moves=cards.moves(match, move_id),
    )


def review_card(match: Match, player: str, notes: Notes, own: bool) -> Card:
    """An ended game, looked up later. `own` is false if the reader is not the player."""
    return _GAME_CARDS[type(match.game)].review_card(match, player, notes, own)
