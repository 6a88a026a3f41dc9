"""The choice between an open game and a different one that the player has asked for."""

from bot.chat.actions import Action
from bot.chat.cards import Card, Part, button, lines, plain
from bot.core.rps import ROUNDS
from bot.features.play.cards.details import settings_in_words
from bot.features.play.service import Clash, Request
from bot.i18n import N_, _, signed
from bot.screens.lookup import screen_for
from bot.screens.rounds import opponent_title
from bot.services.matches import Match

SWITCH_TO_RPS = Action[int, bool, str, str, bool, str, str]("switch-rps")
"""The game to leave and whether as a loss, then the opponent, its settings, fresh, private and
charts."""
SWITCH_TO_TABLE = Action[int, bool, str, int, str]("switch-table")
"""The game to leave and whether as a loss, then a preset's key (empty if the table is on the card),
the side and the opponent."""
SWITCH_TO_SAME = Action[int, bool, int, str]("switch-same")
"""The game to leave and whether as a loss, then the match whose game is wanted again, and the
opponent (empty for a rematch)."""
RESUME = Action[int, str, str]("resume")
"""The game, then the choices of private and charts."""
FLAG_FIELDS = {None: "", False: "0", True: "1"}


def display_fields(request: Request) -> tuple[str, str]:
    """The choices of private and charts, for a button's id."""
    return FLAG_FIELDS[request.private], FLAG_FIELDS[request.charts]


def clash_card(clash: Clash, switch_id: str, embedded: Part) -> Card:
    """`switch_id` repeats the request, and `embedded` holds its game if that was typed."""
    match, request = clash.open, clash.request
    # Other games choose their own settings, and a mystery partner's are secret.
    details = settings_in_words(clash.wanted.settings) if request.uses_preferences else []
    if request.fresh:
        details.append(_("fresh"))
    if request.to_beat is not None:
        details.append(_("score to beat {target}", target=signed(request.to_beat)))
    wanted = f"**{opponent_title(clash.wanted.name)}**"
    if request.game.key != match.game.key:
        wanted = f"**{plain(screen_for(request.game).title, 50)}**"
    elif details:
        wanted += f" ({', '.join(details)})"
    return Card(
        lines(
            "### " + _("You have a game open"),
            _(
                "It is **{game}** against **{opponent}**, at round {number} of {rounds}.",
                game=plain(screen_for(match.game).title, 50),
                opponent=opponent_title(match.opponent),
                number=match.next_round,
                rounds=ROUNDS,
            ),
            _(_cost(match), opponent=wanted),
        ),
        embedded,
        *_choices(match, RESUME(match.id, *display_fields(request)), switch_id, clash.is_stale),
    )


def _cost(match: Match) -> str:
    if not match.rounds:
        return N_("Switching to {opponent} calls it off, at no cost.")
    if match.game.value is None:
        return N_("Switching to {opponent} gives it up.")
    return N_("Switching to {opponent} gives it up, as a loss.")


def _choices(match: Match, resume_id: str, switch_id: str, stale: bool) -> list[Part]:
    """Resume and Switch, placed so that a double tap cannot give the game up."""
    resume = button(_("Resume"), resume_id, "primary")
    switch = button(_("Switch"), switch_id, "danger")
    if not match.rounds:
        return [[resume, switch]]
    if stale:
        news = _("Nothing was switched: that button was for an earlier game. Ask again to switch.")
        return [news, [resume]]
    # Switch avoids the bottom row, where the last tap (perhaps on a free Switch) may have been.
    return [[switch], [resume]]
