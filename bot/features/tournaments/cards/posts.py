"""The three posts that a tournament makes in its channel."""

import logging

from bot.chat.cards import WON, Card, Picture, button, lines, timestamp
from bot.chat.rankings import name_of
from bot.core.gauntlet import ALL_ROUNDS, HABITS, STAGES
from bot.core.rps import ROUNDS
from bot.features.tournaments.cards import parts
from bot.features.tournaments.cards.parts import POST, STANDINGS, closes
from bot.features.tournaments.pictures import Step, podium
from bot.features.tournaments.service.channels import PostKind
from bot.features.tournaments.service.standings import Placing
from bot.features.tournaments.tables import Tournament
from bot.i18n import _, ngettext, number, signed
from bot.services.rankings import Line

_log = logging.getLogger(__name__)
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WINNERS_NAMED = 5


def opening_card(tournament: Tournament, role_id: int | None, leaders: str) -> Card:
    return _open_card(tournament, PostKind.OPENING, role_id, _opening(tournament), leaders)


def reminder_card(tournament: Tournament, role_id: int | None, last_call: bool) -> Card:
    return _open_card(tournament, PostKind.REMINDER, role_id, _reminder(tournament, last_call))


def leaders_text(entrants: int, leaders: list[Line]) -> str:
    if not entrants:
        return _("No one has entered yet. Be the first.")

    def place(line: Line) -> str:
        so_far = _("after {n} of {rounds} rounds", n=line.played, rounds=ALL_ROUNDS)
        words = f"{_MEDALS[line.place]} **{signed(line.score)}** {name_of(line)}"
        return words if line.played == ALL_ROUNDS else f"{words} · {so_far}"

    count = ngettext("**{count} player** so far", "**{count} players** so far", entrants)
    return lines(count, *map(place, leaders))


def closed_card(tournament: Tournament, kind: str, more_to_come: bool) -> Card:
    week, when = tournament.week, timestamp(tournament.closes_at, "F")
    if kind == PostKind.REMINDER:
        news = _("Week {n} closed on {when}.") if week else _("The tournament closed on {when}.")
        return Card("-# " + news.format(n=week, when=when))
    heading = _("Week {n} has closed", n=week) if week else _("The tournament has closed")
    if tournament.name:
        heading = _("{name} has closed", name=parts.title(tournament))
    return Card(
        lines(
            f"### {heading}",
            _("It closed on {when}.", when=when),
            "-# " + _("Play enters the next, if one is open.") if more_to_come else None,
        ),
        [
            button(_("Standings"), STANDINGS(tournament.id)) if tournament.entrants else None,
            # A quiet channel gets no newer post, so this button is how people enter the open week.
            button(_("Play"), POST(tournament.id, kind)) if more_to_come else None,
        ],
    )


def results_card(tournament: Tournament, places: list[Placing]) -> Card:
    finished = _("{n} finished", n=number(tournament.finishers or 0))
    return Card(
        parts.results_heading(tournament),
        _podium(tournament, places) if places else None,
        lines(
            None if places and places[0].place == 1 else parts.no_champion(tournament),
            *(f"{_MEDALS[each.place]} {parts.holders(each, _WINNERS_NAMED)}" for each in places),
            f"-# {parts.players(tournament.entrants or 0)}, {finished}",
        ),
        [
            button(_("Standings"), POST(tournament.id, PostKind.RESULTS), "primary"),
            parts.season_button() if tournament.week else None,
        ],
        colour=WON,
    )


def _open_card(tournament: Tournament, kind: str, role_id: int | None, *texts: str) -> Card:
    return Card(
        *texts,
        parts.role_mention(role_id, tournament.guild_id) if role_id else None,
        [
            button(_("Play"), POST(tournament.id, kind), "primary"),
            button(_("Standings"), STANDINGS(tournament.id)),
        ],
    )


def _podium(tournament: Tournament, places: list[Placing]) -> Picture | None:
    steps = [Step(each.place, each.score, each.players) for each in places]
    words = (_("place {n} scored {net}", n=each.place, net=signed(each.score)) for each in places)
    try:
        png = podium(parts.default_title(tournament), steps)
    except Exception:
        _log.exception("A podium failed to draw")
        return None
    return Picture(png, _("A podium: {steps}.", steps="; ".join(words)))


def _opening(tournament: Tournament) -> str:
    week = tournament.week
    rules = _(
        "Play {stages} opponents at rock-paper-scissors, {rounds} rounds each. "
        "Every one has a habit: find it, and beat it."
    )
    heading = _("Week {n} is open", n=week) if week else _("The tournament is open")
    return lines(
        "### 🏆 " + (parts.title(tournament) if tournament.name else heading),
        rules.format(stages=STAGES, rounds=ROUNDS) + "\n",
        *(f"{n}. {_(HABITS[name].title)}" for n, name in enumerate(tournament.stages, 1)),
        "\n" + _("Closes {when}.", when=closes(tournament)),
        "-# "
        + _("One attempt, in private, with breaks if you like. Your score is wins minus losses."),
    )


def _reminder(tournament: Tournament, last_call: bool) -> str:
    week, advice = tournament.week, None
    if last_call:
        news = _("Last call: week {n}", n=week) if week else _("Last call: the tournament")
        if tournament.name:
            news = _("Last call: {name}", name=parts.title(tournament))
        advice = "-# " + _("Finish all {stages} stages to be in the running.", stages=STAGES)
    else:
        news = (
            _("Week {n} has a new close", n=week) if week else _("The tournament has a new close")
        )
    return lines(f"### ⏳ {news}", _("It closes {when}.", when=closes(tournament)), advice)
