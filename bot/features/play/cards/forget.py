"""The question and the answer of `/rps forget`."""

from bot.chat.actions import Action
from bot.chat.cards import Card, button, lines
from bot.core.opponents.catalog import OPPONENTS
from bot.features.play.cards.parts import news_card
from bot.i18n import _

FORGET = Action[str]("forget")
CANCEL_FORGET = Action[()]("forget-cancel")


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
