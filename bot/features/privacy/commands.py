"""`/privacy export`, `delete`, `hide` and `policy`. Every answer is private."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Action, Buttons
from bot.chat.cards import Card, Download, button, lines
from bot.chat.feature import Feature
from bot.chat.host_links import host_links
from bot.chat.interaction import Interaction
from bot.chat.links import PLAY
from bot.features.privacy import service

BUTTONS = Buttons()

_EXPORT = Action[()]("privacy-export")
_DELETE = Action[()]("privacy-delete")
_KEEP = Action[()]("privacy-keep")
_HIDE = Action[bool]("privacy-hide")

_group = app_commands.Group(name="privacy", description="Export, delete or hide your data")


@_group.command(name="export", description="Get everything that is stored about you")
async def _export_command(interaction: Interaction) -> None:
    await _on_export(interaction)


@_group.command(name="delete", description="Delete everything that is stored about you")
async def _delete_command(interaction: Interaction) -> None:
    card = Card(
        lines(
            "### Delete all your data?",
            "Your games, statistics, settings, tournament entries and ratings go, in every "
            "server, and so does all that opponents have learnt about you.",
            "**This cannot be undone.**",
            "-# Cards already posted stay in their channels. You forfeit any duel that you are "
            "playing, and get no tournament attempt or rated duel back.",
        ),
        [button("Delete everything", _DELETE(), "danger"), button("Cancel", _KEEP())],
        [button("Export it first", _EXPORT())],
        host_links(interaction),
    )
    await replies.send(interaction, card)


@_group.command(name="hide", description="Keep your statistics and your name from other people")
async def _hide_command(interaction: Interaction) -> None:
    await service.set_hidden(interaction.client.ctx, interaction.user.id, True)
    await replies.send(interaction, _hidden_card(interaction, True))


@_group.command(name="policy", description="See what is stored, or report a problem")
async def _policy_command(interaction: Interaction) -> None:
    links = host_links(interaction)
    card = Card(
        lines(
            "### Your privacy",
            "The bot stores your Discord id, your games and your choices. For tournaments and "
            "duels it also stores your display name. It cannot read your messages.",
            "`/privacy export` sends you all of it, and `/privacy delete` deletes it.",
            None if links else "-# This bot's host has not linked a privacy policy.",
        ),
        links,
    )
    await replies.send(interaction, card)


@BUTTONS.on(_EXPORT)
async def _on_export(interaction: Interaction) -> None:
    words = lines(
        "### Your data",
        "The JSON holds everything. The CSV lists your rounds, for a spreadsheet.",
        "-# What a game in progress keeps secret is left out.",
    )
    sent = False
    async for files in service.export(
        interaction.client.ctx, interaction.client.stores, interaction.user.id
    ):
        downloads = (Download(name, content) for name, content in files.items())
        await replies.send(
            interaction, Card("And more:" if sent else words, *downloads, host_links(interaction))
        )
        sent = True
    if not sent:
        await replies.send(interaction, _with_play(interaction, "Nothing is stored about you."))


@BUTTONS.on(_DELETE)
async def _on_delete(interaction: Interaction) -> None:
    await service.erase(interaction.client.ctx, interaction.client.stores, interaction.user.id)
    news = "Your data is deleted. If you play again, you start afresh, and are not hidden."
    await replies.edit(interaction, _with_play(interaction, news))


@BUTTONS.on(_KEEP)
async def _on_keep(interaction: Interaction) -> None:
    await replies.edit(interaction, _with_play(interaction, "Nothing was deleted."))


@BUTTONS.on(_HIDE)
async def _on_hide(interaction: Interaction, hidden: bool) -> None:
    await service.set_hidden(interaction.client.ctx, interaction.user.id, hidden)
    await replies.edit(interaction, _hidden_card(interaction, hidden))


def _with_play(interaction: Interaction, news: str) -> Card:
    return Card(news, [button("Play", PLAY(""), "primary")], host_links(interaction))


def _hidden_card(interaction: Interaction, hidden: bool) -> Card:
    if hidden:
        words = lines(
            "### You are hidden",
            "No one else can see your statistics, and you are anonymous on boards and in results.",
            "-# What you play or share in public still shows your name. "
            "To undo this later, run `/privacy hide` again.",
        )
    else:
        words = lines(
            "### You are visible",
            "People can see the statistics of your public games in their server, "
            "and your name on boards and in results.",
        )
    return Card(
        words,
        [button("Stop hiding" if hidden else "Hide me", _HIDE(not hidden))],
        host_links(interaction),
    )


FEATURE = Feature(commands=(_group,), buttons=BUTTONS)
