"""Where public cards go and in which language, and erasing the server's data."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen, submitted
from bot.chat.cards import Card
from bot.chat.interaction import Bot, Interaction
from bot.chat.permissions import managed_server
from bot.chat.timers import Timer
from bot.core.errors import UserError
from bot.features.admin import cards, service
from bot.i18n import N_, _, nearest
from bot.services import channels, erasures, languages

BUTTONS = Buttons()


@app_commands.command(
    name="channels", description=N_("Choose where games may be shown to everyone")
)
async def channels_command(interaction: Interaction) -> None:
    assert interaction.guild_id is not None
    allowed = await channels.allowed_channels(interaction.client.ctx, interaction.guild_id)
    await replies.send(interaction, cards.public_channels(interaction.guild_id, allowed))


@app_commands.command(
    name="language", description=N_("Choose the language of shared cards and timed posts")
)
async def language_command(interaction: Interaction) -> None:
    assert interaction.guild_id is not None
    ctx, guild_id = interaction.client.ctx, interaction.guild_id
    setting = await languages.setting(ctx, guild_id, in_discord(interaction))
    await replies.send(interaction, cards.server_language(guild_id, setting))


@app_commands.command(name="erase", description=N_("Erase what is stored about this server"))
async def erase_command(interaction: Interaction) -> None:
    managed_server(interaction)
    await replies.send(interaction, cards.erase_warning(service.losses(interaction.client.stores)))


@BUTTONS.on(cards.CONFINE)
async def _on_confine(interaction: Interaction, guild_id: int) -> None:
    await _save(interaction, guild_id, [int(value) for value in chosen(interaction)])


@BUTTONS.on(cards.ALLOW_ALL)
async def _on_allow_all(interaction: Interaction, guild_id: int) -> None:
    await _save(interaction, guild_id, [])


@BUTTONS.on(cards.SET_LANGUAGE)
async def _on_set_language(interaction: Interaction, guild_id: int) -> None:
    setting = await save_language(interaction, guild_id)
    await replies.edit(interaction, cards.server_language(guild_id, setting))


@BUTTONS.on(cards.ASK_TO_ERASE)
async def _on_ask_to_erase(interaction: Interaction) -> None:
    managed_server(interaction)
    await replies.ask(interaction, cards.erase_form())


@BUTTONS.on(cards.ERASE)
async def _on_erase(interaction: Interaction) -> None:
    guild_id, word = managed_server(interaction), cards.CONFIRMATION
    if submitted(interaction)["word"].strip(' "“”.').lower() != word:
        raise UserError(_('Nothing was erased. To go ahead, type "{word}" in the form.', word=word))
    await service.erase(interaction.client.ctx, interaction.client.stores, guild_id)
    news = _("This server's data is erased. New games will be saved as usual.")
    await replies.edit(interaction, Card(news))


@BUTTONS.on(cards.KEEP)
async def _on_keep(interaction: Interaction) -> None:
    await replies.edit(interaction, Card(_("Nothing was erased.")))


async def save_language(interaction: Interaction, guild_id: int) -> languages.Setting:
    [code] = chosen(interaction)
    is_own = code != cards.AS_IN_DISCORD
    setting = languages.Setting(nearest(code if is_own else in_discord(interaction)), is_own)
    await languages.change(interaction.client.ctx, guild_id, setting)
    return setting


def in_discord(interaction: Interaction) -> str:
    return (interaction.guild_locale or interaction.locale).value


async def _save(interaction: Interaction, guild_id: int, allowed: list[int]) -> None:
    await channels.set_allowed_channels(interaction.client.ctx, guild_id, allowed)
    await replies.edit(interaction, cards.public_channels(guild_id, allowed))


def erasure_timer(bot: Bot) -> Timer:
    return Timer(
        lambda ctx: erasures.unfinished(ctx, "server"),
        lambda ctx, guild_id: service.erase(ctx, bot.stores, guild_id),
    )
