"""Shortcuts for tournament tests."""

from datetime import timedelta

import discord
from simcord.backend.models import Overwrite
from sqlalchemy import delete, select, update

from bot.db.tables.play import matches, players
from bot.features.tournaments.tables import entries, tournaments

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


async def schedule(world, channel=None, **options):
    """Start weekly tournaments, and return the opening post."""
    await world.admin.run("tournament-admin schedule", channel, **options)
    await world.tick()
    return world.posts(channel)[-1]


async def open_tournament(world, channel=None):
    query = select(tournaments).filter_by(channel_id=(channel or world.channel).id)
    rows = await world.rows(query.where(tournaments.c.due_at.is_not(None)))
    return rows[0] if rows else None


async def enter(world, person, score, rounds=100, channel=None):
    """Enter for real, then skip to a result."""
    await person.run("tournament play", channel)
    running = await open_tournament(world, channel)
    entry = update(entries).filter_by(tournament_id=running.id, player_id=person.id)
    await world.execute(entry.values(score=score, rounds=rounds))
    await world.execute(delete(matches).filter_by(player_id=person.id, kind="stage", moves=b""))


async def crowd(world, scores):
    """Finished entries by people who are not in the server, called "player 0" and so on."""
    running = await open_tournament(world)
    common = {
        "tournament_id": running.id,
        "guild_id": running.guild_id,
        "entered_at": world.now,
        "season_day": running.season_day,
        "rounds": 100,
    }
    rows = [
        {"player_id": 1000 + n, "name": f"player {n}", "score": score, **common}
        for n, score in enumerate(scores)
    ]
    async with world.ctx.db.write() as connection:
        await connection.execute(players.insert(), [{"id": row["player_id"]} for row in rows])
        await connection.execute(entries.insert(), rows)


async def run_out(world, channel=None):
    """Jump to the close of the open tournament."""
    world.now = (await open_tournament(world, channel)).closes_at
    await world.tick()


async def hide(person):
    await person.run("privacy hide")


async def delete_data(person):
    await person.click(await person.run("privacy delete"), "Delete everything")


async def deny(world, channel=None, **permissions):
    """Take these permissions from the bot in a channel, and give back any taken before."""
    backend = world.env.backend
    denied = discord.Permissions(**permissions).value
    overwrite = Overwrite(target_id=backend.bot_user.id, type=1, allow=0, deny=denied)
    backend.set_overwrite((channel or world.channel).id, overwrite)
    await world.env.settle()


def headings(world, channel=None):
    """Each post's first line as it is now, without any date."""
    firsts = (post.text.splitlines()[0] for post in world.posts(channel))
    return [line.lstrip("-#🏆⏳ ").partition(" on <t:")[0] for line in firsts]


def board(card):
    """A board's lines, such as "#1 +12 ann"."""
    rows = (line for line in card.text.splitlines() if line.startswith("`#"))
    return [" ".join(row.replace("`", "").replace("*", "").split()) for row in rows]


def pinged(post):
    """The roles and users that a post notified, and whether it notified everyone."""
    stored = post.message._message
    return stored.ping_role_ids, stored.ping_user_ids, stored.mention_everyone


def channel_requests(world):
    return [request for request in world.env.http_requests if "/channels/" in request.path]
