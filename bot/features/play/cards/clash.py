"""The choice between an open game and a different one that the player has asked for."""

from bot.chat.actions import Action
from bot.chat.cards import Card, Part, button, lines, plain
from bot.core.rps import ROUNDS
from bot.features.play.cards.details import settings_field, settings_in_words
from bot.features.play.cards.rps_result import BEAT
from bot.features.play.service import Clash, Request
from bot.i18n import N_, _, signed
from bot.screens.lookup import screen_for
from bot.screens.rounds import opponent_title
from bot.services.matches import Match

SWITCH = Action[int, bool, str, int, str, str, bool, bool, str, str]("switch")
"""The game to leave and whether as a loss. Then the request: its game and side, the opponent, its
settings, whether to save those, fresh, private and charts."""
RESUME = Action[int, str, str]("resume")
"""The game, then the choices of private and charts."""
FLAG_FIELDS = {None: "", False: "0", True: "1"}


def clash_card(
    clash: Clash, request: Request, game_field: str, embedded: Part, *, stale: bool
) -> Card:
    """`game_field` names the game that was asked for, and `embedded` holds it if it was typed.

    `stale` means that the player has just tapped a Switch which was about an earlier game.
    """
    match, name = clash.open, clash.wanted.name
    # Other games choose their own settings, and a mystery partner's are secret.
    settings = clash.wanted.settings if request.carries_over else {}
    details = settings_in_words(settings) + ([_("fresh")] if request.fresh else [])
    flags = FLAG_FIELDS[request.private], FLAG_FIELDS[request.charts]
    values, leaving = settings_field(settings), (match.id, bool(match.rounds))
    switch_id = SWITCH(
        *leaving,
        game_field,
        request.game.side,
        name,
        values,
        request.saves_settings,
        bool(request.fresh),
        *flags,
    )
    if request.to_beat is not None:
        details.append(_("score to beat {target}", target=signed(request.to_beat)))
        switch_id = BEAT(request.to_beat, name, values, *leaving)
    wanted = f"**{opponent_title(name)}**" + (f" ({', '.join(details)})" if details else "")
    if request.game.key != match.game.key:
        wanted = f"**{plain(screen_for(request.game).title, 50)}**"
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
        *_choices(match, RESUME(match.id, *flags), switch_id, stale),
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
    # This is clear of the free Switch, and of the bottom row, where the last tap may have been.
    return [[switch], [resume]]
