"""Starts or resumes a casual game or, if a different one is open, offers to switch."""

from bot.chat import replies
from bot.chat.actions import Buttons
from bot.chat.audience import why_not_public
from bot.chat.cards import Part
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.chat.links import (
    EMBEDDED_TREE,
    PLAY_HOMEWORK,
)
from bot.core.games.trees import outline
from bot.core.games.trees.parsed_tree import ParsedTree
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.tree import Tree
from bot.core.groups.catalog import GROUP_GAMES, loads
from bot.core.groups.game import GroupGame
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.features.play import service
from bot.features.play.cards import clash as clash_cards
from bot.features.play.cards.details import settings_field, settings_from_field
from bot.features.play.cards.rps_result import BEAT
from bot.features.play.commands.showing import post
from bot.features.play.service import Clash, Leaving, Request
from bot.i18n import _
from bot.screens import table_input, tree_input
from bot.screens.playable import GAMES, MOST_OPTIONS, Rules, game_for, prepare
from bot.screens.rounds import nothing_to_resume

BUTTONS = Buttons()

_FLAGS = {field: flag for flag, field in clash_cards.FLAG_FIELDS.items()}


@BUTTONS.on(PLAY_HOMEWORK)
async def _on_homework(interaction: Interaction, key: str, open_id: int, as_a_loss: bool) -> None:
    is_rps = GAMES[key] == ROCK_PAPER_SCISSORS.matrix
    request = Request() if is_rps else Request(await compute(interaction, game_for, key))
    leaving = Leaving(open_id, as_a_loss) if open_id else None
    if clash := await _start(interaction, request, leaving, _("It is homework.")):
        await _offer_switch(interaction, clash, PLAY_HOMEWORK(key, *clash.leaving))


@BUTTONS.on(BEAT)
async def _on_beat(
    interaction: Interaction, net: int, opponent: str, values: str, open_id: int, as_a_loss: bool
) -> None:
    settings = settings_from_field(opponent, values)
    request = Request(
        ROCK_PAPER_SCISSORS, opponent, settings, fresh=True, saves_settings=False, to_beat=net
    )
    if clash := await _start(
        interaction, request, Leaving(open_id, as_a_loss) if open_id else None
    ):
        await _offer_switch(interaction, clash, BEAT(net, opponent, values, *clash.leaving))


@BUTTONS.on(clash_cards.RESUME)
async def _on_resume(interaction: Interaction, match_id: int, private: str, charts: str) -> None:
    if not await resume(interaction, match_id, _FLAGS[private], _FLAGS[charts]):
        await replies.edit(interaction, nothing_to_resume())


@BUTTONS.on(clash_cards.SWITCH_TO_RPS)
async def _on_switch_to_rps(
    interaction: Interaction,
    open_id: int,
    as_a_loss: bool,
    opponent: str,
    values: str,
    fresh: bool,
    private: str,
    charts: str,
) -> None:
    settings = settings_from_field(opponent, values)
    request = Request(
        ROCK_PAPER_SCISSORS, opponent, settings, fresh, _FLAGS[private], _FLAGS[charts]
    )
    await start_rps(interaction, request, Leaving(open_id, as_a_loss))


@BUTTONS.on(clash_cards.SWITCH_TO_TABLE)
async def _on_switch_to_table(
    interaction: Interaction, open_id: int, as_a_loss: bool, key: str, side: int, opponent: str
) -> None:
    game = await find_game(interaction, key)
    await start_game(interaction, game, side, opponent, Leaving(open_id, as_a_loss))


@BUTTONS.on(clash_cards.SWITCH_TO_SAME)
async def _on_switch_to_same(
    interaction: Interaction, open_id: int, as_a_loss: bool, match_id: int, opponent: str
) -> None:
    await start_same_game(interaction, match_id, opponent, Leaving(open_id, as_a_loss))


# Each way to start a game supplies the id of the Switch button that repeats its request.


async def start_rps(
    interaction: Interaction, request: Request, leaving: Leaving | None = None
) -> None:
    if clash := await _start(interaction, request, leaving):
        name, settings, fresh = clash.wanted
        display = clash_cards.display_fields(request)
        switch_id = clash_cards.SWITCH_TO_RPS(
            *clash.leaving, name, settings_field(settings), fresh, *display
        )
        await _offer_switch(interaction, clash, switch_id)


async def start_game(
    interaction: Interaction,
    game: Rules,
    side: int,
    opponent: str,
    leaving: Leaving | None = None,
) -> None:
    prepared = await compute(interaction, prepare, game, side)
    if clash := await _start(interaction, Request(prepared, opponent or None), leaving):
        key, embedded = await _key_or_embed(interaction, game)
        switch_id = clash_cards.SWITCH_TO_TABLE(*clash.leaving, key, side, clash.wanted.name)
        await _offer_switch(interaction, clash, switch_id, embedded)


async def start_same_game(
    interaction: Interaction, match_id: int, opponent: str, leaving: Leaving | None = None
) -> None:
    ctx = interaction.client.ctx
    request = await service.request_like(ctx, interaction.user.id, match_id, opponent or None)
    if clash := await _start(interaction, request, leaving):
        switch_id = clash_cards.SWITCH_TO_SAME(*clash.leaving, match_id, opponent)
        await _offer_switch(interaction, clash, switch_id)


async def _start(
    interaction: Interaction,
    request: Request,
    leaving: Leaving | None,
    why_private: str | None = None,
) -> Clash | None:
    """Start or resume the game and post its card, unless a different game is open."""
    why_private = why_private or await why_not_public(interaction)
    started = await service.start(
        interaction.client.ctx,
        interaction.user.id,
        request,
        guild_id=interaction.guild_id,
        may_be_public=not why_private,
        leaving=leaving,
    )
    if isinstance(started, Clash):
        return started
    await post(interaction, started, why_private)
    return None


async def _offer_switch(
    interaction: Interaction, clash: Clash, switch_id: str, embedded: Part = None
) -> None:
    # If an out-of-date Switch was pressed, the new card replaces the one that it was on.
    reply = replies.edit if clash.tried_to_leave else replies.send
    await reply(interaction, clash_cards.clash_card(clash, switch_id, embedded))


async def resume(
    interaction: Interaction, match_id: int, private: bool | None = None, charts: bool | None = None
) -> bool:
    """Post the game's card again. Return False if the game has ended."""
    match = await service.resume_if_open(
        interaction.client.ctx,
        interaction.user.id,
        match_id,
        guild_id=interaction.guild_id,
        private=private,
        charts=charts,
    )
    if match:
        await post(interaction, match, await why_not_public(interaction))
    return match is not None


async def find_game(interaction: Interaction, key: str) -> Rules:
    """The preset with this key, or else the table or the tree on the card that was clicked."""
    if key in GAMES:
        return GAMES[key]
    if key.partition(" ")[0] in GROUP_GAMES:
        return loads(key)
    if key == EMBEDDED_TREE:
        return (await tree_input.extract(interaction)).tree
    return (await table_input.extract(interaction, MOST_OPTIONS)).game


async def _key_or_embed(interaction: Interaction, game: Rules) -> tuple[str, Part]:
    """How a card refers to a game, for `find_game`."""
    if isinstance(game, GroupGame):
        return game.dumps(), None
    if not isinstance(game, Tree):
        return await table_input.key_or_embed(interaction, game)
    if key := next((key for key, tree in TREE_PRESETS.items() if tree == game), None):
        return key, None
    text = await compute(interaction, outline.write, game)
    return EMBEDDED_TREE, tree_input.embed(ParsedTree(game, text.rstrip()))
