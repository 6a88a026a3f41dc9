"""`/rps daily`, the daily post, and the buttons on their cards."""

from datetime import date, timedelta

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import claim_share, only_user_installed
from bot.chat.cards import Card
from bot.chat.feature import Feature
from bot.chat.interaction import Bot, Interaction
from bot.chat.links import DAILY, NAMING
from bot.chat.posting import Poster, RenderedPost
from bot.chat.timers import Timer
from bot.core.errors import UserError
from bot.core.rps import MOVE_LETTERS
from bot.features.daily import service
from bot.features.daily.cards import play as cards
from bot.features.daily.cards import server
from bot.features.daily.rules.calendar import day_of
from bot.features.daily.service import names, posts, privacy
from bot.features.daily.service.play import Attempt, Finished
from bot.i18n import N_, _
from bot.services import languages, outbox
from bot.services.context import Context

BUTTONS = Buttons()
_BETWEEN_EDITS = timedelta(seconds=10)


@app_commands.command(name="daily", description=N_("Today's puzzle: find the opponent's habit"))
async def daily_command(interaction: Interaction) -> None:
    attempt = await service.resume_or_start(*_who(interaction))
    await replies.send(interaction, await _attempt_card(interaction, attempt))


@BUTTONS.on(DAILY)
async def _on_daily(interaction: Interaction) -> None:
    attempt = await service.start(*_who(interaction))
    await replies.send(interaction, await _attempt_card(interaction, attempt))


@BUTTONS.on(cards.THROW)
async def _on_throw(interaction: Interaction, match_id: int, number: int, move: int) -> None:
    attempt = await service.act(*_who(interaction), match_id, number, move)
    await replies.edit(interaction, await _attempt_card(interaction, attempt))


@BUTTONS.on(cards.GUESS)
async def _on_guess(interaction: Interaction, match_id: int) -> None:
    rule = tuple(map(MOVE_LETTERS.find, chosen(interaction)[0]))
    attempt = await service.guess(*_who(interaction), match_id, rule)
    await replies.edit(interaction, await _attempt_card(interaction, attempt))


@BUTTONS.on(cards.SHARE)
async def _on_share(interaction: Interaction, match_id: int) -> None:
    result = await service.finished(*_who(interaction), match_id)
    await claim_share(interaction)
    card = cards.shared_card(result, interaction.user.display_name)
    await replies.send(interaction, card, private=False)


@BUTTONS.on(cards.COPY)
async def _on_copy(interaction: Interaction, match_id: int) -> None:
    result = await service.finished(*_who(interaction), match_id)
    await replies.send_to_copy(interaction, cards.grid_to_copy(result))


@BUTTONS.on(server.POST)
async def _on_post(interaction: Interaction, _day: str) -> None:
    await _on_daily(interaction)


@BUTTONS.on(NAMING)
async def _on_naming(interaction: Interaction) -> None:
    name = interaction.user.display_name
    agreed = await names.refresh(*_member(interaction), name)
    await replies.send(interaction, server.naming_card(name, agreed))


@BUTTONS.on(server.SHOW_NAME)
async def _on_show_name(interaction: Interaction, agreed: bool) -> None:
    name = interaction.user.display_name
    if agreed:
        await names.agree(*_member(interaction), name)
        await replies.edit(interaction, server.naming_card(name, agreed))
    else:
        await names.withdraw(*_member(interaction))
        await replies.edit(
            interaction,
            Card(_("Your name is off the daily posts and the daily and ladder boards.")),
        )


async def _attempt_card(interaction: Interaction, attempt: Attempt) -> Card:
    named = None
    if (
        isinstance(attempt, Finished)
        and interaction.guild_id
        and not only_user_installed(interaction)
    ):
        named = await names.refresh(*_member(interaction), interaction.user.display_name)
    return cards.attempt_card(attempt, named)


async def _draw_post(bot: Bot, post: outbox.Post) -> RenderedPost | None:
    ctx, guild_id, day = bot.ctx, post.subject.id, date.fromisoformat(post.subject.part)
    if post.unsent:
        status = await posts.status(ctx, guild_id)
        if day != day_of(ctx.now()) or not status or status.channel_id != post.channel_id:
            return None
    await languages.set_server_locale(ctx, guild_id)
    # The post is never final, because those it names may hide or delete their data.
    card = server.post_card(day, await posts.yesterday(ctx, guild_id, day))
    return RenderedPost(card, gap=_BETWEEN_EDITS)


def _member(interaction: Interaction) -> tuple[Context, int, int]:
    if interaction.guild_id is None:
        raise UserError(_("Only servers have boards."))
    return interaction.client.ctx, interaction.user.id, interaction.guild_id


def _who(interaction: Interaction) -> tuple[Context, int, int | None]:
    return interaction.client.ctx, interaction.user.id, interaction.guild_id


FEATURE = Feature(
    rps_commands=(daily_command,),
    buttons=BUTTONS,
    timers=(
        lambda _bot: Timer(service.next_lapse, lambda ctx, _id: service.lapse_overdue(ctx)),
        lambda _bot: Timer(posts.upcoming, posts.post_if_due),
    ),
    poster=Poster(
        posts.FEATURE, _draw_post, lambda post: server.POST(post.subject.part), can_wait=True
    ),
    store=privacy.STORE,
)
