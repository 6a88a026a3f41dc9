"""The host's commands and buttons."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat import audience, replies
from bot.chat.actions import Buttons, chosen
from bot.chat.cards import Card
from bot.chat.feature import server_group
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.chat.permissions import check_admitted, missing_permissions
from bot.core.errors import UserError
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.presets import PRESETS
from bot.core.groups.catalog import GROUP_GAMES
from bot.features.homework.service.studying import taking_attendance
from bot.features.live.cards import groups, parts
from bot.features.live.commands import private_cards
from bot.features.live.pictures.room import prepared
from bot.features.live.rules.experiment import MOST_OPTIONS
from bot.features.live.rules.groups import Plan, Treatment
from bot.features.live.service import hosting
from bot.features.live.service.hosting import EventSettings, Tap, TapResult
from bot.features.live.tables import FormatKey
from bot.i18n import N_, _, listed
from bot.screens import preset_options, table_input
from bot.screens.groups.games import group_screen

BUTTONS = Buttons()
GROUP = server_group("live", N_("Play together, now, in this channel"), ())

_Seconds = app_commands.Range[int, 10, 300]
_RANDOM, _FIXED = "random", "fixed"
_ROUNDS, _SECONDS = 10, 30
_TITLES = {key: group_screen(game).title for key, game in GROUP_GAMES.items()} | {
    key: game.title for key, game in PRESETS.items() if table_input.fits(game, MOST_OPTIONS)
}


@GROUP.command(
    name="class", description=N_("Run an experiment: everyone plays one game, in pairs or groups")
)
@app_commands.choices(
    pairing=[
        app_commands.Choice(name=N_("New pairs each round"), value=_RANDOM),
        app_commands.Choice(name=N_("Fixed partners"), value=_FIXED),
    ],
)
@table_input.describe_table
@app_commands.describe(
    game=N_("A well-known game (rock-paper-scissors unless given)"),
    rounds=N_("How many rounds, 1 to 30 (10 unless given)"),
    seconds=N_("The time to pick, 10 to 300 (30 unless given)"),
    pairing=N_("Who meets whom (new pairs each round unless given)"),
)
async def _class(
    interaction: Interaction,
    game: str | None = None,
    table: str | None = None,
    rounds: app_commands.Range[int, 1, 30] = _ROUNDS,
    seconds: _Seconds = _SECONDS,
    pairing: str = _RANDOM,
) -> None:
    await _check_channel(interaction)
    game = game and preset_options.chosen_key(game, _TITLES)
    if game in GROUP_GAMES and not table:
        plan = Plan(Treatment(GROUP_GAMES[game], pairing == _FIXED))
        settings = EventSettings(FormatKey.GROUPS, plan.dumps(), rounds, seconds, plan.first.fixed)
        await _open(interaction, settings)
    elif not game and not table:
        await _open_class(interaction, PRESETS["rock-paper-scissors"], rounds, seconds, pairing)
    elif found := await table_input.from_options(
        interaction, game, table, then=parts.CLASS(rounds, seconds, pairing), most=MOST_OPTIONS
    ):
        await _open_class(interaction, found.game, rounds, seconds, pairing)


@_class.autocomplete("game")
async def _suggest_games(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return preset_options.suggestions(typed, _TITLES)


@GROUP.command(name="knockout", description=N_("Run a rock-paper-scissors knockout for 2 to 256"))
@app_commands.describe(
    wins=N_("The wins that take a match, 1 to 5 (2 unless given)"),
    seconds=N_("The time to throw, 10 to 300 (20 unless given)"),
)
async def _knockout(
    interaction: Interaction, wins: app_commands.Range[int, 1, 5] = 2, seconds: _Seconds = 20
) -> None:
    await _check_channel(interaction)
    await _open(interaction, EventSettings(FormatKey.KNOCKOUT, None, wins, seconds))


@BUTTONS.receives(parts.CLASS)
async def _on_class(
    interaction: Interaction, found: ParsedTable, rounds: int, seconds: int, pairing: str
) -> None:
    await _check_channel(interaction)
    await _open_class(interaction, found.game, rounds, seconds, pairing)


@BUTTONS.on(parts.CONTROL)
async def _on_control(interaction: Interaction, event_id: int, number: int, control: str) -> None:
    bot, confirmed = interaction.client, replies.clicked_privately(interaction)
    tap = Tap(control, number, interaction.user.id, interaction.permissions.manage_guild, confirmed)
    deliveries = partial(private_cards.delivery, bot)
    channel_id = interaction.channel_id or 0
    event, result = await hosting.apply_control(bot.ctx, channel_id, event_id, tap, deliveries)
    if result is TapResult.NEEDS_CONFIRMING:
        await replies.send(interaction, parts.confirm_end_card(event))
    elif confirmed and not event.is_open:
        await replies.edit(interaction, Card(_("That event has ended. You can start another.")))
    elif result is TapResult.DONE:
        await replies.acknowledge(interaction)
    else:
        raise UserError(_(parts.TAP_WARNINGS[result]))


@BUTTONS.on(groups.SETTINGS)
async def _on_settings(interaction: Interaction, event_id: int) -> None:
    await _adjust(interaction, event_id, None)


@BUTTONS.on(groups.SET)
async def _on_set(interaction: Interaction, event_id: int, which: str) -> None:
    await _adjust(interaction, event_id, (which, chosen(interaction)[0]))


async def _adjust(interaction: Interaction, event_id: int, choice: tuple[str, str] | None) -> None:
    ctx, channel_id = interaction.client.ctx, interaction.channel_id or 0
    host = interaction.user.id, interaction.permissions.manage_guild
    event = await hosting.adjust(ctx, channel_id, event_id, host, choice)
    await replies.edit_if_private(interaction, groups.settings_card(event))


async def _open_class(
    interaction: Interaction, game: MatrixGame, rounds: int, seconds: int, pairing: str
) -> None:
    experiment = await compute(interaction, prepared, game)
    settings = EventSettings(FormatKey.TABLE, experiment, rounds, seconds, pairing == _FIXED)
    await _open(interaction, settings)


async def _open(interaction: Interaction, settings: EventSettings) -> None:
    assert interaction.guild_id and interaction.channel_id  # noqa: PT018
    await audience.note_language(interaction)
    ctx, host_id = interaction.client.ctx, interaction.user.id
    # Only a teacher's class counts, or students could hold their own.
    if settings.experiment and interaction.permissions.manage_guild:
        assignment_id = await taking_attendance(ctx, interaction.guild_id)
        settings = replace(settings, assignment_id=assignment_id)
    event, is_new = await hosting.open_lobby(
        ctx, interaction.guild_id, interaction.channel_id, host_id, settings
    )
    may_stop = event.host_id == host_id or interaction.permissions.manage_guild
    await replies.send(
        interaction, parts.hosting_card() if is_new else parts.channel_busy_card(event, may_stop)
    )


async def _check_channel(interaction: Interaction) -> None:
    if interaction.guild_id is None or audience.only_user_installed(interaction):
        raise UserError(_("Live events are held in servers that have added me."))
    if reason := await audience.why_not_public(interaction):
        raise UserError(reason)
    await check_admitted(interaction)
    if missing := missing_permissions(interaction):
        refusal = _(
            "I can't run an event here without **{permissions}**. Ask an admin to allow that for "
            "me in this channel's settings."
        )
        raise UserError(refusal, permissions=listed(missing))
    if not audience.claim_game_card(interaction):
        raise UserError(_("You have posted a lot just now. Try again in a minute."))
