"""Pins the commands, options and library names that the manual shows, in `surface.txt`."""

import inspect
import re
from pathlib import Path

from bot.core import games, opponents
from bot.core.opponents.catalog import OPPONENTS

PINNED = Path(__file__).with_name("surface.txt")
SUBCOMMAND = 1


def command_lines(command, parents="/"):
    path = parents + command["name"]
    if "contexts" in command:
        places = "contexts", "integration_types", "default_member_permissions"
        yield f"{path} " + " ".join(f"{key}={command[key]}" for key in places)
    else:
        yield path
    for option in command.get("options", ()):
        if option["type"] == SUBCOMMAND:
            yield from command_lines(option, f"{path} ")
            continue
        terms = "type", "required", "min_value", "max_value"
        given = " ".join(f"{key}={option[key]}" for key in terms if option.get(key) is not None)
        yield f"{path} [{option['name']}] {given}"
        for choice in option.get("choices", ()):
            yield f"{path} [{option['name']}] choice={choice['value']}"


def surface(client):
    for command in client.tree.get_commands():
        yield from command_lines(command.to_dict(client.tree))
    for package in (opponents, games):
        for name in package.__all__:
            parameters = inspect.signature(getattr(package, name)).parameters
            yield f"{package.__name__}.{name}({', '.join(parameters)})"
    for name, opponent in OPPONENTS.items():
        yield from (f"opponent {name} {each.name}={each.default}" for each in opponent.settings)


async def test_commands_options_and_the_library_are_as_pinned(world):
    pinned = set(PINNED.read_text(encoding="utf-8").splitlines())
    current = set(surface(world.client))
    for line in pinned - current:
        # An option that autocompletes has no fixed choices, but must still suggest each one.
        if match := re.fullmatch(r"/(.+) \[(.+)\] choice=(.+)", line):
            suggested = await world.ann.actor.autocomplete(world.channel, *match.groups())
            current |= {line for each in suggested if each["value"] == match[3]}
    assert not pinned - current, "Released, so it must keep working"
    assert not current - pinned, f"New: add it to {PINNED.name}"
