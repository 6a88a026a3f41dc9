"""The cards of `/help`."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from discord import app_commands

from bot.chat import links
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Part, Row, button, lines, menu
from bot.chat.feature import Commands
from bot.core.groups.catalog import GROUP_GAMES
from bot.core.rps import ROUNDS
from bot.i18n import N_, _, listed
from bot.screens.playable import TITLES

HOME = Action[()]("help-home")
TOPIC = Action[str]("help-topic")
ABOUT = Action[()]("help-about")
COMMANDS = Action[()]("help")
START = Action[()]("help-start")
"""A menu in which each value is the id of a button to press."""


class Here(NamedTuple):
    """What is on in a server, as the ids of the channels that the reader can see."""

    daily_posts: Sequence[int]
    tournaments: Sequence[int]
    may_set_up: bool


class Homework(NamedTuple):
    id: int
    title: str


TOPICS = {
    "play": (N_("More games"), "play", "arena", "duel", "live knockout", "stats"),
    "learn": (N_("Learn"), "solve", "rps autoplay"),
    "teach": (N_("Teach"), "live class", "homework", "live data", "arena", "tournament-admin once"),
}
"""Each page's title, and then its commands."""


def home(here: Here | None, host_links: Row) -> Card:
    pitch = _(
        "Play {rounds} quick rounds of rock-paper-scissors against a bot that learns your habits.",
        rounds=ROUNDS,
    )
    return Card(
        lines("### " + _("Can it read your mind?"), pitch),
        [button(_("Play the Mind reader"), links.PLAY("mindreader"), "primary")],
        [button(_("Today's puzzle"), links.DAILY()), _topic_button("play")],
        [_topic_button("learn"), _topic_button("teach")],
        *(_what_is_on(here) if here else ()),
        [button(_("All commands"), COMMANDS())],
        host_links,
    )


def topic(
    key: str, commands: Commands, ids: Mapping[str, int], homework: Sequence[Homework]
) -> Card:
    """A topic's page, with only those commands that the reader can use here."""
    title, *names = TOPICS[key]
    usable = {each.qualified_name: _(each.description) for each in _leaves(commands)}
    starts = {"play": _games(), "learn": _studies(homework), "teach": _teaching(usable)}
    return Card(
        f"### {_(title)}",
        *starts[key],
        *(f"{_mention(name, ids)}\n-# {usable[name]}" for name in names if name in usable),
        [button(_("‹ Back"), HOME())],
    )


def command_list(commands: Commands, host_links: Row) -> Card:
    options = [(each.name, f"/{each.name}", _(each.description)) for each in commands]
    return Card(
        lines("### " + _("All commands"), _summary(commands)),
        menu(_("Learn more"), ABOUT(), options),
        [button(_("Play"), links.PLAY(""), "primary"), button(_("‹ Back"), HOME())],
        host_links,
    )


def about(commands: Commands) -> Card:
    play = button(_("Play"), links.PLAY(""), "primary")
    return Card(*map(_details, _leaves(commands)), [play, button(_("All commands"), COMMANDS())])


def _games() -> list[Part]:
    groups = [(links.PLAY_PRESET(key), _(TITLES[key]), None) for key in GROUP_GAMES]
    return [
        [button(_("Poker"), links.PLAY_PRESET("kuhn-poker")), button(_("Ladder"), links.LADDER())],
        [button(_("Build a bot"), links.ARENA("rock-paper-scissors"))],
        menu(_("Group games"), START(), groups),
    ]


def _studies(homework: Sequence[Homework]) -> list[Part]:
    every = [(links.HOMEWORK(each.id), each.title, None) for each in homework]
    return [
        [button(_("My homework"), every[0][0], "primary", emoji="📝") if every else None],
        menu(_("All homework"), START(), every) if every[1:] else None,
        [button(_("Lessons"), links.LESSON(""), "secondary" if every else "primary")],
        [
            button(_("Solve a table"), links.SOLVE_PRESET("prisoners-dilemma")),
            button(_("Solve a tree"), links.SOLVE_PRESET("entry")),
        ],
    ]


def _teaching(usable: Container[str]) -> list[Part]:
    """No buttons, since they would bypass a server's limits on who may use these commands."""
    if "live class" not in usable:
        return [_("Classes are held in servers that have added me.")]
    barred = "-# " + _("To set `/homework`, you need **Manage Server**.")
    return [
        lines(
            _("Tap a command or type it, then send it."), None if "homework" in usable else barred
        )
    ]


def _mention(command: str, ids: Mapping[str, int]) -> str:
    """Tapping a command's mention types it, and Discord then applies the server's permissions."""
    known = ids.get(command.split()[0])
    return f"</{command}:{known}>" if known else f"**/{command}**"


def _topic_button(key: str) -> Button:
    return button(_(TOPICS[key][0]), TOPIC(key))


def _what_is_on(here: Here) -> list[str | Row]:
    daily, weekly = (
        listed(f"<#{each}>" for each in ids) for ids in (here.daily_posts, here.tournaments)
    )
    on = lines(
        daily and "📅 " + _("Daily post: {channels}", channels=daily),
        weekly and "🏆 " + _("Tournament: {channels}", channels=weekly),
    )
    return [
        lines(_("**In this server**"), on or _("No daily post or tournament yet.")),
        [
            button(_("Tournament"), links.TOURNAMENT()) if weekly else None,
            button(_("Leaderboard"), links.LEADERBOARD()),
        ],
        [button(_("Set up this server"), links.SETUP(), emoji="⚙️") if here.may_set_up else None],
    ]


def _summary(commands: Commands) -> str:
    """A short entry for each command. A group lists its subcommands, unless it is for admins."""
    entries, for_admins = [], []
    for command in commands:
        if command.default_permissions:
            for_admins.append(f"`/{command.name}`")
        elif isinstance(command, app_commands.Group):
            names = " · ".join(subcommand.name for subcommand in command.commands)
            entries.append(f"`/{command.name}` {names}")
        else:
            entries.append(f"`/{command.name}` {_(command.description)}")
    if for_admins:
        entries.append("-# " + _("Admins: {commands}", commands=" ".join(for_admins)))
    return lines(*entries)


def _leaves(commands: Commands) -> Iterator[app_commands.Command[Any, ..., None]]:
    for command in commands:
        if isinstance(command, app_commands.Group):
            yield from _leaves(tuple(command.commands))
        else:
            yield command


def _details(command: app_commands.Command[Any, ..., None]) -> str:
    names = ", ".join(option.display_name for option in command.parameters)
    options = names and "-# " + _("Options: {names}", names=names)
    tip = _(untranslated) if (untranslated := command.extras.get("tip")) else None
    return lines(f"**/{command.qualified_name}**", _(command.description), tip, options)
