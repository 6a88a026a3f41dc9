"""The host's commands and buttons."""

from discord import app_commands

from bot.chat import audience, replies
from bot.chat.actions import Buttons
from bot.chat.cards import Card
from bot.chat.feature import server_group
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.chat.permissions import check_admitted, missing_permissions
from bot.core.errors import UserError
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.presets import PRESETS
from bot.features.live.cards import parts
from bot.features.live.pictures.room import prepared
from bot.features.live.rules.experiment import MOST_OPTIONS
from bot.features.live.service import hosting
from bot.features.live.service.hosting import Plan
from bot.i18n import N_, _, listed
from bot.screens import table_input

BUTTONS = Buttons()
GROUP = server_group("live", N_("Play together, now, in this channel"), ())

_Seconds = app_commands.Range[int, 10, 300]
_RANDOM, _FIXED = "random", "fixed"


@GROUP.command(name="class", description=N_("Run an experiment: everyone plays one game, in pairs"))
@app_commands.choices(
    game=table_input.preset_choices(MOST_OPTIONS),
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
    rounds: app_commands.Range[int, 1, 30] = 10,
    seconds: _Seconds = 30,
    pairing: str = _RANDOM,
) -> None:
    await _check_place(interaction)
    if not game and not table:
        await _open_class(interaction, PRESETS["rock-paper-scissors"], rounds, seconds, pairing)
    elif found := await table_input.from_options(
        interaction, game, table, then=parts.CLASS(rounds, seconds, pairing), most=MOST_OPTIONS
    ):
        await _open_class(interaction, found.game, rounds, seconds, pairing)


@GROUP.command(name="knockout", description=N_("Run a rock-paper-scissors knockout for 2 to 256"))
@app_commands.describe(
    wins=N_("The wins that take a match, 1 to 5 (2 unless given)"),
    seconds=N_("The time to throw, 10 to 300 (20 unless given)"),
)
async def _knockout(
    interaction: Interaction, wins: app_commands.Range[int, 1, 5] = 2, seconds: _Seconds = 20
) -> None:
    await _check_place(interaction)
    await _open(interaction, Plan(None, wins, seconds))


@BUTTONS.receives(parts.CLASS)
async def _on_class(
    interaction: Interaction, found: ParsedTable, rounds: int, seconds: int, pairing: str
) -> None:
    await _check_place(interaction)
    await _open_class(interaction, found.game, rounds, seconds, pairing)


@BUTTONS.on(parts.ORDER)
async def _on_order(interaction: Interaction, event_id: int, number: int, order: str) -> None:
    ctx, manages = interaction.client.ctx, interaction.permissions.manage_guild
    channel_id, user_id = interaction.channel_id or 0, interaction.user.id
    done = await hosting.give_order(ctx, channel_id, event_id, number, order, user_id, manages)
    if replies.clicked_privately(interaction):
        await replies.edit(interaction, Card(_("That event has ended. You can start another.")))
    elif done:
        await replies.acknowledge(interaction)
    else:
        raise UserError(_("That tap changed nothing, because the event had already moved on."))


async def _open_class(
    interaction: Interaction, game: MatrixGame, rounds: int, seconds: int, pairing: str
) -> None:
    experiment = await compute(interaction, prepared, game)
    await _open(interaction, Plan(experiment, rounds, seconds, pairing == _FIXED))


async def _open(interaction: Interaction, plan: Plan) -> None:
    assert interaction.guild_id and interaction.channel_id  # noqa: PT018
    await audience.note_language(interaction)
    ctx, host_id = interaction.client.ctx, interaction.user.id
    event, is_new = await hosting.open_lobby(
        ctx, interaction.guild_id, interaction.channel_id, host_id, plan
    )
    may_stop = event.host_id == host_id or interaction.permissions.manage_guild
    await replies.send(
        interaction, parts.hosting_card() if is_new else parts.taken_card(event, may_stop)
    )


async def _check_place(interaction: Interaction) -> None:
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
