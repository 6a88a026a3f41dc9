"""`/play`, and the buttons on the cards of a game on a table."""

import discord
from discord import app_commands

from bot.chat import game_posts, replies
from bot.chat.actions import Action, Buttons, chosen, follow
from bot.chat.audience import claim_share, why_not_public
from bot.chat.cards import Card, Part, plain
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.jobs import compute
from bot.chat.links import DUEL_TABLE, PLAY, PLAY_PRESET, PLAY_TABLE, TABLE_REVIEW
from bot.core.errors import UserError
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame
from bot.core.games.presets import PRESETS
from bot.core.games.writing import as_text
from bot.core.opponents.catalog import PARTNERS, SIDE_NAMES
from bot.features.games import service
from bot.features.games.cards import game as cards
from bot.features.games.cards import result
from bot.features.play import service as casual
from bot.i18n import N_, _
from bot.screens import opponent_options, table_input
from bot.screens.pictures.table_board import prepared
from bot.services.matches import MYSTERY, Kind, Match, visible_match

BUTTONS = Buttons(table_input.BUTTONS)

_SETTLED = Action[int, str, int]("table-settled")
"""Go on with `/play` once its table is clear: the side, the opponent, and the rival or 0."""

_MOST_OPTIONS = 5
_RPS = "rock-paper-scissors"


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
        match = await service.open_match(interaction.client.ctx, interaction.user.id)
        if match:
            await follow(interaction, cards.again(match))
            return
    if not (game or table):
        game = "prisoners-dilemma" if opponent in (MYSTERY, *PARTNERS) else _RPS
    seat, rival_id = SIDE_NAMES.index(side) if side else ROW, rival.id if rival else 0
    interaction.extras["rival"] = rival
    then = _SETTLED(seat, opponent, rival_id)
    found = await table_input.from_options(interaction, game, table, then=then, most=_MOST_OPTIONS)
    if found:
        await _play(interaction, found.game, seat, opponent, rival_id)


@BUTTONS.on(_SETTLED)
async def _on_settled(interaction: Interaction, side: int, opponent: str, rival_id: int) -> None:
    await _play(interaction, await _named(interaction, ""), side, opponent, rival_id)


@BUTTONS.on(PLAY_PRESET)
async def _on_preset(interaction: Interaction, key: str) -> None:
    await _play(interaction, await _named(interaction, key), ROW, "")


@BUTTONS.on(PLAY_TABLE)
async def _on_table(interaction: Interaction) -> None:
    await _on_preset(interaction, "")


