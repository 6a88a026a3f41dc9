"""`rpsbot doctor --channel` and `rpsbot --version`."""

import asyncio
import signal
import tomllib
from pathlib import Path

import pytest

from bot.cli import entry_point, upkeep
from bot.core.errors import SetupError
from bot.settings import Settings
from kit import standin_api, standin_messages, standin_payloads
from kit.standin import TOKEN, Fault, until
from kit.standin_launch import addresses

KINDS = ("Buttons", "Menus", "Avatars", "Picture", "File")


@pytest.fixture
def channel_id(discord):
    return discord.guild_ids[0] + 1


@pytest.fixture
def doctor(discord, channel_id, tmp_path, monkeypatch, capsys):
    """Runs it in this process, and gives the lines that report a failure."""
    for setting in addresses(discord.port):
        monkeypatch.setattr(*setting)
    config = Settings(TOKEN, f"sqlite:///{tmp_path / 'rpsbot.db'}", "INFO", None, None)

    async def run():
        with pytest.raises(SetupError, match="Mend what failed in the channel"):
            await upkeep.doctor(config, channel_id)
        lines = capsys.readouterr().out.splitlines()
        return [line.removeprefix("FAIL  ") for line in lines if line.startswith("FAIL")]

    return run


def left(discord):
    return [post for post in discord.api.posts if not post.deleted]


def refusal(route, after=0, **how):
    """Faults that let `after` requests on the route pass, and refuse the next."""
    return [*[Fault(route)] * after, Fault(route, **(how or {"status": 403, "code": 50013}))]


async def test_every_card_is_tried_and_nothing_is_left(rpsbot, discord, channel_id, tmp_path):
    status, lines = await rpsbot("doctor", "--channel", str(channel_id), LOG_LEVEL="DEBUG")
    assert status == 0, lines
    tried = lines[lines.index("ok    Channel: The bot can see it") :]
    assert all(line.startswith("ok    ") for line in tried)
    for kind in KINDS:
        assert {f"ok    {kind}: It is posted", f"ok    {kind}: It is deleted"} < set(tried)
    assert len(discord.api.posts) == len(KINDS)
    assert all(post.deleted and not post.pings for post in discord.api.posts)
    assert not discord.api.refusals
    assert "sync" not in discord.api.requests
    assert not list(tmp_path.iterdir())
    assert TOKEN not in "".join(lines)


@pytest.mark.parametrize(
    ("route", "after", "assumption"),
    [
        ("channel", 0, "Channel: The bot can see it"),
        ("post", 0, "Buttons: It is posted"),
        ("post", 1, "Buttons: Sending it twice posts it once"),
        *(("post", n, f"{kind}: It is posted") for n, kind in enumerate(KINDS[1:], 2)),
        ("history", 0, "Buttons: It is found in the channel's history"),
        ("edit_post", 0, "Buttons: It is edited"),
        ("edit_post", 1, "Buttons: An edit adds a picture"),
        ("edit_post", 2, "Menus: It is edited"),
        ("edit_post", 3, "Avatars: It is edited"),
        ("edit_post", 4, "Picture: An edit keeps it without a new upload"),
        ("edit_post", 5, "Picture: An edit swaps it"),
        ("edit_post", 6, "File: It is edited"),
        *(("fetch_post", n, f"{k}: It reads back as it was sent") for n, k in enumerate(KINDS)),
        ("fetch_post", 5, "File: It downloads unchanged"),
    ],
)
async def test_a_refusal_fails_its_own_step_alone(doctor, discord, route, after, assumption):
    discord.inject(*refusal(route, after))
    assert await doctor() == [f"{assumption}: 403 Forbidden (error code: 50013): Refused"]
    assert not left(discord)


async def test_a_card_that_cannot_be_deleted_is_pointed_out(doctor, discord):
    discord.inject(*refusal("delete_post", 1))
    refused, advice = await doctor()
    assert refused.startswith("Menus: It is deleted: 403")
    assert advice.endswith("delete it by hand.")
    assert len(left(discord)) == 1


