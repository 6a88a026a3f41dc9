"""`/privacy export`, `delete`, `hide` and `policy`. Every answer is private."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.chat.interaction import Bot, Interaction
from bot.chat.timers import Timer
from bot.features.privacy import cards, service
from bot.i18n import N_, _
from bot.services import erasures

BUTTONS = Buttons()

_group = app_commands.Group(name="privacy", description=N_("Export, delete or hide your data"))


@_group.command(name="export", description=N_("Get everything that is stored about you"))
async def _export(interaction: Interaction) -> None:
    await _on_export(interaction)


@BUTTONS.on(cards.EXPORT)
async def _on_export(interaction: Interaction) -> None:
    await _on_export_rest(interaction, 1, 0)


@BUTTONS.on(cards.EXPORT_REST)
async def _on_export_rest(interaction: Interaction, number: int, after: int) -> None:
    client, is_empty = interaction.client, True
    links = client.host_links()
    async for part in service.export(client.ctx, client.stores, interaction.user.id, number, after):
        await replies.send(interaction, cards.exported(part, links))
        is_empty = False
    if is_empty:
        await replies.send(interaction, cards.news(_("Nothing is stored about you."), links))


@_group.command(name="delete", description=N_("Delete everything that is stored about you"))
async def _delete(interaction: Interaction) -> None:
    losses = service.losses(interaction.client.stores)
    await replies.send(interaction, cards.delete_warning(losses, interaction.client.host_links()))


@_group.command(name="hide", description=N_("Keep your statistics and your name from other people"))
async def _hide(interaction: Interaction) -> None:
    await service.set_hidden(
        interaction.client.ctx, interaction.client.stores, interaction.user.id, True
    )
    await replies.send(interaction, cards.hidden(interaction.client.host_links()))


@_group.command(name="policy", description=N_("See what is stored, or report a problem"))
async def _policy(interaction: Interaction) -> None:
    await replies.send(interaction, cards.policy(interaction.client.host_links()))


@BUTTONS.on(cards.DELETE)
async def _on_delete(interaction: Interaction) -> None:
    await service.erase(interaction.client.ctx, interaction.client.stores, interaction.user.id)
    words = _(
        "Your data is deleted. If you play again, you start as a new player, and are not hidden."
    )
    await replies.edit(interaction, cards.news(words, interaction.client.host_links()))


@BUTTONS.on(cards.KEEP)
async def _on_keep(interaction: Interaction) -> None:
    links = interaction.client.host_links()
    await replies.edit(interaction, cards.news(_("Nothing was deleted."), links))


@BUTTONS.on(cards.HIDE)
async def _on_hide(interaction: Interaction, hidden: bool) -> None:
    await service.set_hidden(
        interaction.client.ctx, interaction.client.stores, interaction.user.id, hidden
    )
    card = cards.hidden if hidden else cards.visible
    await replies.edit(interaction, card(interaction.client.host_links()))


def _timer(bot: Bot) -> Timer:
    return Timer(
        lambda ctx: erasures.unfinished(ctx, "person"),
        lambda ctx, player_id: service.erase(ctx, bot.stores, player_id),
    )


FEATURE = Feature(commands=(_group,), buttons=BUTTONS, timers=(_timer,))
