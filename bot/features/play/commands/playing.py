"""The buttons on the card of any open game: the moves, and Give up."""

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.interaction import Interaction
from bot.features.play import service
from bot.features.play.cards.parts import news_card
from bot.features.play.cards.round import GIVE_UP, KEEP_PLAYING, MOVE
from bot.features.play.commands import lookup
from bot.features.play.commands.showing import redraw
from bot.features.play.service import Leaving
from bot.i18n import _

BUTTONS = Buttons()


@BUTTONS.on(MOVE)
async def _on_move(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    match = await service.act(interaction.client.ctx, interaction.user.id, match_id, number, move)
    await redraw(interaction, match)


@BUTTONS.on(GIVE_UP)
async def _on_give_up(interaction: Interaction, match_id: int, as_a_loss: bool) -> None:
    leaving = Leaving(match_id, as_a_loss)
    if match := await service.give_up(interaction.client.ctx, interaction.user.id, leaving):
        await redraw(interaction, match, giving_up=True)
    else:
        news = _("Game called off in round 1. It does not count.")
        await replies.edit(interaction, news_card(news))


@BUTTONS.on(KEEP_PLAYING)
async def _on_keep_playing(interaction: Interaction, match_id: int) -> None:
    match = await lookup.own(interaction, match_id)
    await redraw(interaction, match)
