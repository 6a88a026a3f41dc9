"""`/tournament-admin`. Its buttons are on private cards, so only admins can press them."""

from datetime import timedelta

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import note_language, why_not_public
from bot.chat.cards import Card
from bot.chat.feature import server_group
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.chat.permissions import check_admitted, missing_permissions
from bot.core.errors import UserError
from bot.core.invisible import single_spaced
from bot.features.tournaments.cards import admin as cards
from bot.features.tournaments.cards import boards
from bot.features.tournaments.cards.parts import LONGEST_NAME
from bot.features.tournaments.commands.play import labels, where
from bot.features.tournaments.service import admin, standings
from bot.i18n import N_, _, listed
from bot.i18n.times import parse_options
from bot.i18n.weekdays import WEEKDAYS
from bot.i18n.zones import suggest_zones
from bot.services.csv_files import csv_files

BUTTONS = Buttons()
GROUP = server_group("tournament-admin", N_("Run tournaments in this channel"), (), for_admins=True)


@GROUP.command(name="schedule", description=N_("Run a tournament here every week"))
@app_commands.choices(day=[app_commands.Choice(name=day, value=day) for day in WEEKDAYS])
@app_commands.describe(
    day=N_("The day when each week closes and the next opens (at first Sunday)"),
    time=N_("The time on that day, such as 18:00 or 6pm (at first 18:00)"),
    timezone=N_("A city or zone, such as London or UTC+5:30 (at first UTC)"),
    role=N_("A role to ping at each opening and reminder (at first no one)"),
)
async def _schedule(
    interaction: Interaction,
    day: str | None = None,
    time: str | None = None,
    timezone: str | None = None,
    role: discord.Role | None = None,
) -> None:
    guild_id, channel_id = where(interaction)
    await _check_channel(interaction)
    weekday, local_time, zone = parse_options(day, time, timezone)
    await note_language(interaction)
    made = await admin.schedule(
        interaction.client.ctx,
        guild_id,
        channel_id,
        weekday=weekday,
        local_time=local_time,
        zone=zone,
        role_id=role.id if role else None,
    )
    card = cards.scheduled_card(
        made, _if_unpingable(interaction, role), await why_not_public(interaction)
    )
    await replies.send(interaction, card)


@_schedule.autocomplete("timezone")
async def _suggest_zones(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=z.replace("_", " "), value=z) for z in suggest_zones(typed)]


@GROUP.command(name="once", description=N_("Run one short tournament, for a class or an event"))
@app_commands.describe(
    minutes=N_("How long it stays open, 5 to 1440; playing takes about 10"),
    name=N_("What to call it in its posts and in the history"),
    role=N_("A role to ping at the opening and the reminder"),
)
async def _once(
    interaction: Interaction,
    minutes: app_commands.Range[int, 5, 1440],
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    role: discord.Role | None = None,
) -> None:
    await _check_channel(interaction)
    length = timedelta(minutes=minutes)
    name = single_spaced(name or "") or None
    ctx, role_id = interaction.client.ctx, role.id if role else None
    await note_language(interaction)
    opened = await admin.once(ctx, *where(interaction), length, name, role_id)
    why_private = await why_not_public(interaction)
    await replies.send(
        interaction, cards.one_off_card(opened, _if_unpingable(interaction, role), why_private)
    )


@GROUP.command(name="status", description=N_("See the schedule, and mend any failure to post"))
async def _status(interaction: Interaction) -> None:
    await replies.send(interaction, await _status_card(interaction))


@GROUP.command(name="close", description=N_("End this week now; the next opens at once"))
async def _close(interaction: Interaction) -> None:
    ctx = interaction.client.ctx
    closed, opened = await admin.close(ctx, where(interaction)[1])
    news = cards.next_week(opened, await admin.uncounted(ctx, opened)) if opened else None
    await replies.send(interaction, cards.closed_card(closed, news))


@GROUP.command(name="stop", description=N_("End this week now, and the schedule with it"))
async def _stop(interaction: Interaction) -> None:
    closed = await admin.stop(interaction.client.ctx, where(interaction)[1])
    news = _("No more will open here. Past results and the season stay.")
    await replies.send(interaction, cards.closed_card(closed, news) if closed else Card(news))


