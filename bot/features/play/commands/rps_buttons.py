"""The buttons that only rock-paper-scissors has: Its mind, Details, and its Share."""

from dataclasses import replace

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.audience import claim_share
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.core.table_game import RockPaperScissors
from bot.core.tells import Finding
from bot.features.play import notes, service
from bot.features.play.cards import rps_result
from bot.features.play.cards.details import DETAILS, details_card
from bot.features.play.cards.finding import SHOW_TELL, finding_lines
from bot.features.play.cards.mind import MIND, mind_card, question_card
from bot.features.play.cards.parts import require_game
from bot.features.play.commands import lookup
from bot.features.play.commands.showing import player_name, redraw
from bot.features.play.service import Look
from bot.services.matches import Match

BUTTONS = Buttons()


@BUTTONS.on(MIND)
async def _on_mind(interaction: Interaction, match_id: int, agreed: bool) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    match = await _own_match(interaction, match_id)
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
    match = await _own_match(interaction, match_id)
    await replies.send(interaction, details_card(match))


@BUTTONS.on(SHOW_TELL)
async def _on_show_tell(interaction: Interaction, match_id: int) -> None:
    match, finding = await _own_finding(interaction, match_id)
    if not finding:
        raise UserError(lookup.NOT_PLAYED)
    await replies.send(interaction, Card(finding_lines(match, finding)))


@BUTTONS.on(rps_result.SHARE)
async def _on_share(interaction: Interaction, match_id: int) -> None:
    match, finding = await _own_finding(interaction, match_id)
    await _share(interaction, match, finding and replace(finding, tell=None))


@BUTTONS.on(rps_result.SHARE_TELL)
async def _on_share_tell(interaction: Interaction, match_id: int, agreed: bool) -> None:
    match, finding = await _own_finding(interaction, match_id)
    if finding and finding.tell and not agreed:
        await replies.send(interaction, rps_result.share_question_card(match, finding))
    else:
        await _share(interaction, match, finding)


async def _own_finding(interaction: Interaction, match_id: int) -> tuple[Match, Finding | None]:
    match = await _own_match(interaction, match_id)
    return match, (await notes.read(interaction.client.ctx, match)).finding


async def _share(interaction: Interaction, match: Match, finding: Finding | None) -> None:
    await claim_share(interaction)
    card = rps_result.shared_card(match, player_name(interaction), finding)
    await replies.send(interaction, card, private=False)


async def _own_match(interaction: Interaction, match_id: int) -> Match:
    match = await lookup.own(interaction, match_id)
    require_game(match, RockPaperScissors)
    return match
