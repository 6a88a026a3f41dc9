"""`/rps play`, and the buttons that move a game on."""

from discord import app_commands

from bot.chat import options, replies
from bot.chat.actions import Action, Buttons, chosen
from bot.chat.audience import claim_share, why_not_public
from bot.chat.cards import Card, button, lines, plain
from bot.chat.interaction import Interaction
from bot.chat.links import PLAY
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rules import ROUNDS
from bot.features.play import service
from bot.features.play.cards import game
from bot.features.play.service import Clash, Leaving, Look, Request
from bot.services.matches import Match

BUTTONS = Buttons()

# The game to give up, then the request: opponent, settings, fresh, private and charts.
_SWITCH_AT_NO_COST = Action[int, str, str, bool, str, str]("switch")
_SWITCH_AS_A_LOSS = Action[int, str, str, bool, str, str]("switch-loss")
_RESUME = Action[str, str]("resume")
_FLAG_FIELDS = {None: "", False: "0", True: "1"}
_FLAGS = {field: flag for flag, field in _FLAG_FIELDS.items()}


@app_commands.command(name="play", description="Play 20 rounds against an opponent that learns you")
@app_commands.choices(opponent=options.OPPONENT_CHOICES)
@options.describe_settings
@app_commands.describe(
    opponent="Who to play (at first the Learner, then whoever you played last)",
    fresh="Face a blank opponent for this game only, leaving its memory of you alone",
    private="Show the game to you alone",
    charts="Turn off for a text-only card",
)
async def play_command(
    interaction: Interaction,
    opponent: str | None = None,
    learning_rate: options.LearningRate | None = None,
    exploration: options.Exploration | None = None,
    memory: options.Memory | None = None,
    fresh: bool | None = None,
    private: bool | None = None,
    charts: bool | None = None,
) -> None:
    settings = options.given_settings(
        learning_rate=learning_rate, exploration=exploration, memory=memory
    )
    await _start(interaction, Request(opponent, settings, fresh, private, charts))


