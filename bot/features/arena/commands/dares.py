"""The buttons that post a dare, and play one."""

from bot.chat import audience, replies
from bot.chat.actions import Buttons
from bot.chat.interaction import Interaction
from bot.features.arena.cards import dares as cards
from bot.features.arena.cards.building import DARE
from bot.features.arena.commands.building import check_can_post, show_home, who
from bot.features.arena.rules.designs import THROWS
from bot.features.arena.service import dares
from bot.i18n import _, language, set_locale

BUTTONS = Buttons()


@BUTTONS.on(DARE)
async def _on_dare(interaction: Interaction, confirmed: bool) -> None:
    await check_can_post(interaction)
    if not confirmed and await dares.would_reveal_entry(*who(interaction)):
        await replies.edit(interaction, cards.warning_card())
        return
    own_language = language()
    await audience.claim_share(interaction)
    set_locale(own_language)
    await dares.post(*who(interaction))
    await show_home(interaction, THROWS.key, "📣 " + _("Your dare is on its way to the channel."))


@BUTTONS.on(cards.ACCEPT)
async def _on_accept(interaction: Interaction, dare_id: int) -> None:
    await replies.send(interaction, cards.try_card(await dares.start(*who(interaction), dare_id)))


@BUTTONS.on(cards.THROW)
async def _on_throw(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    attempt = await dares.act(interaction.client.ctx, interaction.user.id, match_id, number, move)
    await replies.edit(interaction, cards.try_card(attempt))
