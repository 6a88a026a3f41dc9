"""The Discord client: it syncs the commands and hands each interaction to its handler."""

import asyncio
import logging
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext.commands import CooldownMapping

from bot.chat import error_replies, posting, replies
from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.chat.interaction import Bot, Interaction
from bot.chat.outages import Outages
from bot.chat.pace import ConcurrencyLimit, RateLimiter
from bot.chat.timers import Timer, Timers
from bot.chat.translator import Translator
from bot.i18n import N_, catalogues, set_locale
from bot.services import languages, ledgers, outbox
from bot.services.context import Context

_log = logging.getLogger(__name__)

_ROUTED_BY_ID = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no voice, so hosts need no warning that its libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
logging.getLogger("discord.app_commands.tree").addFilter(error_replies.filter_lost_suggestions)


class _GlobalLimit(asyncio.Event):
    """Replaces the event on which discord.py pauses all requests during a global rate limit.

    The request that gets the 429 clears the event, and sets it again after waiting. If that request
    is cancelled, discord.py never sets it. This one is also set when the request's task ends.
    """

    def __init__(self) -> None:
        super().__init__()
        self.set()

    def clear(self) -> None:
        super().clear()
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self.set())


class _Tree(app_commands.CommandTree[Bot]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        set_locale(interaction.locale.value)
        self.client.hold(asyncio.current_task())
        if interaction.type is discord.InteractionType.application_command:
            replies.defer_if_slow(interaction)
        return True

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        wrapped = isinstance(error, app_commands.CommandInvokeError)
        await error_replies.report(interaction, error.__cause__ or error if wrapped else error)


class Client(Bot):
    def __init__(
        self,
        ctx: Context,
        features: Sequence[Feature],
        shard_count: int | None = 1,
        shard_ids: list[int] | None = None,
    ) -> None:
        """A `shard_count` of None asks Discord, and `shard_ids` of None takes them all."""
        rate_limiter = RateLimiter(len(shard_ids) / shard_count if shard_ids and shard_count else 1)
        super().__init__(
            http_trace=rate_limiter,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its default.
        )
        self.ctx = ctx
        self._held_tasks = set()
        self.outages = Outages(self, ctx)
        self.posting_limit = ConcurrencyLimit(8, rate_limiter)
        self.stores = [feature.store for feature in features if feature.store]
        self.buttons = Buttons(*(feature.buttons for feature in features))
        posters = (posting.CLOSED_POSTER, *(feature.poster for feature in features))
        self.posters = {poster.feature: poster for poster in posters if poster}
        can_wait = [name for name, poster in self.posters.items() if poster.can_wait]
        timers = (
            *(make_timer(self) for feature in features for make_timer in feature.timers),
            self.outages.timer,
            Timer(ledgers.next_expiry, lambda ctx, _id: ledgers.erase_expired(ctx)),
            Timer(
                lambda ctx: outbox.upcoming(ctx, can_wait),
                lambda _ctx, post: posting.deliver(self, self.posters, post),
            ),
        )
        self._timers = Timers(ctx, timers, self.hold)
        # How many shares and public game cards each user may post in a minute.
        self.shares = CooldownMapping.from_cooldown(3, 60, int)
        self.game_cards = CooldownMapping.from_cooldown(6, 60, int)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        rps = app_commands.Group(
            name="rps", description=N_("Rock-paper-scissors against a learning opponent")
        )
        self.tree.add_command(rps)
        for feature in features:
            for command in feature.commands:
                self.tree.add_command(command)
            for menu in feature.context_menus:
                self.tree.add_command(menu)
            for command in feature.rps_commands:
                rps.add_command(command)

    async def setup_hook(self) -> None:
        self.http._global_over = _GlobalLimit()
        await asyncio.to_thread(catalogues.load_all)
        # Commands belong to the application, so only the process with shard 0 syncs them.
        if self.shard_ids and 0 not in self.shard_ids:
            return
        app = self.application
        if app and app.guild_integration_config and not app.user_integration_config:
            _log.info("To let people add the bot to their accounts, turn on User Install")
            self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        await self.tree.set_translator(Translator())
        self.command_ids = {each.name: each.id for each in await self.tree.sync()}

    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.preferred_locale != after.preferred_locale:
            await languages.setting(self.ctx, after.id, after.preferred_locale.value)

    async def on_shard_disconnect(self, _shard_id: int) -> None:
        self.ctx.note_outage()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _ROUTED_BY_ID:
            set_locale(interaction.locale.value)
            self.hold(asyncio.current_task())
            replies.defer_if_slow(interaction)
            try:
                await self.buttons.dispatch(interaction)
            except Exception as error:
                await error_replies.report(interaction, error)

    async def tick(self) -> bool:
        """Run all timed work that is due. Return whether a message was posted or edited."""
        self.outages.detect()
        return await self._timers.tick()

    async def run_timers(self) -> None:
        """Do timed work as it falls due, until cancelled."""
        self.outages.watch_clock()
        await self._timers.keep_running(self.outages.detect)

    async def finish(self) -> None:
        """Take no more interactions, and wait for the running ones to be answered."""
        # Answers go by HTTP, so they do not need the gateway.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        while self._held_tasks:
            await asyncio.wait(self._held_tasks)
