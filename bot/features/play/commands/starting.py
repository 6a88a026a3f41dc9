"""`/rps play` and `/play`, and every button that starts or resumes a casual game."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import why_not_public
from bot.chat.cards import Part
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.chat.links import PLAY, PLAY_PRESET, PLAY_TABLE, START_TABLE
from bot.core.errors import UserError
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.presets import PRESETS, preset_key
from bot.core.games.writing import as_text
from bot.core.opponents.catalog import MYSTERY, PARTNERS, SIDE_NAMES
from bot.core.table_game import ROCK_PAPER_SCISSORS, TableGame
from bot.features.duels.commands.challenging import challenge_friend
from bot.features.play import rules, service
from bot.features.play.cards import clash
from bot.features.play.cards.details import settings_from_field
from bot.features.play.cards.parts import NEXT_OPPONENT, REMATCH
from bot.features.play.cards.rps_result import BEAT
from bot.features.play.cards.table_result import SAME_TABLE, table_of
from bot.features.play.commands.showing import post
from bot.features.play.service import Clash, Leaving, Request
from bot.i18n import N_
from bot.screens import opponent_options, table_input
from bot.screens.pictures.table_board import prepared
from bot.screens.rounds import nothing_to_resume
from bot.services.matches import visible_match

BUTTONS = Buttons(table_input.BUTTONS)

_MOST_OPTIONS = 5
_FLAGS = {field: flag for flag, field in clash.FLAG_FIELDS.items()}
# A Switch's id has no room for this preset's key beside an opponent's settings.
_RPS_FIELD = "rps"


@app_commands.command(
    name="play", description=N_("Play 20 rounds against an opponent that learns you")
)
@app_commands.choices(opponent=opponent_options.OPPONENT_CHOICES)
@opponent_options.describe_settings
@app_commands.describe(
    opponent=N_("Who to play (at first the Learner, then whoever you played last)"),
    fresh=N_("Face a blank opponent for this game only, leaving its memory of you alone"),
    private=N_("Show the game to you alone"),
    charts=N_("Turn off for a text-only card"),
)
async def rps_play_command(
    interaction: Interaction,
    opponent: str | None = None,
    learning_rate: opponent_options.LearningRate | None = None,
    exploration: opponent_options.Exploration | None = None,
    memory: opponent_options.Memory | None = None,
    fresh: bool | None = None,
    private: bool | None = None,
    charts: bool | None = None,
) -> None:
    settings = opponent_options.given_settings(
        learning_rate=learning_rate, exploration=exploration, memory=memory
    )
    await _start(
        interaction, Request(ROCK_PAPER_SCISSORS, opponent, settings, fresh, private, charts)
    )


@app_commands.command(
    name="play", description=N_("Play 20 rounds of any game against a learner or a friend")
)
@app_commands.choices(
    game=table_input.preset_choices(_MOST_OPTIONS),
    side=[
        app_commands.Choice(name=N_("Row (the kicker, in a penalty)"), value=SIDE_NAMES[ROW]),
        app_commands.Choice(name=N_("Column (the keeper, in a penalty)"), value=SIDE_NAMES[COLUMN]),
    ],
    opponent=[
        *opponent_options.TABLE_OPPONENT_CHOICES,
        app_commands.Choice(
            name=N_("Mystery partner (mystery): play it, then name it"), value=MYSTERY
        ),
    ],
)
@table_input.describe_table
@app_commands.describe(
    game=N_("A well-known game"),
    side=N_("Your side of the table (the rows, if left out)"),
    opponent=N_("Who to play (the Learner, or in a dilemma a mystery partner, if left out)"),
    rival=N_("A friend to play instead, unrated"),
)
async def play_command(
    interaction: Interaction,
    game: str | None = None,
    table: str | None = None,
    side: str | None = None,
    opponent: str = "",
    rival: discord.User | None = None,
) -> None:
    if rival and opponent:
        raise UserError(N_("Choose an opponent or a rival, not both."))
    if not (game or table or side or opponent or rival):
        match = await service.open_table_match(interaction.client.ctx, interaction.user.id)
        if match:
            await _start(interaction, Request(table_of(match)))
            return
    if not (game or table):
        game = "prisoners-dilemma" if opponent in (MYSTERY, *PARTNERS) else "rock-paper-scissors"
    seat, rival_id = SIDE_NAMES.index(side) if side else ROW, rival.id if rival else 0
    then = START_TABLE(seat, opponent, rival_id)
    found = await table_input.from_options(interaction, game, table, then=then, most=_MOST_OPTIONS)
    if found:
        await _play(interaction, found.game, seat, opponent, rival)


@BUTTONS.receives(START_TABLE)
async def _start_table(
    interaction: Interaction, table: ParsedTable, side: int, opponent: str, rival_id: int
) -> None:
    rival = await interaction.client.fetch_user(rival_id) if rival_id else None
    await _play(interaction, table.game, side, opponent, rival)


@BUTTONS.on(PLAY_PRESET)
async def _on_preset(interaction: Interaction, key: str) -> None:
    await _play(interaction, await _find_matrix(interaction, key), ROW, "")


@BUTTONS.on(PLAY_TABLE)
async def _on_table(interaction: Interaction) -> None:
    await _on_preset(interaction, "")


@BUTTONS.on(PLAY)
async def _on_play(interaction: Interaction, opponent: str) -> None:
    await _start(interaction, Request(opponent=opponent or None))


@BUTTONS.on(REMATCH)
async def _on_rematch(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    request = Request(table_of(match), match.opponent, saves_settings=False)
    if request.carries_over:
        request = replace(request, settings=match.settings, fresh=match.fresh)
    await _start(interaction, request)


@BUTTONS.on(NEXT_OPPONENT)
async def _on_next_opponent(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await _start(interaction, Request(table_of(match), chosen(interaction)[0]))


@BUTTONS.on(SAME_TABLE)
async def _on_same_table(interaction: Interaction, match_id: int, side: int) -> None:
    ctx = interaction.client.ctx
    match = await visible_match(ctx, interaction.user.id, interaction.guild_id, match_id)
    await _play(interaction, table_of(match).matrix, side, match.opponent)


@BUTTONS.on(BEAT)
async def _on_beat(
    interaction: Interaction, net: int, opponent: str, values: str, open_id: int, as_a_loss: bool
) -> None:
    settings = settings_from_field(opponent, values)
    request = Request(
        ROCK_PAPER_SCISSORS, opponent, settings, fresh=True, saves_settings=False, to_beat=net
    )
    await _start(interaction, request, Leaving(open_id, as_a_loss) if open_id else None)


@BUTTONS.on(clash.RESUME)
async def _on_resume(interaction: Interaction, match_id: int, private: str, charts: str) -> None:
    match = await service.resume_if_open(
        interaction.client.ctx,
        interaction.user.id,
        match_id,
        guild_id=interaction.guild_id,
        private=_FLAGS[private],
        charts=_FLAGS[charts],
    )
    if match:
        await post(interaction, match, await why_not_public(interaction))
    else:
        await replies.edit(interaction, nothing_to_resume())


@BUTTONS.on(clash.SWITCH)
async def _on_switch(
    interaction: Interaction,
    match_id: int,
    as_a_loss: bool,
    game_field: str,
    side: int,
    opponent: str,
    values: str,
    saves_settings: bool,
    fresh: bool,
    private: str,
    charts: str,
) -> None:
    game = await _game(interaction, await _find_matrix(interaction, game_field), side)
    settings = settings_from_field(opponent, values)
    request = Request(
        game, opponent, settings, fresh, _FLAGS[private], _FLAGS[charts], saves_settings
    )
    await _start(interaction, request, Leaving(match_id, as_a_loss))


async def _play(
    interaction: Interaction,
    matrix: MatrixGame,
    side: int,
    opponent: str,
    rival: discord.User | None = None,
) -> None:
    rules.check_opponent(matrix, opponent)
    if rival:
        await challenge_friend(interaction, rival, matrix, side)
    else:
        await _start(interaction, Request(await _game(interaction, matrix, side), opponent or None))


async def _start(
    interaction: Interaction, request: Request, leaving: Leaving | None = None
) -> None:
    why_private = await why_not_public(interaction)
    started = await service.start(
        interaction.client.ctx,
        interaction.user.id,
        request,
        guild_id=interaction.guild_id,
        may_be_public=not why_private,
        leaving=leaving,
    )
    if not isinstance(started, Clash):
        await post(interaction, started, why_private)
        return
    stale = leaving is not None and leaving.match_id != started.open.id
    field, embedded = await embed(interaction, request.game.matrix)
    card = clash.clash_card(started, request, field, embedded, stale=stale)
    # A Switch that no longer holds has its card replaced by one that does.
    await (replies.edit if leaving else replies.send)(interaction, card)


async def _game(interaction: Interaction, matrix: MatrixGame, side: int) -> TableGame:
    if matrix == ROCK_PAPER_SCISSORS.matrix:
        return ROCK_PAPER_SCISSORS
    return await compute(interaction, prepared, matrix, side)


async def embed(interaction: Interaction, matrix: MatrixGame) -> tuple[str, Part]:
    """What a card needs for `_find_matrix` to find it again: a preset's key, or else its text."""
    if matrix == ROCK_PAPER_SCISSORS.matrix:
        return _RPS_FIELD, None
    if key := preset_key(matrix):
        return key, None
    return "", table_input.embed(await compute(interaction, as_text, matrix))


async def _find_matrix(interaction: Interaction, key: str) -> MatrixGame:
    """The preset with this key, or else the table on the card that was clicked."""
    if key == _RPS_FIELD:
        return ROCK_PAPER_SCISSORS.matrix
    if key in PRESETS and table_input.fits(PRESETS[key], _MOST_OPTIONS):
        return PRESETS[key]
    return (await table_input.extract(interaction, _MOST_OPTIONS)).game
