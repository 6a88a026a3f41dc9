"""`/help`: a way in for each kind of user, what is on here, and the client's real commands."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen, press
from bot.chat.audience import only_user_installed
from bot.chat.cards import Card
from bot.chat.feature import Commands, Feature
from bot.chat.interaction import Interaction
from bot.features.daily.service import posts
from bot.features.help import cards
from bot.features.homework.service import studying
from bot.features.tournaments.commands.visibility import can_see, is_hidden
from bot.features.tournaments.service import standings
from bot.i18n import N_

BUTTONS = Buttons()
_CHANNELS_NAMED = 3
_HOMEWORK_LISTED = 25


@app_commands.command(name="help", description=N_("What this bot does, and how to start"))
async def _help(interaction: Interaction) -> None:
    await replies.send(interaction, await _home(interaction))


@BUTTONS.on(cards.HOME)
async def _on_home(interaction: Interaction) -> None:
    await replies.edit(interaction, await _home(interaction))


@BUTTONS.on(cards.TOPIC)
async def _on_topic(interaction: Interaction, key: str) -> None:
    homework = await _homework(interaction) if key == "learn" else []
    card = cards.topic(key, _usable(interaction), interaction.client.command_ids, homework)
    await replies.edit(interaction, card)


@BUTTONS.on(cards.START)
async def _on_start(interaction: Interaction) -> None:
    await press(interaction, chosen(interaction)[0])


@BUTTONS.on(cards.COMMANDS)
async def _on_commands(interaction: Interaction) -> None:
    card = cards.command_list(_usable(interaction), interaction.client.host_links())
    await replies.edit(interaction, card)


@BUTTONS.on(cards.ABOUT)
async def _on_about(interaction: Interaction) -> None:
    named = tuple(each for each in _usable(interaction) if each.name in chosen(interaction))
    await replies.edit(interaction, cards.about(named))


async def _home(interaction: Interaction) -> Card:
    ctx, guild_id, here = interaction.client.ctx, interaction.guild_id, None
    if guild_id and not only_user_installed(interaction):
        daily = await posts.status(ctx, guild_id)
        weekly = [each.channel_id for each in await standings.open_in(ctx, guild_id)]
        here = cards.Here(
            _visible(interaction, [daily.channel_id] if daily else []),
            _visible(interaction, weekly),
            may_set_up=interaction.permissions.manage_guild,
        )
    return cards.home(here, interaction.client.host_links())


async def _homework(interaction: Interaction) -> list[cards.Homework]:
    """Only what the reader could reach from its post, which may be in another class's channel."""
    posted = await studying.by_urgency(interaction.client.ctx, interaction.guild_id or 0)
    return [
        cards.Homework(assignment.id, assignment.title)
        for assignment, channel_ids in posted
        if any(can_see(interaction, each) for each in channel_ids)
    ][:_HOMEWORK_LISTED]


def _visible(interaction: Interaction, channel_ids: list[int]) -> list[int]:
    return [each for each in channel_ids if not is_hidden(interaction, each)][:_CHANNELS_NAMED]


def _usable(interaction: Interaction) -> Commands:
    """The other commands that this user may run here, by their default permissions."""
    usable = []
    for command in interaction.client.tree.get_commands():
        if isinstance(command, app_commands.ContextMenu) or command is _help:
            continue
        places, installs = command.allowed_contexts, command.allowed_installs
        if places and not set(places.to_array()) & set(interaction.context.to_array()):
            continue
        if installs and not installs.user and only_user_installed(interaction):
            continue
        needed = command.default_permissions
        if not needed or needed <= interaction.permissions:
            usable.append(command)
    return tuple(usable)


FEATURE = Feature(commands=(_help,), buttons=BUTTONS)
