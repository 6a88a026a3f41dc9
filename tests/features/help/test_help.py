import textwrap

from discord import AppCommandType, app_commands

from bot.core.gauntlet import HABITS
from bot.features.daily.rules.calendar import puzzle_for

# A phone shows about 34 characters a line, and this many lines beside the buttons and the menu.
WIDTH, MOST_LINES = 34, 22


def offered(card):
    return [option["value"] for option in card.menus[0]["options"]]


async def command_list(person):
    return await person.click(await person.run("help"), "All commands")


async def test_help_is_three_buttons_that_each_start_a_game(world):
    card = await world.ann.run("help")
    assert card.private
    wanted = {
        "Play the Learner": "Learner",
        "Can it read your mind?": "Mind reader",
        "Today's puzzle": HABITS[puzzle_for(world.now.date()).character].title,
    }
    assert list(card.buttons) == [*wanted, "All commands"]
    for label, opponent in wanted.items():
        person = world.person(opponent)
        game = await person.click(await person.run("help"), label)
        assert "Round 1 of 20" in game.text
        assert opponent in game.alt_texts[0]


async def test_help_names_every_command_on_one_phone_screen(world):
    card = await command_list(world.admin)
    assert card.private
    slash = world.client.tree.get_commands(type=AppCommandType.chat_input)
    names = [command.name for command in slash]
    assert offered(card) == [name for name in names if name != "help"]
    assert all(f"`/{name}`" in card.text for name in offered(card))
    shown = card.text.replace("`", "").splitlines()
    assert sum(len(textwrap.wrap(line, WIDTH)) for line in shown) <= MOST_LINES


async def test_every_subcommand_is_described_behind_the_menu(world):
    card, described = await command_list(world.admin), ""
    for name in offered(card):
        described += (await world.admin.choose(card, name)).text
        await world.admin.click(card, "All commands")
    for command in world.client.tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.name != "help":
            assert f"**/{command.qualified_name}**\n{command.description}" in described


async def test_help_leaves_out_what_a_person_cannot_use_and_starts_a_game_in_one_tap(world):
    in_dm = await world.admin.click(await world.admin.run_in_dm("help"), "All commands")
    assert "/stats" in in_dm.text
    assert "rps-admin" not in in_dm.text
    card = await command_list(world.ann)
    assert "rps-admin" not in card.text
    assert "Round 1 of 20" in (await world.ann.click(card, "Play")).text


async def test_help_and_privacy_link_to_the_policy_and_to_where_problems_go(world):
    card = await world.ann.run("privacy policy")
    assert card.links == {}
    assert "has not linked a privacy policy" in card.text
    world.client.application.privacy_policy_url = "https://example.org/portal"
    assert (await world.ann.run("help")).links == {"Privacy policy": "https://example.org/portal"}

    world.ctx.privacy_policy_url = policy = "https://example.org/privacy"
    world.ctx.report_url = report = "https://example.org/help"
    for command in (
        "help",
        *(f"privacy {each}" for each in ("policy", "export", "delete", "hide")),
    ):
        links = (await world.ann.run(command)).links
        assert links == {"Privacy policy": policy, "Report a problem": report}
