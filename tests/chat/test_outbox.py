"""The outbox, used by a feature of the tests' own: a counter on a card."""

import asyncio
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import select, true

from bot.chat.cards import Card, Picture, button
from bot.chat.posting import Poster, RenderedPost
from bot.db.tables.outbox import posts
from bot.services import languages, outbox
from bot.services.outbox import Failure, Subject
from tests.features.tournaments.helpers import headings

SECOND = timedelta(seconds=1)
EDIT = "/channels/*/messages/*"


class Counter:
    def __init__(self, world, feature="counter"):
        self.world, self.subject = world, Subject(feature, 1)
        self.value, self.options, self.gone, self.while_drawing = 0, {}, [], []
        self.pictures = []
        world.client.posters[feature] = Poster(feature, self.draw, self.key, self.on_gone)

    def key(self, _post):
        return self.subject.feature

    async def draw(self, _client, post):
        value = self.value
        while self.while_drawing:
            await self.while_drawing.pop()()
        pictures = (Picture(png, "A picture") for png in self.pictures)
        return RenderedPost(
            Card(f"{value}", *pictures, [button("Go", self.key(post))]), **self.options
        )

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


async def cannot_draw(*_):
    raise OSError("no such font")


async def too_many_buttons(*_):
    return RenderedPost(Card([button("Go", f"go:{number}") for number in range(6)]))


@pytest.mark.parametrize("broken", [cannot_draw, too_many_buttons])
async def test_a_post_that_cannot_be_drawn_holds_up_no_other_and_is_given_up(
    world, counter, broken, logged_errors
):
    async def draw(client, post):
        return await (broken if post.subject.id == 1 else counter.draw)(client, post)

    world.client.posters["counter"] = Poster("counter", draw)
    for number in (2, 3):
        counter.subject, counter.value = Subject("counter", number), number
        await counter.send()
        await world.tick()
    assert texts(world) == ["2", "3"]
    async with world.ctx.db.read() as connection:
        assert await outbox.trouble(connection, world.channel.id, "counter") is None
    for _ in range(8):
        await world.tick(3600 * SECOND)
    assert sorted(await world.rows(select(posts.c.subject_id))) == [(2,), (3,)]
    assert len(logged_errors) == 6
    logged_errors.clear()


async def test_a_post_that_fails_to_draw_once_is_not_lost(world, counter, logged_errors):
    counter.while_drawing = [cannot_draw]
    await world.tick()
    await world.tick(15 * SECOND)
    assert texts(world) == ["0"]
    assert "no such font" in logged_errors.pop()


async def test_an_edit_that_was_given_up_is_tried_at_the_next_change(world, counter, logged_errors):
    await world.tick()
    counter.while_drawing = [cannot_draw] * 6
    await counter.count()
    for _ in range(8):
        await world.tick(3600 * SECOND)
    assert (texts(world), len(logged_errors)) == (["0"], 6)
    logged_errors.clear()
    await counter.count()
    await world.tick()
    assert texts(world) == ["2"]


@pytest.mark.parametrize(("status", "code"), [(403, 40004), (400, 40006), (403, 40333)])
async def test_a_temporary_refusal_pauses_no_tournament(world, status, code):
    await world.admin.run("tournament-admin schedule")
    world.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=3)
    for _ in range(4):
        await world.tick(60 * SECOND)
    assert headings(world) == ["Week 1 is open"]


async def test_a_temporary_refusal_of_an_answer_is_not_called_the_bots_fault(world):
    world.env.inject_error("POST", "/interactions/*", status=403, code=40333)
    assert "trouble reaching Discord" in (await world.ann.run("rps play")).text


def picture_ids(card):
    galleries = (part for part in card.components if "items" in part)
    return [item["media"]["attachment_id"] for gallery in galleries for item in gallery["items"]]


async def test_an_edit_uploads_only_the_pictures_that_changed(world, counter):
    counter.pictures = [b"board", b"chart"]
    await world.tick()
    [card] = world.posts()
    first = picture_ids(card)
    await counter.count()
    await world.tick()
    assert (card.text, picture_ids(card)) == ("1", first)

    counter.pictures = [b"board", b"new chart"]
    await counter.count()
    await world.tick()
    assert [old == new for old, new in zip(first, picture_ids(card), strict=True)] == [True, False]
    assert list(card.files.values()) == counter.pictures


async def test_a_picture_that_the_message_has_lost_is_uploaded_again(world, counter):
    counter.pictures = [b"board"]
    await world.tick()
    [card] = world.posts()
    card.message._message.attachments.clear()
    await counter.count()
    await world.tick()
    assert (card.text, list(card.files.values())) == ("1", [b"board"])
