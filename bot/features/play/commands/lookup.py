"""Finds the match that a button names, if the person who pressed it may see it."""

from bot.chat.interaction import Interaction
from bot.core.errors import N_, UserError
from bot.db.tables.play import CASUAL_KINDS
from bot.features.play import service
from bot.services.matches import Match, visible_match

NOT_PLAYED = N_("There is nothing to look back on until that game has been played.")


async def own(interaction: Interaction, match_id: int) -> Match:
    return await service.own_match(interaction.client.ctx, interaction.user.id, match_id)


async def visible(interaction: Interaction, match_id: int) -> Match:
    ctx = interaction.client.ctx
    return await visible_match(ctx, interaction.user.id, interaction.guild_id, match_id)


async def finished(interaction: Interaction, match_id: int) -> tuple[Match, bool]:
    """An ended casual match, and whether it is the viewer's own."""
    match = await visible(interaction, match_id)
    if match.is_open or not match.rounds or match.kind not in CASUAL_KINDS:
        raise UserError(NOT_PLAYED)
    return match, match.player_id == interaction.user.id