@pytest.mark.parametrize("how", [{"drop": True}, {"status": 503}])
async def test_a_post_whose_answer_is_lost_is_still_deleted(doctor, discord, how):
    discord.inject(*refusal("post", 4, taken=True, **how))
    [failure] = await doctor()
    assert failure.startswith("Picture: It is posted: ")
    assert len(discord.api.posts) == len(KINDS)
    assert not left(discord)


async def test_a_repeat_that_is_posted_again_is_reported_and_deleted(doctor, discord, monkeypatch):
    monkeypatch.setattr(standin_api, "_NONCE_SECONDS", -1)
    [failure] = await doctor()
    assert failure.endswith("Discord ignored the nonce, and posted it again.")
    assert not left(discord)


async def test_what_discord_accepts_and_then_alters_is_reported(doctor, discord, monkeypatch):
    resolved = standin_payloads.resolved

    def altered(*arguments):
        components = resolved(*arguments)
        for part in standin_payloads.walk(components):
            if "```" in part.get("content", ""):
                part["content"] = part["content"].replace("   ", " ")
            for item in part.get("items", ()):
                del item["media"]["attachment_id"]
        return components

    write = standin_messages.Message.write
    monkeypatch.setattr(standin_payloads, "resolved", altered)
    monkeypatch.setattr(
        standin_messages.Message,
        "write",
        lambda self, data, files: write(self, data, {k: v[3:] for k, v in files.items()}),
    )
    assert await doctor() == [
        "Buttons: It reads back as it was sent: It came back changed.",
        "Buttons: An edit adds a picture: The card has no new picture.",
        "Picture: An edit keeps it without a new upload: "
        "Discord gave the picture no attachment id.",
        "Picture: An edit swaps it: The card has no new picture.",
        "File: It downloads unchanged: It came back changed.",
    ]


async def test_a_forum_is_refused_before_any_post(doctor, discord, monkeypatch):
    channel = standin_payloads.channel
    monkeypatch.setattr(standin_payloads, "channel", lambda guild: channel(guild) | {"type": 15})
    assert await doctor() == ["Channel: The bot can see it: Name a text channel or a thread."]
    assert not discord.api.posts


async def test_an_answer_that_repeats_the_token_is_redacted(doctor, discord, monkeypatch):
    echo = {"message": f"Bad header: Bot {TOKEN}", "code": 0}
    monkeypatch.setattr(standin_api, "_refusal", lambda status, _: standin_api._json(status, echo))
    discord.inject(*refusal("post"))
    [failure] = await doctor()
    assert failure.endswith("Bad header: Bot [secret]")


@pytest.mark.processes
@pytest.mark.parametrize("route", ["post", "edit_post"])
async def test_ctrl_c_leaves_no_card(discord, channel_id, tmp_path, route):
    discord.inject(Fault(route, delay=1))
    async with discord.bot(tmp_path, "doctor", "--channel", str(channel_id), sessions=0) as bot:
        await until(lambda: route in discord.api.requests)
        bot.process.send_signal(signal.SIGINT)
        assert await bot.ended() == 1
    # The request that was cut short may still arrive.
    await asyncio.sleep(1)
    assert bot.log.splitlines()[-2:] == ["ok    Buttons: It is deleted", "Stopped before the end."]
    assert [post.deleted for post in discord.api.posts] == [True]


@pytest.mark.parametrize(
    "typed",
    [
        " {} ",
        "<#{}>",
        "https://discord.com/channels/1/{}",
        "https://ptb.discord.com/channels/1/{}/7",
    ],
)
def test_a_channel_is_named_by_its_id_or_its_link(typed):
    arguments = ["doctor", "--channel", typed.format(10**18)]
    assert entry_point._parser().parse_args(arguments).channel == 10**18


@pytest.mark.parametrize("typed", ["general", "0", TOKEN])
def test_anything_else_is_refused_without_being_repeated(typed, capsys):
    with pytest.raises(SystemExit):
        entry_point._parser().parse_args(["doctor", "--channel", typed])
    error = capsys.readouterr().err
    assert "Copy Link" in error
    assert typed not in error


def test_the_version_needs_no_settings(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    with pytest.raises(SystemExit, match="0"):
        entry_point.main(["--version"])
    assert capsys.readouterr().out == f"rpsbot {project['version']}\n"