@BUTTONS.on(cards.THROW)
async def _on_throw(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    await _redraw(
        interaction, await casual.throw(ctx, player_id, match_id, number, move, Kind.TABLE)
    )


@BUTTONS.on(cards.AGAIN)
async def _on_again(interaction: Interaction, match_id: int, side: int, opponent: str) -> None:
    match = await _visible(interaction, match_id)
    await _start(interaction, cards.table_of(match).game, side, opponent)


@BUTTONS.on(cards.RESUME)
async def _on_resume(interaction: Interaction, match_id: int) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    match = await casual.resume_if_open(
        ctx, player_id, match_id, guild_id=interaction.guild_id, kind=Kind.TABLE
    )
    if match:
        await _post(interaction, match, await why_not_public(interaction))
    else:
        await replies.edit(interaction, game_posts.nothing_to_resume())


@BUTTONS.on(result.NEXT_OPPONENT)
async def _on_next_opponent(interaction: Interaction, match_id: int) -> None:
    table = cards.table_of(await _visible(interaction, match_id))
    await _start(interaction, table.game, table.side, chosen(interaction)[0])


@BUTTONS.on(cards.SWITCH)
async def _on_switch(
    interaction: Interaction, match_id: int, as_a_loss: bool, side: int, opponent: str, key: str
) -> None:
    game = await _named(interaction, key)
    await _start(interaction, game, side, opponent, casual.Leaving(match_id, as_a_loss))


@BUTTONS.on(cards.LEAVE)
async def _on_leave(interaction: Interaction, match_id: int, as_a_loss: bool) -> None:
    ctx, leaving = interaction.client.ctx, casual.Leaving(match_id, as_a_loss)
    if match := await casual.give_up(ctx, interaction.user.id, leaving, Kind.TABLE):
        await _redraw(interaction, match, giving_up=True)
    else:
        news = _("Game called off before the first throw. It does not count.")
        await replies.edit(interaction, Card(news))


@BUTTONS.on(cards.KEEP_PLAYING)
async def _on_keep_playing(interaction: Interaction, match_id: int) -> None:
    await _redraw(interaction, await _own(interaction, match_id))


@BUTTONS.on(result.GUESS)
async def _on_guess(interaction: Interaction, match_id: int) -> None:
    ctx, partner = interaction.client.ctx, chosen(interaction)[0]
    await _redraw(interaction, await service.guess(ctx, interaction.user.id, match_id, partner))


@BUTTONS.on(result.SHARE)
async def _on_share(interaction: Interaction, match_id: int) -> None:
    match = await _own(interaction, match_id)
    await claim_share(interaction)
    carrying = await _carry(interaction, cards.table_of(match).game)
    card = result.shared_card(match, _name(interaction), *carrying)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(TABLE_REVIEW)
async def _on_review(interaction: Interaction, match_id: int) -> None:
    match = await _visible(interaction, match_id)
    own = match.player_id == interaction.user.id
    # Games store no names. A mention does here, where the one reader has just looked them up.
    player = _name(interaction) if own else f"<@{match.player_id}>"
    await replies.send(interaction, result.last_card(match, player, own=own, dated=True))


@BUTTONS.on(result.WHY)
async def _on_why(interaction: Interaction, match_id: int) -> None:
    match = await _visible(interaction, match_id)
    await replies.send(interaction, result.why_card(match, _preset(cards.table_of(match).game)))


async def _play(
    interaction: Interaction, game: MatrixGame, side: int, opponent: str, rival_id: int = 0
) -> None:
    service.check_opponent(game, opponent)
    if rival_id:
        interaction.extras["game"] = game
        await follow(interaction, DUEL_TABLE(rival_id, side))
    elif game == PRESETS[_RPS]:
        await follow(interaction, PLAY(opponent))
    else:
        await _start(interaction, game, side, opponent)


async def _start(
    interaction: Interaction,
    game: MatrixGame,
    side: int,
    opponent: str,
    leaving: casual.Leaving | None = None,
) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    table = await compute(interaction, prepared, game, side)
    confined = await why_not_public(interaction)
    match = await service.start(
        ctx,
        player_id,
        table,
        opponent,
        guild_id=interaction.guild_id,
        may_be_public=not confined,
        leaving=leaving,
    )
    if isinstance(match, service.Clash):
        stale = leaving is not None and leaving.match_id != match.open.id
        carrying = await _carry(interaction, game)
        card = cards.clash_card(match.open, table, opponent, *carrying, stale=stale)
        # A Switch that no longer holds has its card replaced by one that does.
        await (replies.edit if leaving else replies.send)(interaction, card)
    else:
        await _post(interaction, match, confined)


async def _post(interaction: Interaction, match: Match, confined: str | None) -> None:
    card = cards.round_card(match, _name(interaction))
    reason = await game_posts.post(interaction, match, card, confined)
    if reason and not await casual.prefers_private(interaction.client.ctx, match.player_id):
        await game_posts.explain(interaction, reason)


async def _redraw(interaction: Interaction, match: Match, *, giving_up: bool = False) -> None:
    if match.is_open:
        card = cards.round_card(match, _name(interaction), giving_up=giving_up)
    else:
        card = result.last_card(match, _name(interaction))
    await game_posts.redraw(interaction, match, card)


async def _named(interaction: Interaction, key: str) -> MatrixGame:
    """The preset with this key, or else the table on the card that was clicked."""
    if key in PRESETS and table_input.fits(PRESETS[key], _MOST_OPTIONS):
        return PRESETS[key]
    return (await table_input.carried(interaction, _MOST_OPTIONS)).game


async def _carry(interaction: Interaction, game: MatrixGame) -> tuple[str, Part]:
    """What a card needs for `_named` to find `game`."""
    if key := _preset(game):
        return key, None
    return "", table_input.kept(await compute(interaction, as_text, game))


def _preset(game: MatrixGame) -> str:
    return next((key for key, known in PRESETS.items() if known == game), "")


async def _own(interaction: Interaction, match_id: int) -> Match:
    return await casual.own_match(interaction.client.ctx, interaction.user.id, match_id, Kind.TABLE)


async def _visible(interaction: Interaction, match_id: int) -> Match:
    ctx = interaction.client.ctx
    return await visible_match(ctx, interaction.user.id, interaction.guild_id, match_id)


def _name(interaction: Interaction) -> str:
    return plain(interaction.user.display_name)


FEATURE = Feature(commands=(play_command,), buttons=BUTTONS)
