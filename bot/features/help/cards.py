"""The cards of `/help`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from discord import app_commands

from bot.chat import links
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Row, button, lines, menu
from bot.chat.feature import Commands
from bot.core.rps import ROUNDS
from bot.i18n import N_, _, listed

HOME = Action[()]("help-home")
TOPIC = Action[str]("help-topic")
ABOUT = Action[()]("help-about")
COMMANDS = Action[()]("help")


class Here(NamedTuple):
    """What is on in a server, as the ids of the channels that the reader can see."""

    daily_posts: Sequence[int]
    tournaments: Sequence[int]
    may_set_up: bool


class Entry(NamedTuple):
    """A command on a topic's page. With a label and a button's id, one tap starts it."""

    command: str
    label: str = ""
    action_id: str = ""


TOPICS: dict[str, tuple[str, *tuple[Entry, ...]]] = {
    "play": (
        N_("More games"),
        Entry("rps play", N_("Play the Learner"), links.PLAY("mwu")),
        Entry("rps ladder", N_("Ladder"), links.LADDER()),
        Entry("arena", N_("Build a bot"), links.ARENA("rock-paper-scissors")),
        Entry("duel"),
        Entry("play"),
        Entry("live knockout"),
        Entry("stats"),
    ),
    "learn": (
        N_("Learn"),
        Entry("explain", N_("Lessons"), links.LESSON("")),
        Entry("solve", N_("Solve an example"), links.SOLVE_PRESET("prisoners-dilemma")),
        Entry("rps autoplay"),
    ),
    "teach": (
        N_("Teach"),
        # A button would bypass a server's restriction on who may host.
        Entry("live class"),
        Entry("live data"),
        Entry("homework", N_("Homework"), links.HOMEWORK()),
        Entry("arena"),
        Entry("tournament-admin once"),
        Entry("explain", N_("Lessons"), links.LESSON("")),
    ),
}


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


def topic(key: str, commands: Commands, ids: Mapping[str, int]) -> Card:
    """A topic's page, with only those commands that the reader can use here."""
    title, *entries = TOPICS[key]
    usable = {each.qualified_name: each for each in _leaves(commands)}
    shown = [entry for entry in entries if entry.command in usable]
    starts = [entry for entry in shown if entry.action_id]
    needs_server = "-# " + _("Classes are held in servers that have added me.")
    return Card(
        f"### {_(title)}",
        *(
            f"{_mention(each.command, ids)}\n-# {_(usable[each.command].description)}"
            for each in shown
        ),
        needs_server if key == "teach" and "live class" not in usable else None,
        [
            button(_(each.label), each.action_id, "secondary" if index else "primary")
            for index, each in enumerate(starts)
        ],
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
    tip = _(command.extras["tip"]) if "tip" in command.extras else None
    return lines(f"**/{command.qualified_name}**", _(command.description), tip, options)
