"""The demo across restarts, and as a newcomer meets it: in Chromium at phone width."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from urllib.request import urlopen

import pytest
from sqlalchemy import select

from bot import demo as demo_module
from bot.db.migrate import open_database
from bot.features.daily.service import posts
from bot.features.tournaments.service import admin
from bot.features.tournaments.tables import tournaments
from bot.services.context import Context
from kit.standin import until

# In one step, since the page shows alt text, at its own height, whenever it reloads the picture.
_HEIGHT_ONCE_LOADED = """() => {
    const picture = document.querySelector('[alt^=Score]');
    const top = (parts, words) => [...document.querySelectorAll(parts)]
        .findLast(part => words.test(part.textContent))?.getBoundingClientRect().y;
    return picture?.complete && picture.naturalWidth
        && Math.round(top('button', /Give up/) - top('h1, h2, h3, h4', /Round \\d+ of 20/));
}"""


@contextmanager
def demo(home):
    """The address of a running demo, whose data folder is under `home`."""
    environment = {**os.environ, "HOME": str(home), "XDG_DATA_HOME": str(home)}
    command = [sys.executable, "-m", "bot", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield re.search(r"http://(127\.0\.0\.1|localhost)\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


async def type_command(page, command):
    box = page.locator("#channel-composer-input")
    # A click waits for the box to show. Keys do not, and are lost while the page loads.
    await box.click()
    await box.press_sequentially(command)
    await page.get_by_role("listbox").get_by_role("option", name=command).first.click()
    await page.keyboard.press("Escape")
    await page.keyboard.press("Enter")


@pytest.fixture
async def ctx(sqlite_address, worker):
    ctx = Context(await open_database(sqlite_address), worker)
    yield ctx
    await ctx.db.close()


@pytest.fixture
def started(ctx, monkeypatch):
    """Runs the demo in this process, and gives its page."""

    @asynccontextmanager
    async def run():
        pages = asyncio.Queue()

        def wait_closed(page):
            pages.put_nowait(page)
            return closing.wait()

        closing = asyncio.Event()
        monkeypatch.setattr(demo_module.Preview, "wait_closed", wait_closed)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(demo_module.run_demo(ctx, None))
            yield await pages.get()
            closing.set()

    return run


@pytest.mark.processes
def test_the_command_serves_a_page(tmp_path):
    with demo(tmp_path) as address, urlopen(address) as page:
        assert page.headers.get_content_type() == "text/html"


async def test_a_restart_leaves_the_channel_as_its_admin_did(ctx, started):
    async with started():
        async with ctx.db.read() as connection:
            [week] = await connection.execute(select(tournaments))
        await admin.stop(ctx, week.channel_id)
        assert (await posts.status(ctx, week.guild_id)).channel_id == week.channel_id
        await posts.turn_off(ctx, week.guild_id)
    async with started():
        # Refused if the schedule has come back.
        one_off = await admin.once(ctx, week.guild_id, week.channel_id, timedelta(hours=1))
    async with started():
        closed, next_week = await admin.close(ctx, week.channel_id)
    assert (closed.id, next_week) == (one_off.id, None)
    assert await posts.status(ctx, week.guild_id) is None


async def test_the_pages_clock_follows_the_bots(ctx, started):
    async with started() as page:
        later = ctx.now() + timedelta(minutes=20)
        ctx.now = lambda: later
        await until(lambda: abs(page.env.now() - later) < timedelta(seconds=1), seconds=10)


@pytest.mark.browser
@pytest.mark.parametrize("width", [320, 390])
async def test_a_whole_game_in_the_demo_is_remembered_after_a_restart(tmp_path, width):
    from kit.browser import phone

    with demo(tmp_path) as address:
        async with phone(address) as page:
            await page.set_viewport_size({"width": width, "height": 844})
            await type_command(page, "/rps play")
            heights = set()
            for number in range(1, 21):
                await page.get_by_role("heading", name=f"Round {number} of 20").wait_for()
                height = await page.wait_for_function(_HEIGHT_ONCE_LOADED)
                heights.add(await height.json_value())
                await page.get_by_role("button", name=re.compile("Rock$")).click()
            await page.get_by_role("button", name="Rematch").wait_for()
            chart = page.get_by_alt_text("Its odds in round 20: rock 4%, paper 93%, scissors 3%")
            await chart.wait_for()
            assert (await chart.bounding_box())["width"] > width - 150
            assert len(heights) == 1
            assert min(heights) > 300

    with demo(tmp_path) as address:
        async with phone(address) as page:
            await type_command(page, "/rps play")
            await page.get_by_role("heading", name="Round 1 of 20").wait_for()
            assert "I remember 20 rounds" in await page.locator("#channel-timeline").inner_text()
