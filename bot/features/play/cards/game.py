"""A game's card, from the first round to the result, and the cards that start or end one."""

from collections.abc import Mapping
from functools import partial

from bot.chat import rounds
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, button, lines, menu
from bot.chat.links import ABOUT_GAME, LESSON, PLAY, VERIFY
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rules import ROUNDS
from bot.features.play.cards.review import WHY, game_summary, players_line, result_lines
from bot.features.play.service import Clash, Request
from bot.i18n import N_, _, ngettext
from bot.services.matches import Match

THROW = Action[int, int, int]("throw")
MIND = Action[int]("mind")
GIVE_UP = Action[int]("give-up")
TAKE_THE_LOSS = Action[int]("give-up-loss")
KEEP_PLAYING = Action[int]("keep-playing")
REMATCH = Action[int]("rematch")
NEXT_OPPONENT = Action[int]("next-opponent")
SHARE = Action[int]("share-game")
FORGET = Action[str]("forget")
CANCEL_FORGET = Action[()]("forget-cancel")
# The game to give up, then the request: opponent, settings, fresh, private and charts.
SWITCH_AT_NO_COST = Action[int, str, str, bool, str, str]("switch")
SWITCH_AS_A_LOSS = Action[int, str, str, bool, str, str]("switch-loss")
RESUME = Action[str, str]("resume")
FLAG_FIELDS = {None: "", False: "0", True: "1"}

_LESSONS = {"regret": N_("Regret"), "nash": N_("Nash"), "exploitability": N_("Exploitability")}
_SETTINGS = {
    "learning_rate": N_("learning rate {value:g}"),
    "exploration": N_("exploration {value:g}"),
    "memory": N_("memory {value:g}"),
}


def game_card(match: Match, player: str, *, giving_up: bool = False) -> Card:
    """`player` is their name, as markdown. `giving_up` has an open game ask if they are sure."""
    return _round_card(match, player, giving_up) if match.is_open else _last_card(match, player)


def shared_card(match: Match, player: str) -> Card:
    return Card(
        result_lines(match, player, own=False),
        rounds.odds_picture(match),
        rounds.history(match.rounds, _("They")),
        [button(_("Play it yourself"), PLAY(match.opponent), "primary")],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def news_card(news: str, opponent: str = "") -> Card:
    return Card(news, [button(_("Play"), PLAY(opponent), "primary")])


def clash_card(clash: Clash, request: Request) -> Card:
    match, wanted = clash.open, f"**{_(OPPONENTS[clash.opponent].title)}**"
    if details := _settings_in_words(clash.settings) + ([_("fresh")] if request.fresh else []):
        wanted += f" ({', '.join(details)})"
    switch, cost = SWITCH_AT_NO_COST, N_("Switching to {opponent} calls it off, at no cost.")
    if match.rounds:
        switch, cost = SWITCH_AS_A_LOSS, N_("Switching to {opponent} gives it up, as a loss.")
    flags = FLAG_FIELDS[request.private], FLAG_FIELDS[request.charts]
    values = " ".join(map(str, clash.settings.values()))
    switch_id = switch(match.id, clash.opponent, values, bool(request.fresh), *flags)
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
        [button(_("Resume"), RESUME(*flags), "primary"), button(_("Switch"), switch_id, "danger")],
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


def _settings_in_words(settings: Mapping[str, float]) -> list[str]:
    return [_(_SETTINGS[name], value=value) for name, value in settings.items()]


def _round_card(match: Match, player: str, giving_up: bool) -> Card:
    # The mark and the question take no line of their own, so the buttons stay where they are.
    heading = _("Round {number} of {rounds}", number=match.next_round, rounds=ROUNDS)
    if match.looked:
        heading = _("{round} · saw its mind", round=heading)
    actions: list[Button | None] = [
        button(_("Its mind"), MIND(match.id)),
        button(_("Verify"), VERIFY(match.id)),
        button(_("Give up"), GIVE_UP(match.id)),
    ]
    if giving_up:
        heading = _("Give up, as a loss?")
        # In this order, a double tap on Give up lands on Keep playing.
        actions = [
            button(_("Yes, give up"), TAKE_THE_LOSS(match.id), "danger"),
            button(_("Keep playing"), KEEP_PLAYING(match.id)),
        ]
    return Card(
        lines(
            f"### {heading}",
            players_line(match, player),
            f"-# {_what_it_remembers(match)}",
            f"-# {' · '.join(_settings_in_words(match.settings))}" if match.settings else None,
        ),
        rounds.odds_picture(match),
        rounds.scoreboard(match),
        rounds.move_buttons(partial(THROW, match.id, match.next_round)),
        rounds.seal_line(match),
        actions,
    )


def _what_it_remembers(match: Match) -> str:
    if match.fresh:
        return _("Fresh, for this game only")
    return ngettext(
        "Remembers {count} round with you", "Remembers {count} rounds with you", match.rounds_before
    )


def _last_card(match: Match, player: str) -> Card:
    others = [kind for name, kind in OPPONENTS.items() if name != match.opponent]
    others.sort(key=lambda kind: not kind.is_strongest)
    tip = _("For a real test, pick the **{opponent}**.", opponent=_(others[0].title))
    return Card(
        result_lines(match, player, own=True),
        *game_summary(match, own=True),
        [
            button(_("Rematch"), REMATCH(match.id), "primary"),
            button(_("Why?"), WHY(match.id)),
            button(_("Share"), SHARE(match.id))
            if match.private
            else button(_("Verify"), VERIFY(match.id)),
        ],
        f"-# {tip}" if others[0].is_strongest else None,
        menu(
            _("Play another opponent"),
            NEXT_OPPONENT(match.id),
            [(kind.name, _(kind.title), _(kind.description)) for kind in others],
        ),
        "-# " + _("Learn from this game:"),
        [button(_(name), ABOUT_GAME(match.id, LESSON(key))) for key, name in _LESSONS.items()],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )
