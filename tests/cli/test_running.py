"""The real process, against the stand-in for Discord."""

import asyncio
import re
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import running, warm_up
from bot.core.errors import SetupError
from bot.db.migrate import open_database
from bot.settings import Settings
from kit.standin import TOKEN, Fault, until


async def test_no_token_ends_in_one_sentence(rpsbot, tmp_path):
    status, [sentence] = await rpsbot(DISCORD_TOKEN="")
    assert (status, sentence.partition(" to ")[0]) == (78, "Set DISCORD_TOKEN in .env")
    assert not list(tmp_path.iterdir())


async def test_only_an_outage_asks_for_a_restart(rpsbot, discord, sqlite_address):
    status, [_database, sentence] = await rpsbot(DISCORD_TOKEN="wrong", DATABASE_URL=sqlite_address)
    assert (status, sentence.partition(":")[0]) == (78, "Discord refused DISCORD_TOKEN")

    discord.inject(Fault("login", status=503))
    status, [_database, sentence] = await rpsbot(DATABASE_URL=sqlite_address)
    assert (status, sentence.partition(":")[0]) == (75, "Discord answered with HTTP 503")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to a child")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.processes
async def test_a_stop_finishes_the_clicks_and_commands_in_hand(discord, tmp_path, address, stop):
    async with discord.bot(tmp_path, DATABASE_URL=address, LOG_LEVEL="DEBUG") as bot:
        ann, bob = discord.person(), discord.person()
        card = await ann.run("rps play")
        db = await open_database(address)
        async with db.write(ann.id, bob.id):
            # One kind in each run, so that waiting for one cannot cover for the other.
            by_click = stop == signal.SIGTERM
            held = await (ann.start_click(card, "Rock") if by_click else bob.start_run("rps play"))
            await until(lambda: held.callback_type)
            bot.process.send_signal(stop)
            await until(lambda: not discord.gateway.sessions)
            await asyncio.sleep(0.2)
            assert held.card is None
        await db.close()
        assert await bot.ended() == 0

    assert f"Round {2 if by_click else 1} of 20" in held.card.text
    assert re.fullmatch(r"([-\d]+ [:\d]+ (DEBUG|INFO|WARNING) bot.*\n)+", bot.log)
    assert bot.log.endswith("Stopped\n")
    assert TOKEN not in bot.log
    assert held.payload["token"] not in bot.log


@pytest.mark.processes
async def test_two_processes_share_the_shards_and_one_players_game(discord, tmp_path, address):
    shared = {"DATABASE_URL": address, "SHARD_COUNT": "2"}
    async with (
        discord.bot(tmp_path, SHARD_IDS="0", **shared) as first,
        discord.bot(tmp_path, SHARD_IDS="1", **shared) as second,
    ):
        assert discord.gateway.identified == [(0, 2), (1, 2)]
        assert discord.api.requests.count("sync") == 1

        here = discord.person(guild=0)
        there = discord.person(guild=1, user_id=here.id)
        one, other = await asyncio.gather(here.run("rps play"), there.run("rps play"))
        for number in range(2, 8):
            await asyncio.gather(here.click(one, "Rock"), there.click(other, "Paper"))
            assert one.text == other.text
            assert f"Round {number} of 20" in one.text
        await until(lambda: "Shards: 0 of 2" in first.log and "Shards: 1 of 2" in second.log)
    assert "Invite it with https://discord.com/oauth2/authorize?client_id=" in first.log


async def test_the_demo_says_when_its_port_is_taken(discord):
    with pytest.raises(SetupError, match="leave out --port"):
        await running.demo(Settings(None, "", "INFO", None, None), discord.port)


@pytest.mark.processes
def test_the_worker_can_import_the_command_without_the_heavy_libraries():
    heavy = {"asyncio", "discord", "sqlalchemy", "numpy"}
    code = f"import sys, bot.cli; print({heavy} & set(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert loaded.strip() == b"set()"


@pytest.mark.processes
async def test_the_worker_warms_up_for_lessons_and_solving_without_discord():
    # `eval` runs in the worker, and lists its modules.
    loaded, listing = set(), "set(__import__('sys').modules)"
    with closing(warm_up.start_worker()) as worker:
        async with asyncio.timeout(100):
            while "matplotlib.backends.backend_agg" not in loaded:
                await asyncio.sleep(0.1)
                loaded = await worker.run(1, eval, listing)
    assert {"bot.features.solve.service", "bot.features.lessons.course.pages"} <= loaded
    assert not {"discord", "sqlalchemy"} & loaded
