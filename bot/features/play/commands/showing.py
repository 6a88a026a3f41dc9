"""Sends a casual game's card: publicly where that is allowed, and otherwise privately."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.chat import replies
from bot.chat.audience import claim_game_card
from bot.chat.cards import Card, plain
from bot.chat.interaction import Interaction
from bot.core.groups.seated import SeatedGame
from bot.features.play import notes, service
from bot.features.play.cards.round import match_card
from bot.i18n import _
from bot.services.matches import Match


async def post(interaction: Interaction, match: Match, why_private: str | None) -> None:
    """Send a new card. `why_private` is from `why_not_public`."""
    if not (match.private or why_private or claim_game_card(interaction)):
        why_private = _("You have posted a lot of cards just now.")
    private = match.private or bool(why_private)
    await replies.send(interaction, await _card(interaction, match), private=private)
    if private and not await service.prefers_private(interaction.client.ctx, match.player_id):
        why = why_private or _("This game began in private. Your next will be public.")
        # This is a message of its own, so that the card keeps its height.
        await replies.send(interaction, Card(_("Only you can see this game. {why}", why=why)))


async def redraw(interaction: Interaction, match: Match, *, giving_up: bool = False) -> None:
    card = await _card(interaction, match, giving_up)
    # A game made private half way must not go on showing on its old public card.
    if match.private and not replies.clicked_privately(interaction):
        await replies.send(interaction, card)
    else:
        await replies.edit(interaction, card)


def player_name(interaction: Interaction) -> str:
    return plain(interaction.user.display_name)


async def drawn(match: Match, make: Callable[[], Card]) -> Card:
    """A group game's result waits for learners to practise, so it is made off the event loop."""
    is_slow = isinstance(match.game, SeatedGame) and not match.is_open
    return await asyncio.to_thread(make) if is_slow else make()


async def _card(interaction: Interaction, match: Match, giving_up: bool = False) -> Card:
    noted = await notes.read(interaction.client.ctx, match)
    make = partial(match_card, match, player_name(interaction), noted, giving_up=giving_up)
    return await drawn(match, make)
