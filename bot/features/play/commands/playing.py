"""The buttons on the card of an open game, and the guess that ends a mystery."""

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.interaction import Interaction
from bot.features.play import service
from bot.features.play.cards.details import DETAILS, details_card
from bot.features.play.cards.mind import MIND, mind_card, question_card
from bot.features.play.cards.parts import news_card
from bot.features.play.cards.round import GIVE_UP, KEEP_PLAYING, MOVE
from bot.features.play.cards.table_result import GUESS
from bot.features.play.commands.showing import redraw
from bot.features.play.service import Leaving, Look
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
        news = _("Game called off before the first throw. It does not count.")
        await replies.edit(interaction, news_card(news))


@BUTTONS.on(KEEP_PLAYING)
async def _on_keep_playing(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await redraw(interaction, match)


@BUTTONS.on(MIND)
async def _on_mind(interaction: Interaction, match_id: int, agreed: bool) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    match = await service.own_match(ctx, player_id, match_id)
    if match.is_open and not (match.looked or agreed):
        await replies.send(interaction, question_card(match_id))
        return
    seen = await service.look(ctx, player_id, match_id)
    if isinstance(seen, Look):
        await (replies.edit if agreed else replies.send)(interaction, mind_card(seen))
    else:
        await redraw(interaction, seen)


@BUTTONS.on(DETAILS)
async def _on_details(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await replies.send(interaction, details_card(match))


@BUTTONS.on(GUESS)
async def _on_guess(interaction: Interaction, match_id: int) -> None:
    ctx, partner = interaction.client.ctx, chosen(interaction)[0]
    await redraw(interaction, await service.guess(ctx, interaction.user.id, match_id, partner))
