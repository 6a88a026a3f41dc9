"""The buttons that look back on a game: its review, Why?, Verify and Share."""

from dataclasses import replace

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.chat.jobs import draw
from bot.chat.links import REVIEW, VERIFY
from bot.core.errors import UserError
from bot.core.tells import Finding
from bot.db.tables.play import CASUAL_KINDS
from bot.features.play import notes, service
from bot.features.play.cards import rps_result, rps_review, table_result, verify
from bot.features.play.cards.round import review_card
from bot.features.play.commands.showing import player_name
from bot.features.play.commands.starting import embed
from bot.i18n import N_
from bot.screens.pictures.score import running_score
from bot.services.matches import Match, visible_match

BUTTONS = Buttons()

_NOT_PLAYED = N_("There is nothing to look back on until that game has been played.")


@BUTTONS.on(rps_review.SHOW_TELL)
async def _on_show_tell(interaction: Interaction, match_id: int) -> None:
    match, finding = await _own_finding(interaction, match_id)
    if not finding:
        raise UserError(_NOT_PLAYED)
    await replies.send(interaction, Card(rps_review.finding_lines(match, finding)))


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
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    return match, (await notes.read(interaction.client.ctx, match)).finding


async def _share(interaction: Interaction, match: Match, finding: Finding | None) -> None:
    await claim_share(interaction)
    card = rps_result.shared_card(match, player_name(interaction), finding)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(REVIEW)
async def _on_review(interaction: Interaction, match_id: int) -> None:
    match, own = await _finished_match(interaction, match_id)
    # Games store no names. A mention does here, where the one reader has just looked them up.
    player = player_name(interaction) if own else f"<@{match.player_id}>"
    noted = await notes.read(interaction.client.ctx, match) if own else notes.Notes()
    await replies.send(interaction, review_card(match, player, noted, own))


@BUTTONS.on(rps_review.WHY)
async def _on_why(interaction: Interaction, match_id: int) -> None:
    match, own = await _finished_match(interaction, match_id)
    title, summary = rps_review.chart_words(match, own)
    results = [played.result for played in match.rounds]
    picture = match.charts and await draw(interaction, summary, running_score, results, title)
    await replies.send(interaction, rps_review.why_card(match, picture or summary, own))


@BUTTONS.on(VERIFY)
async def _on_verify(interaction: Interaction, match_id: int) -> None:
    match = await _visible_match(interaction, match_id)
    played = len(match.rounds)
    if not (played or match.commitment):
        raise UserError(_NOT_PLAYED)
    card = verify.proof_card(match, played) if played else verify.promise_card(match)
    await replies.send(interaction, card)


@BUTTONS.on(verify.PICK_ROUND)
async def _on_pick_round(interaction: Interaction, match_id: int) -> None:
    match = await _visible_match(interaction, match_id)
    await replies.edit(interaction, verify.proof_card(match, int(chosen(interaction)[0])))


@BUTTONS.on(table_result.SHARE)
async def _on_share_table(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await claim_share(interaction)
    field, embedded = await embed(interaction, table_result.table_of(match).matrix)
    card = table_result.shared_card(match, player_name(interaction), field, embedded)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(table_result.WHY)
async def _on_why_table(interaction: Interaction, match_id: int) -> None:
    match, _own = await _finished_match(interaction, match_id)
    await replies.send(interaction, table_result.why_card(match))


async def _visible_match(interaction: Interaction, match_id: int) -> Match:
    ctx = interaction.client.ctx
    return await visible_match(ctx, interaction.user.id, interaction.guild_id, match_id)


async def _finished_match(interaction: Interaction, match_id: int) -> tuple[Match, bool]:
    """The game, and whether it is the viewer's own."""
    match = await _visible_match(interaction, match_id)
    if match.is_open or not match.rounds or match.kind not in CASUAL_KINDS:
        raise UserError(_NOT_PLAYED)
    return match, match.player_id == interaction.user.id