@BUTTONS.on(game.THROW)
async def _on_throw(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    match = await service.throw(interaction.client.ctx, interaction.user.id, match_id, number, move)
    await _redraw(interaction, match)


@BUTTONS.on(PLAY)
async def _on_play(interaction: Interaction, opponent: str) -> None:
    await _start(interaction, Request(opponent or None))


@BUTTONS.on(game.REMATCH)
async def _on_rematch(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await _start(interaction, Request(match.opponent, match.settings, match.fresh))


@BUTTONS.on(game.NEXT_OPPONENT)
async def _on_next_opponent(interaction: Interaction, match_id: int) -> None:
    await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await _start(interaction, Request(chosen(interaction)[0]))


@BUTTONS.on(_RESUME)
async def _on_resume(interaction: Interaction, private: str, charts: str) -> None:
    await _start(interaction, Request(private=_FLAGS[private], charts=_FLAGS[charts]))


def _handle_switch(action: Action[int, str, str, bool, str, str], *, as_a_loss: bool) -> None:
    @BUTTONS.on(action)
    async def on_switch(
        interaction: Interaction,
        match_id: int,
        opponent: str,
        values: str,
        fresh: bool,
        private: str,
        charts: str,
    ) -> None:
        pairs = zip(OPPONENTS[opponent].settings, values.split(), strict=False)
        settings = {setting.name: float(value) for setting, value in pairs}
        request = Request(opponent, settings, fresh, _FLAGS[private], _FLAGS[charts])
        await _start(interaction, request, Leaving(match_id, as_a_loss))


_handle_switch(_SWITCH_AT_NO_COST, as_a_loss=False)
_handle_switch(_SWITCH_AS_A_LOSS, as_a_loss=True)


@BUTTONS.on(game.GIVE_UP)
async def _on_give_up(interaction: Interaction, match_id: int) -> None:
    await _give_up(interaction, Leaving(match_id, as_a_loss=False))


@BUTTONS.on(game.TAKE_THE_LOSS)
async def _on_take_the_loss(interaction: Interaction, match_id: int) -> None:
    await _give_up(interaction, Leaving(match_id, as_a_loss=True))


@BUTTONS.on(game.KEEP_PLAYING)
async def _on_keep_playing(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await _redraw(interaction, match)


@BUTTONS.on(game.MIND)
async def _on_mind(interaction: Interaction, match_id: int) -> None:
    seen = await service.look(interaction.client.ctx, interaction.user.id, match_id)
    if isinstance(seen, Look):
        await replies.send(interaction, game.mind_card(seen))
    else:
        await _redraw(interaction, seen)


@BUTTONS.on(game.MIND_AGAIN)
async def _on_mind_again(interaction: Interaction, match_id: int) -> None:
    seen = await service.look(interaction.client.ctx, interaction.user.id, match_id)
    if isinstance(seen, Look):
        await replies.edit(interaction, game.mind_card(seen))
    else:
        await _redraw(interaction, seen)


@BUTTONS.on(game.SHARE)
async def _on_share(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await claim_share(interaction)
    await replies.send(interaction, game.shared_card(match, _name(interaction)), private=False)


async def _give_up(interaction: Interaction, leaving: Leaving) -> None:
    if match := await service.give_up(interaction.client.ctx, interaction.user.id, leaving):
        await _redraw(interaction, match, giving_up=True)
    else:
        await replies.edit(interaction, game.dropped_card())


async def _start(
    interaction: Interaction, request: Request, leaving: Leaving | None = None
) -> None:
    confined = await why_not_public(interaction)
    match = await service.start(
        interaction.client.ctx,
        interaction.user.id,
        request,
        guild_id=interaction.guild_id,
        may_be_public=not confined,
        leaving=leaving,
    )
    if isinstance(match, Clash):
        # A Switch that no longer holds has its card replaced by one that does.
        show = replies.edit if leaving else replies.send
        await show(interaction, _clash_card(match, request))
        return
    client = interaction.client
    if not (match.private or confined) and client.game_cards.use(match.player_id, client.ctx.now()):
        confined = "You have posted a lot of cards just now."
    private = match.private or bool(confined)
    await replies.send(interaction, game.game_card(match, _name(interaction)), private=private)
    if private and not await service.prefers_private(client.ctx, match.player_id):
        # A message of its own, so that the card keeps its height.
        reason = confined or "This game began in private. Your next will be public."
        await replies.send(interaction, Card(f"Only you can see this game. {reason}"))


async def _redraw(interaction: Interaction, match: Match, *, giving_up: bool = False) -> None:
    card = game.game_card(match, _name(interaction), giving_up=giving_up)
    # A game made private half way must not go on showing on its old public card.
    if match.private and not replies.clicked_privately(interaction):
        await replies.send(interaction, card)
    else:
        await replies.edit(interaction, card)


def _name(interaction: Interaction) -> str:
    return plain(interaction.user.display_name)


def _clash_card(clash: Clash, request: Request) -> Card:
    match = clash.open
    wanted = [*game.settings_in_words(clash.settings), *(["fresh"] if request.fresh else [])]
    flags = _FLAG_FIELDS[request.private], _FLAG_FIELDS[request.charts]
    switch = _SWITCH_AS_A_LOSS if match.rounds else _SWITCH_AT_NO_COST
    switch_id = switch(
        match.id,
        clash.opponent,
        " ".join(map(str, clash.settings.values())),
        bool(request.fresh),
        *flags,
    )
    return Card(
        lines(
            "### You have a game open",
            f"It is against **{match.opponent_title}**, at round {match.next_round} of {ROUNDS}.",
            f"Switching to **{OPPONENTS[clash.opponent].title}**"
            + (f" ({', '.join(wanted)})" if wanted else "")
            + (" gives it up, as a loss." if match.rounds else " calls it off, at no cost."),
        ),
        [button("Resume", _RESUME(*flags), "primary"), button("Switch", switch_id, "danger")],
    )
