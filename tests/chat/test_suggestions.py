"""Autocomplete, which has three seconds and cannot be deferred."""

import pytest
from discord import app_commands

from kit.standin import Fault, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("locale", ["en-GB", "de", "es-419", "fr", "pt-BR"])
async def test_every_option_is_answered_with_suggestions_that_fit(wire, locale):
    wire.defer_everything()
    ann = wire.discord.person()
    ann.locale = locale
    options = [
        (command.qualified_name, option.display_name)
        for command in wire.client.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if option.autocomplete
    ]
    assert len(options) >= 7
    for command, option in options:
        for typed in ("", "e", "prospect", "Karachi U", "é" * 6000):
            exchange = await wire.done(ann.start_typing(command, option, typed))
            assert exchange.suggestions or len(typed) > 1, (command, option)


@pytest.mark.parametrize("fault", [Fault(status=404, code=10062), Fault(drop=True)])
async def test_suggestions_that_are_late_or_lost_are_only_a_warning(wire, caplog, fault):
    wire.discord.inject(fault)
    await wire.discord.person().start_typing("explain", "topic", "nash")
    await until(lambda: caplog.records)
    [record] = caplog.records
    assert record.levelname == "WARNING"
    assert record.getMessage().startswith("Suggestions did not reach Discord")


async def test_a_bug_in_suggestions_is_still_an_error(wire, monkeypatch, logged_errors):
    monkeypatch.setattr("bot.features.lessons.commands.search", lambda _typed: 1 / 0)
    await wire.discord.person().start_typing("explain", "topic", "nash")
    await until(lambda: logged_errors)
    assert "ZeroDivisionError" in logged_errors.pop()
