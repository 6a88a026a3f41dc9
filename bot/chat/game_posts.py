"""Where the card of a casual game goes: to the channel if it may, and else to its player alone."""

from bot.chat import replies
from bot.chat.audience import claim_game_card
from bot.chat.cards import Card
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


async def redraw(interaction: Interaction, match: Match, card: Card) -> None:
    # A game made private half way must not go on showing on its old public card.
    if match.private and not replies.clicked_privately(interaction):
        await replies.send(interaction, card)
    else:
        await replies.edit(interaction, card)
