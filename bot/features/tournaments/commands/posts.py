"""The three posts that a tournament makes in its channel."""

import asyncio
from datetime import datetime

import discord

from bot.chat.cards import WON, Card, Picture, button, lines, timestamp
from bot.chat.heavy import draw_for
from bot.chat.interaction import Bot
from bot.chat.posting import Drawn, Poster
from bot.core.gauntlet import HABITS, STAGES
from bot.core.rules import ROUNDS
from bot.core.wording import counted
from bot.features.tournaments.commands.links import POST, SEASON, STANDINGS
from bot.features.tournaments.commands.server import role_mention
from bot.features.tournaments.commands.standings import holders, no_champion
from bot.features.tournaments.pictures import Step, podium
from bot.features.tournaments.service import admin, results
from bot.features.tournaments.service.channels import FEATURE, PostKind, behind_post
from bot.features.tournaments.service.results import Place
from bot.features.tournaments.service.tournament import Tournament
from bot.i18n import signed
from bot.services.context import Context
from bot.services.outbox import Failure, Post

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WINNERS_NAMED = 5
# Well inside the outbox's lease. After that, the results matter more than their picture.
_PODIUM_SECONDS = 45


def _key(post: Post) -> str:
    return POST(post.subject.id, post.subject.part)


async def _draw(client: Bot, post: Post) -> Drawn | None:
    tournament, channel = await behind_post(client.ctx, post)
    if post.subject.part == PostKind.RESULTS:
        # The next opening follows the results at once, and one ping serves both.
        return Drawn(await _results_card(client, post, tournament), final=True)
    if post.unsent and _too_late(post, tournament, client.ctx.now()):
        return None
    if not tournament.is_open:
        return Drawn(_closed_card(post, tournament, channel.zone is not None), final=True)

    role_id = channel.role_id
    opening = post.subject.part == PostKind.OPENING
    card = Card(
        _opening(tournament) if opening else _reminder(tournament),
        role_mention(role_id, tournament.guild_id) if role_id else None,
        [button("Play", _key(post), "primary"), button("Standings", STANDINGS(tournament.id))],
    )
    mentions = discord.AllowedMentions.none()
    if role_id and post.unsent:
        mentions.everyone = role_id == tournament.guild_id
        mentions.roles = [discord.Object(role_id)]
    return Drawn(card, mentions=mentions)


async def _on_gone(ctx: Context, post: Post, failure: Failure) -> None:
    if failure is Failure.CHANNEL_GONE:
        await admin.channel_deleted(ctx, post.channel_id)


POSTER = Poster(FEATURE, _draw, _key, _on_gone)


def closes(tournament: Tournament) -> str:
    return f"{timestamp(tournament.closes_at, 'F')} ({timestamp(tournament.closes_at, 'R')})"


def _too_late(post: Post, tournament: Tournament, now: datetime) -> bool:
    if not tournament.is_open or now >= tournament.closes_at:
        return True
    # If the close has moved, a new reminder will come in its time.
    return post.subject.part == PostKind.REMINDER and not tournament.reminded


def _name(tournament: Tournament) -> str:
    return tournament.title if tournament.week else "The tournament"


def _opening(tournament: Tournament) -> str:
    return lines(
        f"### 🏆 {_name(tournament)} is open",
        f"Play {STAGES} opponents at rock-paper-scissors, {ROUNDS} rounds each. "
        "Every one has a habit: find it, and beat it.\n",
        *(f"{n}. {HABITS[name].title}" for n, name in enumerate(tournament.stages, 1)),
        f"\nCloses {closes(tournament)}.",
        "-# One attempt, in private, with breaks if you like. Your score is wins minus losses.",
    )


def _reminder(tournament: Tournament) -> str:
    if not tournament.reminded:
        return lines(
            f"### ⏳ {_name(tournament)} has a new close", f"It closes {closes(tournament)}."
        )
    return lines(
        f"### ⏳ Last call: {_name(tournament).lower()}",
        f"It closes {closes(tournament)}.",
        f"-# Finish all {STAGES} stages to be in the running.",
    )


def _closed_card(post: Post, tournament: Tournament, more_to_come: bool) -> Card:
    when = timestamp(tournament.closes_at, "F")
    if post.subject.part == PostKind.REMINDER:
        return Card(f"-# {_name(tournament)} closed on {when}.")
    return Card(
        lines(
            f"### {_name(tournament)} has closed",
            f"It closed on {when}.",
            "-# Play enters the next, if one is open." if more_to_come else None,
        ),
        [
            button("Standings", STANDINGS(tournament.id)) if tournament.entrants else None,
            # In a quiet channel this is the last post, and the way in to the week that is open.
            button("Play", _key(post)) if more_to_come else None,
        ],
    )


async def _results_card(client: Bot, post: Post, tournament: Tournament) -> Card:
    places = await results.podium(client.ctx, tournament)
    winners = [
        f"{_MEDALS[place.place]} **{signed(place.score)}** {holders(place, _WINNERS_NAMED)}"
        for place in places
    ]
    if not places or places[0].place != 1:
        winners.insert(0, no_champion(tournament))
    return Card(
        f"### {tournament.title}: results",
        await _podium_picture(client, tournament, places) if places else None,
        lines(
            *winners,
            f"-# {counted(tournament.entrants or 0, 'player')}, {tournament.finishers:,} finished",
        ),
        [
            button("Standings", _key(post), "primary"),
            button("Season", SEASON()) if tournament.week else None,
        ],
        colour=WON,
    )


async def _podium_picture(
    client: Bot, tournament: Tournament, places: list[Place]
) -> Picture | None:
    steps = [Step(place.place, place.score, place.players) for place in places]
    words = "; ".join(f"place {step.place} scored {signed(step.score)}" for step in steps)
    asker, alt_text = tournament.channel_id, f"A podium: {words}."
    try:
        async with asyncio.timeout(_PODIUM_SECONDS), client.pictures_for_posts:
            return await draw_for(client.ctx, asker, alt_text, podium, tournament.title, steps)
    except TimeoutError:
        return None
