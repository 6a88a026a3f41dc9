"""`/rps play` and `/rps forget`, and the buttons on a game's cards."""

from dataclasses import replace

from discord import app_commands

from bot.chat import game_posts, replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share, why_not_public
from bot.chat.cards import Card, plain
from bot.chat.feature import Feature
from bot.chat.interaction import Interaction
from bot.chat.jobs import draw
from bot.chat.links import PLAY, REVIEW, VERIFY
from bot.core.errors import UserError
from bot.core.tells import Finding
from bot.features.play import notes, service
from bot.features.play.cards import details, game, mind, result, review, verify
from bot.features.play.service import Clash, Leaving, Look, Request
from bot.i18n import N_, _
from bot.screens import opponent_options
from bot.screens.pictures.score import running_score
from bot.services.matches import Match, visible_match

BUTTONS = Buttons()

_NOT_PLAYED = N_("There is nothing to look back on until that game has been played.")
_FLAGS = {field: flag for flag, field in game.FLAG_FIELDS.items()}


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
async def play_command(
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
    await _start(interaction, Request(opponent, settings, fresh, private, charts))


@BUTTONS.on(game.THROW)
async def _on_throw(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    match = await service.throw(interaction.client.ctx, interaction.user.id, match_id, number, move)
    await _redraw(interaction, match)


@BUTTONS.on(PLAY)
async def _on_play(interaction: Interaction, opponent: str) -> None:
    await _start(interaction, Request(opponent or None))


@BUTTONS.on(result.REMATCH)
async def _on_rematch(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    request = Request(match.opponent, match.settings, match.fresh, saves_settings=False)
    await _start(interaction, request)


@BUTTONS.on(result.NEXT_OPPONENT)
async def _on_next_opponent(interaction: Interaction, match_id: int) -> None:
    await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await _start(interaction, Request(chosen(interaction)[0]))


@BUTTONS.on(game.RESUME)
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
        await _post(interaction, match, await why_not_public(interaction))
    else:
        await replies.edit(interaction, game_posts.nothing_to_resume())


@BUTTONS.on(game.SWITCH)
async def _on_switch(
    interaction: Interaction,
    match_id: int,
    as_a_loss: bool,
    opponent: str,
    values: str,
    saves_settings: bool,
    fresh: bool,
    private: str,
    charts: str,
) -> None:
    settings = details.settings_from_field(opponent, values)
    request = Request(opponent, settings, fresh, _FLAGS[private], _FLAGS[charts], saves_settings)
    await _start(interaction, request, Leaving(match_id, as_a_loss))


def _handle_leaving(*, as_a_loss: bool) -> None:
    @BUTTONS.on(game.TAKE_THE_LOSS if as_a_loss else game.GIVE_UP)
    async def on_give_up(interaction: Interaction, match_id: int) -> None:
        leaving = Leaving(match_id, as_a_loss)
        if match := await service.give_up(interaction.client.ctx, interaction.user.id, leaving):
            await _redraw(interaction, match, giving_up=True)
        else:
            news = _("Game called off before the first throw. It does not count.")
            await replies.edit(interaction, game.news_card(news))


_handle_leaving(as_a_loss=False)
_handle_leaving(as_a_loss=True)


def _handle_looking(*, again: bool) -> None:
    @BUTTONS.on(mind.MIND_AGAIN if again else game.MIND)
    async def on_mind(interaction: Interaction, match_id: int) -> None:
        seen = await service.look(interaction.client.ctx, interaction.user.id, match_id)
        if isinstance(seen, Look):
            await (replies.edit if again else replies.send)(interaction, mind.mind_card(seen))
        else:
            await _redraw(interaction, seen)


_handle_looking(again=False)
_handle_looking(again=True)


@BUTTONS.on(game.KEEP_PLAYING)
async def _on_keep_playing(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await _redraw(interaction, match)


@BUTTONS.on(details.DETAILS)
async def _on_details(interaction: Interaction, match_id: int) -> None:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    await replies.send(interaction, details.details_card(match))


@BUTTONS.on(review.SHOW_TELL)
async def _on_show_tell(interaction: Interaction, match_id: int) -> None:
    match, finding = await _own_finding(interaction, match_id)
    if not finding:
        raise UserError(_NOT_PLAYED)
    await replies.send(interaction, Card(review.finding_lines(match, finding)))


@BUTTONS.on(result.SHARE)
async def _on_share(interaction: Interaction, match_id: int) -> None:
    match, finding = await _own_finding(interaction, match_id)
    await _share(interaction, match, finding and replace(finding, tell=None))


@BUTTONS.on(result.SHARE_TELL)
async def _on_share_tell(interaction: Interaction, match_id: int, agreed: bool) -> None:
    match, finding = await _own_finding(interaction, match_id)
    if finding and finding.tell and not agreed:
        await replies.send(interaction, result.share_question_card(match, finding))
    else:
        await _share(interaction, match, finding)


async def _own_finding(interaction: Interaction, match_id: int) -> tuple[Match, Finding | None]:
    match = await service.own_match(interaction.client.ctx, interaction.user.id, match_id)
    return match, (await notes.read(interaction.client.ctx, match)).finding


async def _share(interaction: Interaction, match: Match, finding: Finding | None) -> None:
    await claim_share(interaction)
    card = result.shared_card(match, _name(interaction), finding)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(result.BEAT)
async def _on_beat(
    interaction: Interaction, net: int, opponent: str, values: str, open_id: int, as_a_loss: bool
) -> None:
    settings = details.settings_from_field(opponent, values)
    request = Request(opponent, settings, fresh=True, saves_settings=False, to_beat=net)
    await _start(interaction, request, Leaving(open_id, as_a_loss) if open_id else None)


@BUTTONS.on(REVIEW)
async def _on_review(interaction: Interaction, match_id: int) -> None:
    match, own = await _finished_match(interaction, match_id)
    # Games store no names. A mention does here, where the one reader has just looked them up.
    player = _name(interaction) if own else f"<@{match.player_id}>"
    finding = (await notes.read(interaction.client.ctx, match)).finding if own else None
    await replies.send(interaction, review.review_card(match, player, finding, own))


@BUTTONS.on(review.WHY)
async def _on_why(interaction: Interaction, match_id: int) -> None:
    match, own = await _finished_match(interaction, match_id)
    title, summary = review.chart_words(match, own)
    results = [played.result for played in match.rounds]
    picture = match.charts and await draw(interaction, summary, running_score, results, title)
    await replies.send(interaction, review.why_card(match, picture or summary, own))


@BUTTONS.on(VERIFY)
async def _on_verify(interaction: Interaction, match_id: int) -> None:
    match = await _visible_match(interaction, match_id)
    played = len(match.rounds)
    if not (played or match.commitment):
        raise UserError(_NOT_PLAYED)
    card = verify.proof_card(match, played) if played else verify.promise_card(match)
    await replies.send(interaction, card)


@BUTTONS.on(verify.PICK_ROUND)
async def _on_pick_round(interaction: Interaction, match_id: int) -> None:
    match = await _visible_match(interaction, match_id)
    await replies.edit(interaction, verify.proof_card(match, int(chosen(interaction)[0])))


@app_commands.command(name="forget", description=N_("Wipe what an opponent has learnt about you"))
@app_commands.choices(opponent=opponent_options.OPPONENT_CHOICES)
@app_commands.describe(opponent=N_("Who should forget you (all of them, if left out)"))
async def forget_command(interaction: Interaction, opponent: str = "") -> None:
    await replies.send(interaction, game.forget_card(opponent))


@BUTTONS.on(game.FORGET)
async def _on_forget(interaction: Interaction, opponent: str) -> None:
    ended = await service.forget(interaction.client.ctx, interaction.user.id, opponent or None)
    await replies.edit(interaction, game.forgotten_card(opponent, ended))


@BUTTONS.on(game.CANCEL_FORGET)
async def _on_cancel_forget(interaction: Interaction) -> None:
    await replies.edit(interaction, game.news_card(_("Nothing was forgotten.")))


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
        stale = leaving is not None and leaving.match_id != match.open.id
        await show(interaction, game.clash_card(match, request, stale=stale))
    else:
        await _post(interaction, match, confined)


async def _post(interaction: Interaction, match: Match, confined: str | None) -> None:
    reason = await game_posts.post(
        interaction, match, await _game_card(interaction, match), confined
    )
    if reason and not await service.prefers_private(interaction.client.ctx, match.player_id):
        await game_posts.explain(interaction, reason)


async def _redraw(interaction: Interaction, match: Match, *, giving_up: bool = False) -> None:
    await game_posts.redraw(interaction, match, await _game_card(interaction, match, giving_up))


async def _game_card(interaction: Interaction, match: Match, giving_up: bool = False) -> Card:
    noted = await notes.read(interaction.client.ctx, match)
    return game.game_card(match, _name(interaction), noted, giving_up=giving_up)


def _name(interaction: Interaction) -> str:
    return plain(interaction.user.display_name)


async def _visible_match(interaction: Interaction, match_id: int) -> Match:
    ctx = interaction.client.ctx
    return await visible_match(ctx, interaction.user.id, interaction.guild_id, match_id)


async def _finished_match(interaction: Interaction, match_id: int) -> tuple[Match, bool]:
    """The game, and whether it is the viewer's own."""
    match = await _visible_match(interaction, match_id)
    if match.is_open or not match.rounds or match.table:
        raise UserError(_NOT_PLAYED)
    return match, match.player_id == interaction.user.id


FEATURE = Feature(rps_commands=(play_command, forget_command), buttons=BUTTONS)
