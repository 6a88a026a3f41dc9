"""`/tournament play`, and a stage's card from its first round to its rule."""

from functools import partial

from discord import app_commands

from bot.chat import replies, rounds
from bot.chat.actions import Action, Buttons
from bot.chat.cards import Card, button, lines, timestamp
from bot.chat.interaction import Interaction
from bot.chat.links import VERIFY
from bot.core.gauntlet import HABITS, STAGES, share_taken
from bot.core.rules import ROUNDS
from bot.features.tournaments.commands.links import PLAY, POST, STANDINGS
from bot.features.tournaments.commands.server import missing_permissions, where
from bot.features.tournaments.commands.standings import nothing_card, standings_card
from bot.features.tournaments.service import play, results
from bot.features.tournaments.service.channels import PostKind
from bot.features.tournaments.service.play import Over, Stage
from bot.i18n import signed

BUTTONS = Buttons()

# The tournament, the round counting through all its stages, and the move.
_THROW = Action[int, int, int]("stage-throw")
_NEXT_STAGE = Action[int]("next-stage")
_MOST_LISTED = 10


@app_commands.command(name="play", description="Start or resume your next stage, in private")
async def play_command(interaction: Interaction) -> None:
    await _start(interaction)


@BUTTONS.on(PLAY)
async def _on_play(interaction: Interaction) -> None:
    await _start(interaction)


@BUTTONS.on(POST)
async def _on_post(interaction: Interaction, tournament_id: int, kind: str) -> None:
    if kind == PostKind.RESULTS:
        await replies.send(interaction, await standings_card(interaction, tournament_id))
    else:
        # Even an old post leads to the week that is open, which may have opened in silence.
        await _start(interaction)


@BUTTONS.on(_NEXT_STAGE)
async def _on_next_stage(interaction: Interaction, tournament_id: int) -> None:
    await _start(interaction, only=tournament_id)


@BUTTONS.on(_THROW)
async def _on_throw(interaction: Interaction, tournament_id: int, number: int, move: int) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    stage = await play.throw(ctx, player_id, *where(interaction), tournament_id, number, move)
    if isinstance(stage, Over):
        news = "**Time is up.** That throw came after the close, so it was not played."
        await replies.edit(interaction, await standings_card(interaction, tournament_id, news=news))
    else:
        await replies.edit(interaction, _stage_card(stage))


async def _start(interaction: Interaction, only: int | None = None) -> None:
    stage = await play.start(
        interaction.client.ctx,
        interaction.user.id,
        interaction.user.display_name,
        *where(interaction),
        can_post=not missing_permissions(interaction),
        only=only,
    )
    if stage is None:
        card = await _elsewhere_card(interaction)
    elif isinstance(stage, Over):
        is_open = stage.tournament.is_open
        news = "You have played all five stages." if is_open else "That tournament has closed."
        card = await standings_card(interaction, stage.tournament.id, news=news)
    else:
        card = _stage_card(stage)
    await replies.send(interaction, card)


async def _elsewhere_card(interaction: Interaction) -> Card:
    guild_id, _ = where(interaction)
    running = await results.open_in(interaction.client.ctx, guild_id)
    if not running:
        return nothing_card("No tournament is open in this server.")
    pointers = (
        f"- <#{each.channel_id}>, closing {timestamp(each.closes_at, 'R')}"
        for each in running[:_MOST_LISTED]
    )
    return Card(lines("No tournament is open here. Run `/tournament play` in:", *pointers))


def _stage_card(stage: Stage) -> Card:
    return _round_card(stage) if stage.match.is_open else _last_card(stage)


def _round_card(stage: Stage) -> Card:
    match, tournament = stage.match, stage.tournament
    number = (stage.number - 1) * ROUNDS + match.next_round
    repeat = tournament.week is not None and not stage.in_season
    return Card(
        lines(
            f"### Round {match.next_round} of {ROUNDS}",
            f"Stage {stage.number} of {STAGES}: **{HABITS[match.opponent].title}**",
            f"💡 {stage.hint}",
            "-# It keeps its habit three times in four.",
        ),
        rounds.scoreboard(match),
        rounds.move_buttons(partial(_THROW, tournament.id, number)),
        lines(
            f"-# Total {signed(stage.total)} · closes {timestamp(tournament.closes_at, 'R')}",
            "-# The season counts only your first entry of a week, so not this one." * repeat,
            rounds.seal_line(match),
        ),
        [button("Verify", VERIFY(match.id))],
    )


def _last_card(stage: Stage) -> Card:
    match, tournament = stage.match, stage.tournament
    net, is_last = match.tally.net, stage.number == STAGES
    if is_last:
        so_far = f"🏁 **Total {signed(stage.total)}** after all {STAGES} stages."
    else:
        so_far = f"**Total {signed(stage.total)}** after {stage.number} of {STAGES} stages."
    return Card(
        lines(f"### Stage {stage.number}: you scored {signed(net)}", so_far),
        rounds.odds_picture(match),
        rounds.history(match.rounds),
        match.verdict,
        share_taken(match.rounds),
        [
            button("Standings", STANDINGS(tournament.id), "primary")
            if is_last
            else button("Next stage", _NEXT_STAGE(tournament.id), "primary"),
            button("Verify", VERIFY(match.id)),
        ],
        colour=rounds.RESULT_COLOURS[match.tally.outcome],
    )
