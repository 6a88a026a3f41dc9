"""The buttons that look back on any game: its review, and Verify."""

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.interaction import Interaction
from bot.chat.links import REVIEW, VERIFY
from bot.core.errors import UserError
from bot.features.play import notes
from bot.features.play.cards import verify
from bot.features.play.cards.round import review_card
from bot.features.play.commands import lookup
from bot.features.play.commands.showing import drawn, player_name

BUTTONS = Buttons()


@BUTTONS.on(REVIEW)
async def _on_review(interaction: Interaction, match_id: int) -> None:
    match, own = await lookup.finished(interaction, match_id)
    # Games store no names. A mention is enough, as the only reader has just looked them up.
    player = player_name(interaction) if own else f"<@{match.player_id}>"
    noted = await notes.read(interaction.client.ctx, match) if own else notes.Notes()
    card = await drawn(match, lambda: review_card(match, player, noted, own))
    await replies.send(interaction, card)


@BUTTONS.on(VERIFY)
async def _on_verify(interaction: Interaction, match_id: int) -> None:
    match = await lookup.visible(interaction, match_id)
    played = len(match.rounds)
    if not (played or match.commitment):
        raise UserError(lookup.NOT_PLAYED)
    card = verify.proof_card(match, played) if played else verify.commitment_card(match)
    await replies.send(interaction, card)


@BUTTONS.on(verify.PICK_ROUND)
async def _on_pick_round(interaction: Interaction, match_id: int) -> None:
    match = await lookup.visible(interaction, match_id)
    await replies.edit(interaction, verify.proof_card(match, int(chosen(interaction)[0])))
