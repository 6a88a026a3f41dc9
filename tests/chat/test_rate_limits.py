"""Posts keep inside Discord's limit, and those that it holds up delay no other, over real HTTP."""

import asyncio
import time

import pytest
from aiohttp import web

from bot.app import FEATURES
from bot.chat.cards import Card
from bot.chat.client import Client
from bot.chat.posting import Poster, RenderedPost
from bot.services import outbox
from kit.standin import TOKEN, until
from kit.standin_api import Api
from kit.standin_client import connected

STUCK, CLEAR = range(1000, 1100), 2000


def refuse_posts(monkeypatch, channels, status, **body):
    """Have the stand-in refuse every post in these channels. Gives those that have been refused."""
    handler, refused = Api._handler, set()

    def refusing(api, name, act):
        async def handle(request):
            if name != "post" or int(request.match_info["channel"]) not in channels:
                return await handler(api, name, act)(request)
            refused.add(int(request.match_info["channel"]))
            answer = web.json_response(body, status=status, headers={"Via": "1.1 google"})
            answer.charset = None
            return answer

        return handle

    monkeypatch.setattr(Api, "_handler", refusing)
    return refused


@pytest.mark.parametrize("status", [429, 500])
async def test_a_hundred_stuck_posts_delay_no_other(address, worker, monkeypatch, status):
    async def draw(_client, _post):
        return RenderedPost(Card("News"))

    refused = refuse_posts(monkeypatch, STUCK, status, retry_after=20)
    async with connected(address, worker) as (discord, client):
        ctx, client.posters["news"] = client.ctx, Poster("news", draw)
        for channel_id in (*STUCK, CLEAR):
            async with ctx.db.write() as connection:
                await outbox.send(ctx, connection, outbox.Subject("news", channel_id), channel_id)
        ticking = asyncio.create_task(client.run_timers())
        await until(lambda: discord.api.posts and len(refused) == len(STUCK), 15)
        for task in (ticking, *client._held_tasks):
            task.cancel()
        await asyncio.wait([ticking, *client._held_tasks])


async def test_giving_up_during_a_global_limit_blocks_no_later_request(
    address, worker, monkeypatch, caplog
):
    refuse_posts(monkeypatch, STUCK, 429, retry_after=60, **{"global": True})
    async with connected(address, worker) as (discord, client):
        limited = asyncio.create_task(client.get_partial_messageable(STUCK[0]).send("One"))
        await until(lambda: "Global rate limit" in caplog.text)
        limited.cancel()
        async with asyncio.timeout(5):
            await client.get_partial_messageable(CLEAR).send("Two")
        assert len(discord.api.posts) == 1


@pytest.mark.parametrize("processes", [1, 4])
async def test_each_process_keeps_to_its_share_of_fifty_requests_a_second(
    address, worker, processes
):
    async with (
        connected(address, worker) as (discord, first),
        Client(first.ctx, FEATURES, processes, [processes - 1]) as client,
    ):
        await client.http.static_login(TOKEN)
        start, too_many = time.perf_counter(), range(CLEAR, CLEAR + 50 // processes + 1)
        await asyncio.gather(*(client.get_partial_messageable(key).send("Hi") for key in too_many))
        assert discord.api.posts[len(too_many) - 1].written_at[0] > start + 1


async def test_answers_do_not_queue_behind_posts(address, worker):
    async with connected(address, worker) as (discord, client):
        async with client.http.http_trace._queue:
            posting = asyncio.create_task(client.get_partial_messageable(CLEAR).send("Hi"))
            assert (await discord.person().run("leaderboard")).text
            assert discord.api.posts == []
        await posting
