"""Many channels that close at the same moment, as the default schedule makes them."""

import asyncio

from sqlalchemy import insert, select

from bot.chat.cards import Card
from bot.chat.posting import Poster, RenderedPost
from bot.db.tables.play import players
from bot.features.tournaments.service import admin, weeks
from bot.features.tournaments.tables import entries, tournaments
from bot.services import outbox
from tests.features.tournaments.helpers import channel_requests, deny, headings

DONE = ["Week 1 has closed", "Week 1: results", "Week 2 is open"]


async def about_to_close(world, count):
    """Channels with one entrant each, who has not finished and so needs no podium."""
    channels = [world.guild.create_text_channel(f"hall-{number}") for number in range(count)]
    for channel in channels:
        await admin.schedule(world.ctx, world.guild.id, channel.id)
    await world.tick()
    opened = await world.rows(select(tournaments))
    entry = {"player_id": 1, "guild_id": world.guild.id, "name": "one", "entered_at": world.now}
    async with world.ctx.db.write() as connection:
        await connection.execute(insert(players), {"id": 1})
        await connection.execute(insert(entries), [entry | {"tournament_id": w.id} for w in opened])
    [world.now] = {week.closes_at for week in opened}
    return channels


async def test_each_is_posted_once_and_what_can_wait_goes_last(world):
    async def draw(_client, _post):
        return RenderedPost(Card("Urgent"))

    refusing, *channels = await about_to_close(world, 30)
    await deny(world, refusing, send_messages=True)
    for channel in (refusing, *channels):
        await weeks.advance(world.ctx, channel.id)
    world.now += outbox.LEASE
    world.client.posters["urgent"] = Poster("urgent", draw)
    async with world.ctx.db.write() as connection:
        await outbox.send(world.ctx, connection, outbox.Subject("urgent", 1), world.channel.id)
    before = len(channel_requests(world))
    await world.tick()

    assert [headings(world, channel) for channel in channels] == [DONE] * len(channels)
    assert headings(world, refusing) == DONE[:1]
    made = channel_requests(world)[before:]
    assert sum(request.method == "POST" for request in made) == 2 * len(channels) + 2
    assert any(str(world.channel.id) in request.path for request in made[:20])
    assert {request.method for request in made[:15]} == {"POST"}


async def test_two_close_at_a_time_so_that_a_click_queues_behind_few(world, monkeypatch):
    async def advance(*arguments):
        under_way.append(1)
        most.append(len(under_way))
        await real(*arguments)
        under_way.pop()

    channels, real, under_way, most = await about_to_close(world, 6), weeks.advance, [], []
    monkeypatch.setattr(weeks, "advance", advance)
    monkeypatch.setattr("bot.chat.pace._LONGEST_TURN_SECONDS", 600)
    await world.tick()
    assert max(most) == 2
    assert [headings(world, channel) for channel in channels] == [DONE] * len(channels)


async def test_closes_that_are_stuck_hold_up_no_other(world, monkeypatch):
    async def advance(ctx, channel_id):
        if len(stuck) < 4:
            stuck.append(channel_id)
            await asyncio.wait_for(another_closed.wait(), 20)
        await real(ctx, channel_id)
        another_closed.set()

    channels, real = await about_to_close(world, 5), weeks.advance
    stuck, another_closed = [], asyncio.Event()
    monkeypatch.setattr(weeks, "advance", advance)
    monkeypatch.setattr("bot.chat.pace._LONGEST_TURN_SECONDS", 0.01)
    await world.tick()
    assert [headings(world, channel) for channel in channels] == [DONE] * len(channels)
