"""`/rps-admin setup`: one card for the daily post, the tournament, channels and language."""

from discord import app_commands

from bot.chat import links, replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import note_language
from bot.chat.cards import Card
from bot.chat.interaction import Interaction
from bot.chat.permissions import check_admitted, managed_server, why_cannot_post
from bot.core.errors import UserError
from bot.features.admin import cards
from bot.features.admin.commands.settings import in_discord, save_language
from bot.features.daily.service import posts
from bot.features.tournaments.service import admin as tournaments
from bot.i18n import N_, _
from bot.services import channels, languages
from bot.services.outbox import Failure, Trouble

BUTTONS = Buttons()


@app_commands.command(name="setup", description=N_("Turn on the daily post and the tournament"))
async def command(interaction: Interaction) -> None:
    await _on_setup(interaction)


@BUTTONS.on(links.SETUP)
async def _on_setup(interaction: Interaction) -> None:
    await replies.send(interaction, await _card(interaction))


@BUTTONS.on(cards.SETUP_AGAIN)
async def _show_again(interaction: Interaction) -> None:
    await replies.edit(interaction, await _card(interaction))


@BUTTONS.on(cards.START)
async def _on_start(interaction: Interaction, what: str, channel_id: int) -> None:
    ctx, guild_id = interaction.client.ctx, managed_server(interaction)
    if not channel_id:
        await check_admitted(interaction)
        channel_id = interaction.channel_id or 0
    if problem := await why_cannot_post(interaction, channel_id):
        where = f"<#{channel_id}>"
        raise UserError(_("I can't post in {channel}. {reason}", channel=where, reason=problem))
    await note_language(interaction)
    start = posts.turn_on if what == cards.DAILY else tournaments.schedule
    await start(ctx, guild_id, channel_id)
    await _show_again(interaction)


@BUTTONS.on(cards.STOP_DAILY)
async def _on_stop_daily(interaction: Interaction) -> None:
    await posts.turn_off(interaction.client.ctx, managed_server(interaction))
    await _show_again(interaction)


@BUTTONS.on(cards.ASK_TO_STOP_WEEKLY)
async def _on_ask_to_stop_weekly(interaction: Interaction, channel_id: int) -> None:
    await replies.edit(interaction, cards.stop_weekly_warning(channel_id))


@BUTTONS.on(cards.STOP_WEEKLY)
async def _on_stop_weekly(interaction: Interaction, channel_id: int) -> None:
    # An old card must not end a one-off that has been opened there since.
    found = await _tournaments(interaction)
    if any(each.schedule and each.channel_id == channel_id for each in found):
        await tournaments.stop(interaction.client.ctx, channel_id)
    await _show_again(interaction)


@BUTTONS.on(cards.SETUP_CHANNELS)
async def _on_channels(interaction: Interaction) -> None:
    ctx, guild_id = interaction.client.ctx, managed_server(interaction)
    await channels.set_allowed_channels(ctx, guild_id, [int(each) for each in chosen(interaction)])
    await _show_again(interaction)


@BUTTONS.on(cards.SETUP_LANGUAGE)
async def _on_language(interaction: Interaction) -> None:
    await save_language(interaction, managed_server(interaction))
    await _show_again(interaction)


async def _card(interaction: Interaction) -> Card:
    ctx, guild_id = interaction.client.ctx, managed_server(interaction)
    daily = await posts.status(ctx, guild_id)
    weekly = await _tournaments(interaction)
    return cards.setup(
        await _running(interaction, daily) if daily else None,
        [await _running(interaction, each) for each in weekly if each.schedule],
        any(each.trouble and each.trouble.failure is Failure.CHANNEL_GONE for each in weekly),
        interaction.channel_id or 0,
        await channels.allowed_channels(ctx, guild_id),
        await languages.setting(ctx, guild_id, in_discord(interaction)),
    )


async def _tournaments(interaction: Interaction) -> list[tournaments.ChannelStatus]:
    ctx, guild_id = interaction.client.ctx, managed_server(interaction)
    return await tournaments.statuses(ctx, guild_id, interaction.channel_id or 0)


async def _running(
    interaction: Interaction, status: posts.Status | tournaments.ChannelStatus
) -> cards.Running:
    problem = await why_cannot_post(interaction, status.channel_id) or _refusal(status.trouble)
    return cards.Running(status.channel_id, problem, status.quiet)


def _refusal(trouble: Trouble | None) -> str | None:
    if not (trouble and trouble.paused):
        return None
    if trouble.failure is Failure.AUTOMOD:
        return _("This server's AutoMod blocked my last post.")
    return _("Discord refused my last post there.")