@GROUP.command(name="remove", description=N_("Take someone's entry out of this tournament"))
@app_commands.describe(user=N_("Whose entry; they cannot enter again until the next tournament"))
async def _remove(interaction: Interaction, user: discord.User) -> None:
    running = await admin.set_removed(interaction.client.ctx, where(interaction)[1], user.id, True)
    await replies.send(interaction, cards.removed_card(running, user.id))


@GROUP.command(name="export", description=N_("Download a tournament's results as a CSV"))
async def _export(interaction: Interaction) -> None:
    tournament_id = await standings.latest_entered(interaction.client.ctx, *where(interaction))
    if tournament_id is None:
        raise UserError(_("No one has entered a tournament in this server yet."))
    await replies.send(interaction, await _export_card(interaction, tournament_id, 0))


@BUTTONS.on(boards.EXPORT_PICK)
async def _on_export_pick(interaction: Interaction, page: int) -> None:
    await _on_export_page(interaction, int(chosen(interaction)[0]), page)


@BUTTONS.on(boards.EXPORT_PAGE)
async def _on_export_page(interaction: Interaction, tournament_id: int, page: int) -> None:
    await replies.edit(interaction, await _export_card(interaction, tournament_id, page))


@BUTTONS.on(cards.PUT_BACK)
async def _on_put_back(interaction: Interaction, tournament_id: int, player_id: int) -> None:
    channel_id = where(interaction)[1]
    await admin.set_removed(interaction.client.ctx, channel_id, player_id, False, tournament_id)
    news = _("{who} is back in, just as they left off.", who=f"<@{player_id}>")
    await replies.edit(interaction, Card(news))


@BUTTONS.on(cards.RESUME)
async def _on_resume(interaction: Interaction) -> None:
    await _check_channel(interaction)
    await admin.resume(interaction.client.ctx, where(interaction)[1])
    await replies.edit(interaction, await _status_card(interaction))


@BUTTONS.on(cards.STOP_PINGING)
async def _on_stop_pinging(interaction: Interaction) -> None:
    await admin.stop_pinging(interaction.client.ctx, where(interaction)[1])
    await replies.edit(interaction, await _status_card(interaction))


async def _export_card(interaction: Interaction, tournament_id: int, page: int) -> Card:
    ctx, (guild_id, channel_id) = interaction.client.ctx, where(interaction)
    shown, rows = await standings.result_rows(ctx, guild_id, tournament_id)
    past = await standings.history(ctx, guild_id, interaction.user.id, page)
    here = [
        each for each in await standings.open_in(ctx, guild_id) if each.channel_id == channel_id
    ]
    names = labels(interaction)
    file_name = names.file_name(shown)
    files = await compute(interaction, csv_files, file_name, standings.RESULT_COLUMNS, rows)
    return boards.export_card(shown, len(rows), files, here, past, names)


async def _status_card(interaction: Interaction) -> Card:
    ctx, (guild_id, channel_id) = interaction.client.ctx, where(interaction)
    found = []
    for status in await admin.statuses(ctx, guild_id, channel_id):
        # A quiet channel gets no posts, so no failed post would reveal that it was deleted.
        if status.quiet and status.open and await _is_deleted(interaction, status.channel_id):
            await admin.channel_deleted(ctx, status.channel_id)
        else:
            found.append(status)
    return cards.status_card(found, channel_id, missing_permissions(interaction))


async def _is_deleted(interaction: Interaction, channel_id: int) -> bool:
    try:
        # An archived thread is also missing from the cache, so ask Discord to be sure.
        if interaction.client.get_channel(channel_id) is None:
            await interaction.client.fetch_channel(channel_id)
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return False


def _if_unpingable(interaction: Interaction, role: discord.Role | None) -> discord.Role | None:
    """The role, if the bot cannot ping it."""
    allowed = interaction.app_permissions.mention_everyone
    return None if allowed or (role and role.mentionable and not role.is_default()) else role


async def _check_channel(interaction: Interaction) -> None:
    await check_admitted(interaction)
    if missing := missing_permissions(interaction):
        refusal = _(
            "I can't post tournaments here without **{permissions}**. Allow that for me in this "
            "channel's settings, then try again."
        )
        raise UserError(refusal, permissions=listed(missing))
