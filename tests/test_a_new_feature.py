"""A feature made up here works in full, with nothing but its record added to the list."""

import json
from datetime import timedelta

import pytest
from discord import app_commands
from sqlalchemy import BigInteger, Column, MetaData, Table, delete, insert, select, update

from bot.app import FEATURES
from bot.chat import replies
from bot.chat.actions import Action, Buttons
from bot.chat.cards import Card, button
from bot.chat.feature import Feature
from bot.chat.posting import Poster, RenderedPost
from bot.chat.timers import Timer
from bot.db.migrate import exclusively
from bot.db.schema import UtcTime
from bot.features.admin import service as servers
from bot.i18n import language
from bot.services import outbox
from bot.services.stores import Store

MINUTE = timedelta(minutes=1)
BUTTONS, SNOOZE = Buttons(), Action[int]("snooze")

alarms = Table(
    "alarms",
    MetaData(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("set_at", UtcTime),
    Column("due_at", UtcTime),
)


@app_commands.command(name="alarm", description="Ring in a minute")
async def alarm(interaction):
    ctx, person = interaction.client.ctx, interaction.user.id
    row = (person, interaction.guild_id, interaction.channel_id, ctx.now(), ctx.now() + MINUTE)
    async with ctx.db.write() as connection:
        await connection.execute(insert(alarms).values(row))
    await replies.send(interaction, Card("Set.", [button("Snooze", SNOOZE(person))]))


@BUTTONS.on(SNOOZE)
async def snooze(interaction: object, person: int) -> None:
    ctx = interaction.client.ctx
    async with ctx.db.write() as connection:
        own = update(alarms).filter_by(id=person)
        await connection.execute(own.values(due_at=ctx.now() + 5 * MINUTE))
    await replies.edit(interaction, Card("Snoozed."))


async def upcoming(ctx):
    due = select(alarms.c.id, alarms.c.due_at).where(alarms.c.due_at.is_not(None))
    async with ctx.db.read() as connection:
        return (await connection.execute(due.order_by(alarms.c.due_at))).all()


async def ring(ctx, person):
    rung = update(alarms).filter_by(id=person).values(due_at=None).returning(alarms.c.channel_id)
    async with ctx.db.write() as connection:
        channel_id = await connection.scalar(rung)
        await outbox.send(ctx, connection, outbox.Subject("alarm", person), channel_id)


async def draw(_client, post):
    return RenderedPost(Card(f"Ring in {language()}", [button("Snooze", key(post))]), final=True)


def key(post):
    return SNOOZE(post.subject.id)


async def export(connection, person):
    return {"alarms": list(await connection.scalars(select(alarms.c.set_at).filter_by(id=person)))}


async def erase(_ctx, connection, person):
    await connection.execute(delete(alarms).filter_by(id=person))


async def erase_server(ctx, guild_id):
    async with ctx.db.write() as connection:
        await connection.execute(delete(alarms).filter_by(guild_id=guild_id))


FEATURE = Feature(
    commands=(alarm,),
    buttons=BUTTONS,
    timers=(lambda _client: Timer(upcoming, ring),),
    poster=Poster("alarm", draw, key),
    store=Store(
        (alarms,),
        export,
        erase,
        person_loses="Your alarm",
        server_loses="Every alarm",
        erase_server=erase_server,
        played_at=alarms.c.set_at,
    ),
)


@pytest.fixture
async def card(world, monkeypatch):
    """Ann's alarm. Its table is made as a migration would make it."""
    async with exclusively(world.ctx.db.url) as connection:
        await connection.run_sync(alarms.create)
    monkeypatch.setattr("kit.world.FEATURES", (*FEATURES, FEATURE))
    await world.restart()
    return await world.ann.run("alarm")


async def test_its_command_button_timer_and_post_work(world, card):
    listed = await world.ann.click(await world.ann.run("help"), "All commands")
    assert "`/alarm` Ring in a minute" in listed.text
    assert (await world.ann.click(card, "Snooze")).text == "Snoozed."
    await world.tick(4 * MINUTE)
    assert not world.posts()
    await world.tick(MINUTE)
    await world.tick(MINUTE)
    assert [post.text for post in world.posts()] == ["Ring in en_GB"]


async def test_a_persons_rows_are_exported_and_deleted(world, card):
    await world.bob.run("alarm")
    files = (await world.ann.run("privacy export")).files
    assert json.loads(files["rpsbot.json"])["alarms"] == [world.now.isoformat()]
    warning = await world.ann.run("privacy delete")
    assert "- Your alarm" in warning.text
    await world.ann.click(warning, "Delete everything")
    assert await world.rows(select(alarms.c.id)) == [(world.bob.id,)]


async def test_a_servers_rows_are_found_and_erased(world, card):
    [found] = await servers.stored(world.ctx, world.client.stores)
    assert (found.id, found.last_played) == (world.guild.id, world.now)
    warning = await world.admin.run("rps-admin erase")
    assert "- Every alarm" in warning.text
    form = await world.admin.click(warning, "Erase…")
    await world.admin.submit(form, word="erase")
    assert not await world.rows(select(alarms))


@pytest.mark.parametrize("half", [{}, {"erase_server": erase_server}, {"server_loses": "Alarms"}])
def test_a_servers_rows_cannot_be_left_out_of_its_erasure_or_the_warning(half):
    with pytest.raises(ValueError, match="server_loses"):
        Store((alarms,), export, person_loses="Your alarm", **half)
