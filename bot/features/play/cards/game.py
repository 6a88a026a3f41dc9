"""A game's card while it is open, and the cards that start or end one."""

from functools import partial

from bot.chat import game_posts, rounds
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, button, lines
from bot.chat.links import PLAY
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rps import ROUNDS
from bot.features.play.cards.details import DETAILS, settings_field, settings_in_words
from bot.features.play.cards.result import BEAT, result_card
from bot.features.play.cards.review import players_line
from bot.features.play.cards.speech import speech_line
from bot.features.play.notes import Notes
from bot.features.play.service import Clash, Request
from bot.i18n import N_, _, signed
from bot.services.matches import Match

THROW = Action[int, int, int]("throw")
MIND = Action[int]("mind")
GIVE_UP = Action[int]("give-up")
TAKE_THE_LOSS = Action[int]("give-up-loss")
KEEP_PLAYING = Action[int]("keep-playing")
FORGET = Action[str]("forget")
CANCEL_FORGET = Action[()]("forget-cancel")
SWITCH = Action[int, bool, str, str, bool, bool, str, str]("switch")
"""The game to leave and whether as a loss, then the request: the opponent, its settings, whether
to save those, fresh, private and charts."""
RESUME = Action[int, str, str]("resume")
"""The game, then the choices of private and charts."""
FLAG_FIELDS = {None: "", False: "0", True: "1"}


def game_card(match: Match, player: str, notes: Notes, *, giving_up: bool = False) -> Card:
    """`player` is their name, as markdown. `giving_up` has an open game ask if they are sure."""
    if match.is_open:
        return _round_card(match, player, notes.to_beat, giving_up)
    return result_card(match, player, notes)


def news_card(news: str, opponent: str = "") -> Card:
    return Card(news, [button(_("Play"), PLAY(opponent), "primary")])


def clash_card(clash: Clash, request: Request, *, stale: bool) -> Card:
    """See `switch_choices` for `stale`."""
    match, wanted = clash.open, f"**{_(OPPONENTS[clash.opponent].title)}**"
    details = settings_in_words(clash.settings) + ([_("fresh")] if request.fresh else [])
    if request.to_beat is not None:
        details.append(_("score to beat {target}", target=signed(request.to_beat)))
    if details:
        wanted += f" ({', '.join(details)})"
    cost = N_("Switching to {opponent} calls it off, at no cost.")
    if match.rounds:
        cost = N_("Switching to {opponent} gives it up, as a loss.")
    flags = FLAG_FIELDS[request.private], FLAG_FIELDS[request.charts]
    values = settings_field(clash.opponent, clash.settings)
    leaving = match.id, bool(match.rounds)
    switch_id = SWITCH(
        *leaving, clash.opponent, values, request.saves_settings, bool(request.fresh), *flags
    )
    if request.to_beat is not None:
        switch_id = BEAT(request.to_beat, clash.opponent, values, *leaving)
    return Card(
        lines(
            "### " + _("You have a game open"),
            _(
                "It is against **{opponent}**, at round {number} of {rounds}.",
                opponent=match.opponent_title,
                number=match.next_round,
                rounds=ROUNDS,
            ),
            _(cost, opponent=wanted),
        ),
        *game_posts.switch_choices(match, RESUME(match.id, *flags), switch_id, stale=stale),
    )


def forget_card(opponent: str) -> Card:
    if opponent:
        question = _("Make {opponent} forget you?", opponent=_(OPPONENTS[opponent].title))
        cost = _(
            "Your history and statistics stay, but an open game against it "
            "is given up: a loss, once you have thrown."
        )
    else:
        question = _("Make every opponent forget you?")
        cost = _(
            "Your history and statistics stay, but an open game against any of them "
            "is given up: a loss, once you have thrown."
        )
    return Card(
        lines(f"### {question}", cost, _("**This cannot be undone.**")),
        [button(_("Forget"), FORGET(opponent), "danger"), button(_("Cancel"), CANCEL_FORGET())],
    )


def forgotten_card(opponent: str, ended_game: bool) -> Card:
    news = _("Done: every opponent has forgotten you.")
    if opponent:
        news = _("Done: {opponent} has forgotten you.", opponent=_(OPPONENTS[opponent].title))
    if ended_game:
        news += " " + _("Your open game has ended.")
    return news_card(news, opponent)


def _round_card(match: Match, player: str, to_beat: int | None, giving_up: bool) -> Card:
    # The mark takes no line of its own, so the buttons stay where they are.
    heading = rounds.heading(match)
    if match.looked:
        # Translators: the player has looked into the opponent's mind.
        heading = _("{round} · peeked", round=heading)
    actions: list[Button | None] = [
        button(_("Its mind"), MIND(match.id)),
        button(_("Details"), DETAILS(match.id)),
        button(_("Give up"), GIVE_UP(match.id)),
    ]
    confirm = None
    if giving_up:
        heading = _("Give up, as a loss?")
        confirm = button(_("Yes, give up"), TAKE_THE_LOSS(match.id), "danger")
        actions = [button(_("Keep playing"), KEEP_PLAYING(match.id))]
    target = None
    if to_beat is not None:
        net = signed(match.tally.net)
        target = "-# 🎯 " + _("To beat: {target} · you: {net}", target=signed(to_beat), net=net)
    return Card(
        lines(f"### {heading}", players_line(match, player), target),
        rounds.picture(match, match.opponent_title),
        # Rows wrap on a phone, so only a place this far from Give up is safe from a double tap.
        [confirm],
        lines(rounds.round_line(match.rounds), speech_line(match)),
        rounds.move_buttons(partial(THROW, match.id, match.next_round)),
        rounds.seal_line(match),
        actions,
    )
