"""Tells tournaments apart in menus and file names, where Discord shows no mention or timestamp."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

import discord

from bot.chat.cards import Menu, menu
from bot.chat.interaction import Interaction
from bot.core.wording import counted
from bot.features.tournaments.commands.server import where
from bot.features.tournaments.rules.zones import tzinfo_of
from bot.features.tournaments.service import results
from bot.features.tournaments.service.tournament import Tournament

_CHANNEL_LETTERS = 40


@dataclass(frozen=True)
class Labels:
    guild: discord.Guild | None
    zones: dict[int, str]

    @classmethod
    async def of(cls, interaction: Interaction) -> "Labels":
        zones = await results.scheduled_zones(interaction.client.ctx, where(interaction)[0])
        return cls(interaction.guild, zones)

    def menu(self, prompt: str, action_id: str, tournaments: list[Tournament]) -> Menu | None:
        options = [(str(each.id), self._title(each), self._in_brief(each)) for each in tournaments]
        return menu(prompt, action_id, options) if options else None

    def file_stem(self, tournament: Tournament) -> str:
        when = self._when(tournament).strftime("%Y-%m-%d" if tournament.week else "%Y-%m-%d-%H%M")
        words = f"{tournament.title} {when} {self._channel(tournament)}".lower()
        return "-".join(re.findall("[a-z0-9]+", words))

    def _title(self, tournament: Tournament) -> str:
        if tournament.week:
            return tournament.title
        return f"{tournament.title} at {self._when(tournament):%H:%M %Z}"

    def _in_brief(self, tournament: Tournament) -> str:
        if tournament.entrants is None:
            parts = ["Still open"]
        else:
            parts = [f"{self._when(tournament):%d %b %Y}", counted(tournament.entrants, "player")]
        if channel := self._channel(tournament):
            parts.append(f"#{channel}")
        return " · ".join(parts)

    def _when(self, tournament: Tournament) -> datetime:
        """A one-off's start, or a week's last moment, so that midnight falls on the day it ends.

        A channel with no schedule takes the zone of another in the server.
        """
        zone = self.zones.get(tournament.channel_id) or next(iter(self.zones.values()), "UTC")
        last_moment = tournament.closes_at - timedelta.resolution
        return (last_moment if tournament.week else tournament.opens_at).astimezone(tzinfo_of(zone))

    def _channel(self, tournament: Tournament) -> str:
        channel = self.guild and self.guild.get_channel_or_thread(tournament.channel_id)
        return channel.name[:_CHANNEL_LETTERS] if channel else ""
