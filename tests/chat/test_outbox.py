"""The outbox, used by a feature of the tests' own: a counter on a card."""

import asyncio
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import select, true

from bot.chat.cards import Card, button
from bot.chat.posting import Drawn, Poster
from bot.db.tables.outbox import posts
from bot.services import languages, outbox
from bot.services.outbox import Failure, Subject

SECOND = timedelta(seconds=1)
EDIT = "/channels/*/messages/*"


class Counter:
    def __init__(self, world, feature="counter"):
        self.world, self.subject = world, Subject(feature, 1)
        self.value, self.options, self.gone, self.while_drawing = 0, {}, [], []
        world.client.posters[feature] = Poster(feature, self.draw, self.key, self.on_gone)

    def key(self, _post):
        return self.subject.feature

    async def draw(self, _client, post):
        value = self.value
        while self.while_drawing:
            await self.while_drawing.pop()()
        return Drawn(Card(f"{value}", [button("Go", self.key(post))]), **self.options)

    async def on_gone(self, _ctx, _post, failure):
        self.gone.append(failure)

    async def send(self):
        async with self.world.ctx.db.write() as connection:
            await outbox.send(self.world.ctx, connection, self.subject, self.world.channel.id)

    async def count(self):
        self.value += 1
        async with self.world.ctx.db.write() as connection:
            await outbox.edit(self.world.ctx, connection, self.subject)

    async def close(self):
        async with self.world.ctx.db.write() as connection:
            await outbox.close(self.world.ctx, connection, self.world.guild.id, "counter", true())


@pytest.fixture
async def counter(world):
    counter = Counter(world)
    await counter.send()
    return counter


def texts(world):
    return [post.text for post in world.posts()]


def edits(world):
    return sum(request.method == "PATCH" for request in world.env.http_requests)


async def test_edits_coalesce_and_keep_their_gap(world, counter):
    counter.options = {"gap": 2 * SECOND}
    await counter.count()
    await world.tick()
    for _ in range(5):
        await counter.count()
    await world.tick(SECOND)
    assert (texts(world), edits(world)) == (["1"], 0)
    await world.tick(SECOND)
    await world.tick(60 * SECOND)
    assert (texts(world), edits(world)) == (["6"], 1)


async def test_a_change_while_drawing_is_shown_before_a_final_card_is_forgotten(world, counter):
    counter.options, counter.while_drawing = {"final": True}, [counter.count]
    await world.tick()
    assert texts(world) == ["1"]
    assert await world.rows(select(posts)) == []


async def test_any_run_of_changes_and_faults_ends_on_the_latest_state(world, counter):
    random = Random(1)
    counter.options = {"gap": 2 * SECOND}
    for _ in range(60):
        match random.randrange(4):
            case 0:
                await counter.count()
            case 1:
                counter.while_drawing.append(counter.count)
            case 2:
                world.env.backend.faults.clear()
                world.env.inject_error("*", "/channels/*", status=503)
        await world.tick(random.choice([0, 1, 20]) * SECOND)
    world.env.backend.faults.clear()
    for _ in range(2):
        await world.tick(3600 * SECOND)
    assert texts(world) == [f"{counter.value}"]
    assert edits(world) > 5


async def test_a_card_that_is_slow_to_draw_holds_up_no_other_feature(world, counter):
    other = Counter(world, "other")
    other.value = 7
    await other.send()

    async def until_the_other_is_up():
        async with asyncio.timeout(20):
            while not world.posts():
                await world.ctx.timers_woken.wait()
                world.ctx.timers_woken.clear()

    counter.while_drawing = [until_the_other_is_up]
    await world.tick()
    assert texts(world) == ["7", "0"]


async def test_a_deleted_message_is_reported_and_forgotten(world, counter):
    await world.tick()
    world.env.backend.delete_message(world.channel.id, world.posts()[0].id)
    await counter.count()
    await world.tick()
    assert counter.gone == [Failure.MESSAGE_GONE]
    assert await world.rows(select(posts)) == []


async def test_a_refused_edit_waits_to_be_resumed(world, counter):
    await world.tick()
    world.env.inject_error("PATCH", EDIT, status=403, code=50001)
    await counter.count()
    for _ in range(2):
        await world.tick(3600 * SECOND)
    assert texts(world) == ["0"]
    async with world.ctx.db.write() as connection:
        await outbox.resume(world.ctx, connection, world.channel.id, "counter")
    await world.tick()
    assert texts(world) == ["1"]


async def test_a_post_that_is_closed_before_it_is_sent_is_dropped(world, counter):
    counter.while_drawing = [counter.close]
    await world.tick()
    assert texts(world) == []
    assert await world.rows(select(posts)) == []


async def test_a_post_that_is_closed_during_an_edit_ends_closed(world, counter):
    await world.tick()
    await counter.count()
    counter.while_drawing = [counter.close]
    await world.tick()
    assert "has closed" in texts(world)[0]
    assert await world.rows(select(posts)) == []


async def test_a_closed_card_keeps_the_language_that_its_server_had(world, counter):
    await world.tick()
    await languages.change(world.ctx, world.guild.id, languages.Setting("de", chosen=True))
    await counter.close()
    assert await world.rows(select(posts.c.part)) == [("de",)]
