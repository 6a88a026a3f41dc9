"""`/tournament`."""

from functools import partial

from bot.chat import links, replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share, has_access, why_locked_out
from bot.chat.cards import Card
from bot.chat.feature import server_group
from bot.chat.interaction import Interaction, avatar_hash
from bot.chat.permissions import missing_permissions
from bot.core.errors import UserError
from bot.features.tournaments.cards import boards, parts
from bot.features.tournaments.cards.play import THROW, elsewhere_card, stage_card
from bot.features.tournaments.commands import visibility
from bot.features.tournaments.service import news, play, standings
from bot.features.tournaments.service.channels import PostKind
from bot.features.tournaments.tables import Tournament
from bot.i18n import N_, _, language, using_locale

BUTTONS = Buttons()
GROUP = server_group("tournament", N_("Five opponents, each with a habit to find"), ())


@GROUP.command(name="play", description=N_("Start or resume your next stage, in private"))
async def _play(interaction: Interaction) -> None:
    await _start(interaction)


@GROUP.command(name="standings", description=N_("See who leads, and where you stand"))
async def _standings(interaction: Interaction) -> None:
    if tournament_id := await standings.nearest(interaction.client.ctx, *where(interaction)):
        await _on_standings(interaction, tournament_id)
    else:
        card = boards.nothing_card(_("This server has had no tournament yet."))
        await replies.send(interaction, card)


@GROUP.command(name="history", description=N_("Past tournaments and their champions"))
async def _history(interaction: Interaction) -> None:
    await replies.send(interaction, await _history_card(interaction, 0))


@BUTTONS.on(links.TOURNAMENT)
async def _on_play(interaction: Interaction) -> None:
    await _start(interaction)


@BUTTONS.on(parts.POST)
async def _on_post(interaction: Interaction, tournament_id: int, kind: str) -> None:
    if kind == PostKind.RESULTS:
        await _on_standings(interaction, tournament_id)
    else:
        # An old post also leads to the open week, which has no post of its own in a quiet channel.
        await _start(interaction)


@BUTTONS.on(parts.NEXT_STAGE)
async def _on_next_stage(interaction: Interaction, tournament_id: int) -> None:
    await _start(interaction, only=tournament_id)


@BUTTONS.on(THROW)
async def _on_throw(interaction: Interaction, tournament_id: int, number: int, move: int) -> None:
    ctx, player_id = interaction.client.ctx, interaction.user.id
    stage = await play.act(ctx, player_id, *where(interaction), tournament_id, number, move)
    if isinstance(stage, play.Over):
        late = _("**Time is up.** That throw came after the close, so it was not played.")
        await replies.edit(interaction, await _standings_card(interaction, tournament_id, 0, late))
    else:
        await replies.edit(interaction, stage_card(stage))


@BUTTONS.on(parts.SHARE)
async def _on_share(interaction: Interaction, tournament_id: int) -> None:
    # The outbox draws the post, so the answer here stays in the player's own language.
    with using_locale(language()):
        await claim_share(interaction)
    await news.share(
        interaction.client.ctx, interaction.user.id, where(interaction)[0], tournament_id
    )
    await replies.send(interaction, Card("📣 " + _("Your score is on its way to the channel.")))


@BUTTONS.on(parts.STANDINGS)
async def _on_standings(interaction: Interaction, tournament_id: int) -> None:
    await replies.send(interaction, await _standings_card(interaction, tournament_id, 0))


@BUTTONS.on(boards.STANDINGS_PAGE)
async def _on_standings_page(interaction: Interaction, tournament_id: int, page: int) -> None:
    await replies.edit(interaction, await _standings_card(interaction, tournament_id, page))


@BUTTONS.on(boards.STANDINGS_PICK)
async def _on_pick(interaction: Interaction) -> None:
    await _on_standings(interaction, int(chosen(interaction)[0]))


@BUTTONS.on(boards.HISTORY_PAGE)
async def _on_history_page(interaction: Interaction, page: int) -> None:
    await replies.edit(interaction, await _history_card(interaction, page))


def where(interaction: Interaction) -> tuple[int, int]:
    """The ids of the interaction's server and channel. Raises `UserError` outside a server."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise UserError(
            _("Tournaments are held in servers. Try again in one of a server's channels.")
        )
    return interaction.guild_id, interaction.channel_id


def labels(interaction: Interaction) -> boards.Labels:
    return boards.Labels(
        where(interaction)[1],
        partial(visibility.is_hidden, interaction),
        partial(visibility.name_of_channel, interaction),
    )


async def _start(interaction: Interaction, only: int | None = None) -> None:
    ctx, user, (guild_id, channel_id) = interaction.client.ctx, interaction.user, where(interaction)
    barred = missing_permissions(interaction) or why_locked_out(interaction)
    can_post = has_access(interaction) and not barred
    stage = await play.start(
        ctx,
        user.id,
        user.display_name,
        guild_id,
        channel_id,
        can_post=can_post,
        only=only,
        avatar=avatar_hash(interaction),
    )
    if isinstance(stage, play.Stage):
        card = stage_card(stage)
    elif stage:
        done = stage.tournament.is_open
        why = _("You have played all five stages.") if done else _("That tournament has closed.")
        card = await _standings_card(interaction, stage.tournament.id, 0, why)
    elif running := await _visible_open_tournaments(interaction):
        card = elsewhere_card(running)
    else:
        card = boards.nothing_card(_("No tournament is open in this server."))
    await replies.send(interaction, card)


async def _visible_open_tournaments(interaction: Interaction) -> list[Tournament]:
    running = await standings.open_in(interaction.client.ctx, where(interaction)[0])
    return [each for each in running if not visibility.is_hidden(interaction, each.channel_id)]


async def _may_play(interaction: Interaction) -> bool:
    ctx, channel_id = interaction.client.ctx, where(interaction)[1]
    return not await play.has_had_attempt(ctx, channel_id, interaction.user.id)


async def _standings_card(
    interaction: Interaction, tournament_id: int, page: int, notice: str | None = None
) -> Card:
    ctx, guild_id = interaction.client.ctx, where(interaction)[0]
    found = await standings.standings(ctx, guild_id, tournament_id, interaction.user.id, page)
    return boards.standings_card(*found, labels(interaction), await _may_play(interaction), notice)


async def _history_card(interaction: Interaction, page: int) -> Card:
    ctx, guild_id = interaction.client.ctx, where(interaction)[0]
    history = await standings.history(ctx, guild_id, interaction.user.id, page)
    return boards.history_card(history, labels(interaction), await _may_play(interaction))
