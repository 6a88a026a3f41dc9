"""Starting and resuming a casual game: where its card goes, and the offer to switch games."""

from bot.chat import replies
from bot.chat.audience import claim_game_card
from bot.chat.cards import Button, Card, Part, button
from bot.chat.interaction import Interaction
from bot.i18n import _
from bot.services.matches import Match


async def post(interaction: Interaction, match: Match, card: Card, confined: str | None) -> str:
    """`confined` is from `why_not_public`. Gives the reason if the card went privately, or ""."""
    if not (match.private or confined or claim_game_card(interaction)):
        confined = _("You have posted a lot of cards just now.")
    private = match.private or bool(confined)
    await replies.send(interaction, card, private=private)
    if not private:
        return ""
    return confined or _("This game began in private. Your next will be public.")


async def explain(interaction: Interaction, reason: str) -> None:
    # A message of its own, so that the card keeps its height.
    await replies.send(interaction, Card(_("Only you can see this game. {why}", why=reason)))


def switch_choices(match: Match, resume_id: str, switch_id: str, *, stale: bool) -> list[Part]:
    """Resume and Switch for an open game, placed so that a double tap cannot give it up.

    `stale` means that the player has just tapped a Switch which was about an earlier game.
    """
    resume, switch = (
        button(_("Resume"), resume_id, "primary"),
        button(_("Switch"), switch_id, "danger"),
    )
    if not match.rounds:
        return [[resume, switch]]
    if stale:
        news = _("Nothing was switched: that button was for an earlier game. Ask again to switch.")
        return [news, [resume]]
    # This is clear of the free Switch, and of the bottom row, where the last tap may have been.
    return [[switch], [resume]]


def nothing_to_resume(*next_steps: Button) -> Card:
    return Card(_("That game is over, so there is nothing to resume."), [*next_steps])


async def redraw(interaction: Interaction, match: Match, card: Card) -> None:
    # A game made private half way must not go on showing on its old public card.
    if match.private and not replies.clicked_privately(interaction):
        await replies.send(interaction, card)
    else:
        await replies.edit(interaction, card)
