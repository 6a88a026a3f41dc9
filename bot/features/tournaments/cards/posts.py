"""The posts that a tournament makes in its channel."""

import logging
from collections.abc import Callable, Sequence

from bot.chat.cards import WON, Card, Part, Picture, Portrait, button, lines, timestamp
from bot.chat.rankings import name_of, shown_name
from bot.core.gauntlet import ALL_ROUNDS, HABITS, STAGES
from bot.core.rps import ROUNDS
from bot.features.tournaments.cards import parts
from bot.features.tournaments.cards.parts import POST, STANDINGS, closes
from bot.features.tournaments.pictures import Step, line_up, podium
from bot.features.tournaments.service.channels import PostKind
from bot.features.tournaments.service.news import Finish, Toughest
from bot.features.tournaments.service.standings import Placing
from bot.features.tournaments.tables import Tournament
from bot.i18n import _, listed, ngettext, number, signed
from bot.services.rankings import Line

_log = logging.getLogger(__name__)
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WINNERS_NAMED = 5
_CLOSE_FINISH = 3


def opening_card(tournament: Tournament, role_id: int | None, leaders: str) -> Card:
    return _open_card(tournament, PostKind.OPENING, role_id, *_opening(tournament), leaders)


def reminder_card(tournament: Tournament, role_id: int | None, last_call: bool) -> Card:
    return _open_card(tournament, PostKind.REMINDER, role_id, _reminder(tournament, last_call))


def leader_card(tournament: Tournament, part: str, finish: Finish) -> Card:
    score = signed(sum(finish.stage_scores))
    news = lines(
        "### 👑 " + _("{name} took the lead", name=shown_name(finish.name)),
        _("**{score}** in {title}. Can you beat that?", score=score, title=parts.title(tournament)),
    )
    return _open_card(tournament, part, None, Portrait(news, finish.avatar_url))


def shared_card(tournament: Tournament, part: str, finish: Finish) -> Card:
    """It has scores alone. Rules and throws would spoil the stages for others."""
    score = signed(sum(finish.stage_scores))
    news = lines(
        "### " + _("{name} scored {score}", name=shown_name(finish.name), score=score),
        _("{title}. Can you beat that?", title=parts.title(tournament)),
    )
    return _open_card(tournament, part, None, news, _line_up(tournament, finish.stage_scores))


def withdrawn_card() -> Card:
    return Card("-# " + _("This entry is no longer in the tournament."))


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
            "-# " + _("Press **Play** to join the next one.") if more_to_come else None,
        ),
        [
            button(_("Standings"), STANDINGS(tournament.id)) if tournament.entrants else None,
            # A quiet channel gets no newer post, so this button is how people enter the open week.
            button(_("Play"), POST(tournament.id, kind)) if more_to_come else None,
        ],
    )


def results_card(tournament: Tournament, places: list[Placing], toughest: Toughest | None) -> Card:
    finished = _("{n} finished", n=number(tournament.finishers or 0))
    first = places[0] if places and places[0].place == 1 else None
    heading = lines(parts.results_heading(tournament), _outcome(tournament, places))
    return Card(
        Portrait(heading, first.avatar_url if first else None),
        _podium(tournament, places) if places else None,
        lines(
            *(f"{_MEDALS[each.place]} {parts.holders(each, _WINNERS_NAMED)}" for each in places),
        ),
        lines(
            _fooled(toughest) if toughest else None,
            f"-# {parts.players(tournament.entrants or 0)}, {finished}",
        ),
        [
            button(_("Standings"), POST(tournament.id, PostKind.RESULTS), "primary"),
            parts.season_button() if tournament.week else None,
        ],
        colour=WON,
    )


def _open_card(tournament: Tournament, kind: str, role_id: int | None, *body: Part) -> Card:
    return Card(
        *body,
        parts.role_mention(role_id, tournament.guild_id) if role_id else None,
        [
            button(_("Play"), POST(tournament.id, kind), "primary"),
            button(_("Standings"), STANDINGS(tournament.id)),
        ],
    )


def _outcome(tournament: Tournament, places: list[Placing]) -> str:
    if not places or places[0].place != 1:
        return parts.no_champion(tournament)
    first, *others = places
    if first.players > 1:
        return "👑 " + ngettext(
            "{count} player ties for first!", "{count} players tie for first!", first.players
        )
    name = name_of(first.named[0])
    # A gap in the places means that someone has deleted their data, so the margin is unknown.
    if not others or others[0].place != 2:
        return "👑 " + _("**{name}** is the champion!", name=name)
    margin = first.score - others[0].score
    won = ngettext(
        "**{name}** wins by {count} point!", "**{name}** wins by {count} points!", margin, name=name
    )
    return lines("👑 " + won, _("A close finish.") if margin <= _CLOSE_FINISH else None)


def _fooled(toughest: Toughest) -> str:
    return "🎭 " + _(
        "**{opponent}** fooled the most people: {fooled} of {all} could not beat it.",
        opponent=_(HABITS[toughest.opponent].title),
        fooled=number(toughest.fooled),
        all=number(toughest.finishers),
    )


def _podium(tournament: Tournament, places: list[Placing]) -> Picture | None:
    steps = [
        Step(each.place, each.score, each.players, [line.name for line in each.named])
        for each in places
    ]
    words = (_("place {n} scored {net}", n=each.place, net=signed(each.score)) for each in places)
    alt_text = _("A podium: {steps}.", steps="; ".join(words))
    return _picture(lambda: podium(parts.default_title(tournament), steps), alt_text)


def _line_up(tournament: Tournament, scores: Sequence[int] = ()) -> Picture | None:
    names = [_(HABITS[name].title) for name in tournament.stages]
    if scores:
        names = [f"{name} {signed(score)}" for name, score in zip(names, scores, strict=True)]
    return _picture(lambda: line_up(tournament.stages, scores), listed(names))


def _picture(draw: Callable[[], bytes], alt_text: str) -> Picture | None:
    try:
        return Picture(draw(), alt_text)
    except Exception:
        _log.exception("A tournament's picture failed to draw")
        return None


def _opening(tournament: Tournament) -> list[Part]:
    week = tournament.week
    pitch = _("Each of these opponents has a habit. Spot it, and beat them at rock-paper-scissors.")
    rules = _(
        "{rounds} rounds against each. A win is +1 and a loss is −1. "
        "You get one try, in private, and can take breaks.",
        rounds=ROUNDS,
    )
    heading = _("Week {n} is open", n=week) if week else _("The tournament is open")
    return [
        lines("### 🏆 " + (parts.title(tournament) if tournament.name else heading), pitch),
        _line_up(tournament),
        lines(_("Closes {when}.", when=closes(tournament)), "-# " + rules),
    ]


def _reminder(tournament: Tournament, last_call: bool) -> str:
    week, advice = tournament.week, None
    if last_call:
        news = _("Last call: week {n}", n=week) if week else _("Last call: the tournament")
        if tournament.name:
            news = _("Last call: {name}", name=parts.title(tournament))
        advice = "-# " + _("You must finish all {stages} stages to win.", stages=STAGES)
    else:
        news = (
            _("Week {n} has a new deadline", n=week)
            if week
            else _("The tournament has a new deadline")
        )
    return lines(f"### ⏳ {news}", _("It closes {when}.", when=closes(tournament)), advice)
