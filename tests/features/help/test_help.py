import textwrap

from discord import AppCommandType, Permissions, app_commands
from simcord.backend.models import Overwrite

from bot.core.gauntlet import HABITS
from bot.features.daily.rules.calendar import puzzle_for
from bot.features.daily.service import posts
from bot.features.help.cards import TOPICS
from tests.features.tournaments.helpers import schedule

# A phone shows about 34 characters a line, and this many lines beside the buttons and the menu.
WIDTH, MOST_LINES = 34, 22


def offered(card):
    return [option["value"] for option in card.menus[0]["options"]]


async def command_list(person):
    return await person.click(await person.run("help"), "All commands")


async def test_help_leads_with_the_mind_reader_and_starts_each_game_in_a_tap_or_two(world):
    card = await world.ann.run("help")
    assert card.private
    assert next(iter(card.buttons)) == "Play the Mind reader"
    wanted = {
        ("Play the Mind reader",): "Mind reader",
        ("More games", "Play the Learner"): "Learner",
        ("Today's puzzle",): HABITS[puzzle_for(world.now.date()).character].title,
    }
    for labels, opponent in wanted.items():
        person = world.person(opponent)
        card = await person.run("help")
        for label in labels:
            card = await person.click(card, label)
        assert "Round 1 of 20" in card.text
        assert opponent in card.alt_texts[0]


async def test_an_owner_a_student_and_a_teacher_each_need_two_taps(world):
    async def tap(person, first, second):
        return await person.click(await person.click(await person.run("help"), first), second)

    assert "On in" in (await tap(world.admin, "Set up this server", "Post it here")).text
    assert (await tap(world.ann, "Learn", "Lessons")).menus
    assert "equilibrium" in (await tap(world.ann, "Learn", "Solve an example")).text
    teach = await world.bob.click(await world.bob.run("help"), "Teach")
    [live] = (each for each in await world.client.tree.fetch_commands() if each.name == "live")
    assert f"</live class:{live.id}>" in teach.text
    assert list(teach.buttons) == ["Lessons", "‹ Back"]


async def test_help_says_what_is_on_here_and_offers_setup_only_to_admins(world):
    card = await world.ann.run("help")
    assert "No daily post or tournament yet" in card.text
    assert not {"Set up this server", "Tournament"} & set(card.buttons)
    staff = world.guild.create_text_channel("staff")
    closed = Overwrite(
        target_id=world.guild.id, type=0, allow=0, deny=Permissions.view_channel.flag
    )
    world.env.backend.set_overwrite(staff.id, closed)
    await posts.turn_on(world.ctx, world.guild.id, staff.id)
    await schedule(world)
    card = await world.ann.run("help")
    assert f"Tournament: <#{world.channel.id}>" in card.text
    assert "Daily post" not in card.text
    assert f"Daily post: <#{staff.id}>" in (await world.admin.run("help")).text
    assert "Round 1 of 20" in (await world.ann.click(card, "Tournament")).text

    in_dm = await world.admin.run_in_dm("help")
    assert "this server" not in in_dm.text + str(in_dm.buttons)
    assert "/live class" not in (await world.admin.click(in_dm, "Teach")).text


async def test_every_topic_names_real_commands(world):
    real = {each.qualified_name for each in world.client.tree.walk_commands()}
    assert {entry.command for _, *entries in TOPICS.values() for entry in entries} <= real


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
