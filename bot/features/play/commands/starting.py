"""`/rps play` and `/play`, and the buttons that choose a game or an opponent."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import why_not_public
from bot.chat.interaction import Interaction
from bot.chat.links import (
    PLAY,
    PLAY_PRESET,
    PLAY_TABLE,
    START_TABLE,
    START_TREE,
)
from bot.core.errors import UserError
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.trees.parsed_tree import ParsedTree
from bot.core.groups.seated import SeatedGame
from bot.core.opponents.catalog import MYSTERY, PARTNERS, SIDE_NAMES
from bot.core.opponents.regret_matching import RegretMatching
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.core.tree_game import TreeGame
from bot.features.duels.commands.challenging import challenge_friend
from bot.features.play import rules, service
from bot.features.play.cards.parts import CHANGE_OPPONENT, NEXT_OPPONENT, REMATCH
from bot.features.play.cards.table_result import SAME_TABLE, table_of
from bot.features.play.commands import lookup, switching
from bot.features.play.commands.showing import redraw
from bot.features.play.service import Clash, Leaving, Request
from bot.i18n import N_
from bot.screens import opponent_options, preset_options, table_input, tree_input
from bot.screens.playable import GAMES, MOST_OPTIONS, TITLES, Rules

BUTTONS = Buttons(table_input.BUTTONS, tree_input.BUTTONS)


@app_commands.command(
    name="play", description=N_("Play 20 rounds against an opponent that learns you")
)
@app_commands.choices(opponent=opponent_options.OPPONENT_CHOICES)
# This replaces the shared description, whose starting rate is autoplay's.
@app_commands.describe(
    learning_rate=N_("For mwu: how hard it reacts to each round, 0.01 to 5 (at first 0.5)"),
)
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
    request = Request(ROCK_PAPER_SCISSORS, opponent, settings, fresh, private, charts)
    await switching.start_rps(interaction, request)


@app_commands.command(
    name="play", description=N_("Play 20 rounds of any game against a learner or a friend")
)
@app_commands.choices(
    side=[
        app_commands.Choice(
            name=N_("Row, or player 1 (the kicker, in a penalty)"), value=SIDE_NAMES[ROW]
        ),
        app_commands.Choice(
            name=N_("Column, or player 2 (the keeper, in a penalty)"), value=SIDE_NAMES[COLUMN]
        ),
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
    side=N_("Your side (the rows, or player 1, if left out)"),
    opponent=N_("Who to play (the Learner, or in a dilemma a mystery partner, if left out)"),
    rival=N_("A friend to play instead, unrated"),
    tree=tree_input.OPTION_HINT,
)
async def play_command(
    interaction: Interaction,
    game: str | None = None,
    table: str | None = None,
    side: str | None = None,
    opponent: str = "",
    rival: discord.User | None = None,
    tree: str | None = None,
) -> None:
    if rival and opponent:
        raise UserError(N_("Choose an opponent or a rival, not both."))
    if not (game or table or tree or side or opponent or rival):
        match = await service.open_table_match(interaction.client.ctx, interaction.user.id)
        if match and await switching.resume(interaction, match.id):
            return
    if not (game or table or tree):
        game = "prisoners-dilemma" if opponent in (MYSTERY, *PARTNERS) else "rock-paper-scissors"
    seat, rival_id = SIDE_NAMES.index(side) if side else ROW, rival.id if rival else 0
    as_table, as_tree = START_TABLE(seat, opponent, rival_id), START_TREE(seat, opponent, rival_id)
    if tree and (game or table):
        error = UserError(N_("Give just one of game, table and tree."))
        await replies.send(interaction, tree_input.refusal_card(error, tree, as_tree))
    elif tree:
        if typed := await tree_input.from_text(interaction, tree, then=as_tree):
            await _play(interaction, typed.tree, seat, opponent, rival)
    elif game and not table:
        chosen_game = GAMES[preset_options.chosen_key(game, TITLES)]
        await _play(interaction, chosen_game, seat, opponent, rival)
    elif game or not await tree_input.took(interaction, table or "", then=as_tree):
        read = table_input.from_options(interaction, game, table, then=as_table, most=MOST_OPTIONS)
        if found := await read:
            await _play(interaction, found.game, seat, opponent, rival)


@play_command.autocomplete("game")
async def _suggest(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return preset_options.suggestions(typed, TITLES)


@BUTTONS.receives(START_TREE)
async def _on_tree_entered(
    interaction: Interaction, tree: ParsedTree, side: int, opponent: str, rival_id: int
) -> None:
    rival = await interaction.client.fetch_user(rival_id) if rival_id else None
    await _play(interaction, tree.tree, side, opponent, rival)


@BUTTONS.receives(START_TABLE)
async def _on_table_entered(
    interaction: Interaction, table: ParsedTable, side: int, opponent: str, rival_id: int
) -> None:
    rival = await interaction.client.fetch_user(rival_id) if rival_id else None
    await _play(interaction, table.game, side, opponent, rival)


@BUTTONS.on(PLAY_PRESET)
async def _on_preset(interaction: Interaction, key: str) -> None:
    await _play(interaction, await switching.find_game(interaction, key), ROW, "")


@BUTTONS.on(PLAY_TABLE)
async def _on_table(interaction: Interaction) -> None:
    await _on_preset(interaction, "")


@BUTTONS.on(PLAY)
async def _on_play(interaction: Interaction, opponent: str) -> None:
    await _play(interaction, ROCK_PAPER_SCISSORS.matrix, ROW, opponent)


@BUTTONS.on(REMATCH)
async def _on_rematch(interaction: Interaction, match_id: int) -> None:
    await switching.start_same_game(interaction, match_id, "")


@BUTTONS.on(NEXT_OPPONENT)
async def _on_next_opponent(interaction: Interaction, match_id: int) -> None:
    await switching.start_same_game(interaction, match_id, chosen(interaction)[0])


@BUTTONS.on(CHANGE_OPPONENT)
async def _on_change_opponent(interaction: Interaction, match_id: int) -> None:
    """Replace a game that has not begun, on the same card. A late choice changes nothing."""
    match, opponent = await lookup.own(interaction, match_id), chosen(interaction)[0]
    if match.is_open and match.next_step == 1 and opponent != match.opponent:
        ctx, player_id = interaction.client.ctx, interaction.user.id
        request = await service.request_like(ctx, player_id, match_id, opponent)
        started = await service.start(
            ctx,
            player_id,
            replace(request, fresh=match.fresh),
            guild_id=interaction.guild_id,
            may_be_public=not (match.private or await why_not_public(interaction)),
            leaving=Leaving(match_id, as_a_loss=False),
        )
        match = started.open if isinstance(started, Clash) else started
    await redraw(interaction, match)


@BUTTONS.on(SAME_TABLE)
async def _on_same_table(interaction: Interaction, match_id: int, side: int) -> None:
    match = await lookup.visible(interaction, match_id)
    if isinstance(match.game, SeatedGame):
        game: Rules = match.game.rules
    else:
        game = match.game.tree if isinstance(match.game, TreeGame) else table_of(match).matrix
    await _play(interaction, game, side, match.opponent)


async def _play(
    interaction: Interaction,
    game: Rules,
    side: int,
    opponent: str,
    rival: discord.User | None = None,
) -> None:
    if isinstance(game, MatrixGame):
        rules.check_opponent(game, opponent)
    if rival:
        await challenge_friend(interaction, rival, game, side)
    elif game == ROCK_PAPER_SCISSORS.matrix and opponent != RegretMatching.name:
        # The Regret matcher has no remarks or mind to show, so it plays this as any other table.
        await switching.start_rps(interaction, Request(opponent=opponent or None))
    else:
        await switching.start_game(interaction, game, side, opponent)
