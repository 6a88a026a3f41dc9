import textwrap
from datetime import timedelta

from discord import AppCommandType, Permissions, app_commands
from simcord.backend.models import Overwrite

from bot.core.gauntlet import HABITS
from bot.features.daily.rules.calendar import puzzle_for
from bot.features.daily.service import posts
from bot.features.help.cards import TOPICS
from tests.features.homework.helpers import fill_in, set_homework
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
    assert "Dilemma" in (await tap(world.ann, "Learn", "Solve a table")).text.title()
    assert "Entr" in (await tap(world.ann, "Learn", "Solve a tree")).text.title()


async def test_a_teacher_is_led_only_to_commands_so_that_a_servers_limits_apply(world):
    ids = {each.name: each.id for each in await world.client.tree.fetch_commands()}
    for person, may_set in ((world.admin, True), (world.bob, False)):
        teach = await person.click(await person.run("help"), "Teach")
        assert f"</live class:{ids['live']}>" in teach.text
        assert (f"</homework:{ids['homework']}>" in teach.text) == may_set
        assert ("you need **Manage Server**" in teach.text) != may_set
        assert (list(teach.buttons), teach.menus) == (["‹ Back"], [])


async def test_poker_the_group_games_and_the_arena_are_on_the_page_of_games(world):
    ann, bob = world.ann, world.bob
    card = await ann.click(await ann.run("help"), "More games")
    assert "Kuhn poker" in (await ann.click(card, "Poker")).text
    assert "Your bot" in (await ann.click(card, "Build a bot")).text
    card = await bob.click(await bob.run("help"), "More games")
    assert "Public goods" in (await bob.choose(card, "play-preset:public-goods")).text


async def test_a_student_finds_the_next_homework_but_none_from_a_hidden_channel(world):
    async def learn(person):
        return await person.click(await person.run("help"), "Learn")

    ann = world.ann
    assert "My homework" not in (await learn(ann)).buttons
    for due, title in (("tomorrow", "Past"), ("Sunday", "Later"), ("Friday", "Next")):
        await set_homework(world, due, title)
    other = world.guild.create_text_channel("other-class")
    draft = await world.admin.run("homework", other, lesson="nash")
    await fill_in(world, draft, "Set due time", due="Thursday", zone="UTC", title="Theirs")
    closed = Overwrite(target_id=ann.id, type=1, allow=0, deny=Permissions.view_channel.flag)
    world.env.backend.set_overwrite(other.id, closed)
    await world.tick(timedelta(days=2))

    assert (await learn(world.bob)).menus[0]["options"][0]["label"] == "Theirs"
    card = await learn(ann)
    assert [each["label"] for each in card.menus[0]["options"]] == ["Next", "Later", "Past"]
    assert "Past" in (await ann.choose(card, offered(card)[-1])).text
    notice = await ann.click(await learn(ann), "My homework")
    assert "📝 Next" in notice.text
    assert "What teachers see" in notice.text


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
    assert {name for _, *names in TOPICS.values() for name in names} <= real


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
