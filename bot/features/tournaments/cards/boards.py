"""Cards for standings, past champions and the export."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from bot.chat import links
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Menu, button, downloads, lines, menu, timestamp
from bot.chat.file_names import slug
from bot.chat.rankings import board_text, page_buttons
from bot.core.gauntlet import ALL_ROUNDS
from bot.features.tournaments.cards import parts
from bot.features.tournaments.cards.parts import play_button, players, season_button, title
from bot.features.tournaments.service.standings import History, Placing
from bot.features.tournaments.tables import Tournament
from bot.i18n import ENGLISH, _, dated, using_locale
from bot.i18n.zones import tzinfo_of
from bot.services.rankings import Board, Line

STANDINGS_PAGE = Action[int, int]("standings-page")
STANDINGS_PICK = Action[()]("standings-pick")
HISTORY_PAGE = Action[int]("champions-page")
EXPORT_PICK = Action[int]("results-export")
EXPORT_PAGE = Action[int, int]("results-export-page")

_CHAMPIONS_NAMED = 2
_CHANNEL_LETTERS = 40


@dataclass(frozen=True)
class Labels:
    """Labels tournaments for one reader. Menus and file names cannot use mentions or timestamps."""

    channel_id: int
    """The channel that the reader is in."""
    is_hidden: Callable[[int], bool]
    """Returns True if the bot knows that the reader cannot see a channel."""
    channel_name: Callable[[int], str]
    """Returns a channel's name, or "" unless the bot knows that the reader can see it."""

    def details(self, tournament: Tournament, *facts: str) -> str:
        """A line of small print. It starts with the channel, unless the reader cannot see that."""
        hidden = self.is_hidden(tournament.channel_id)
        return "-# " + " · ".join(facts if hidden else (f"<#{tournament.channel_id}>", *facts))

    def menu(self, prompt: str, action_id: str, tournaments: list[Tournament]) -> Menu | None:
        options = [(str(each.id), self._title(each), self._summary(each)) for each in tournaments]
        return menu(prompt, action_id, options) if options else None

    def file_name(self, tournament: Tournament) -> str:
        when = self._when(tournament).strftime("%Y-%m-%d" if tournament.week else "%Y-%m-%d-%H%M")
        with using_locale(ENGLISH):
            name = tournament.name or title(tournament)
        return slug(f"{name} {when} {self._channel(tournament)}") + ".csv"

    def _title(self, tournament: Tournament) -> str:
        if tournament.name:
            return tournament.name
        start = f"{self._when(tournament):%H:%M %Z}"
        return title(tournament) if tournament.week else _("One-off at {time}", time=start)

    def _summary(self, tournament: Tournament) -> str:
        if tournament.entrants is None:
            brief = _("Still open")
        else:
            brief = f"{dated(self._when(tournament), 'dd MMM y')} · {players(tournament.entrants)}"
        channel = self._channel(tournament)
        return f"{brief} · #{channel}" if channel else brief

    def _when(self, tournament: Tournament) -> datetime:
        """A one-off's start, or a week's last instant, so that 24:00 on Sunday is dated Sunday."""
        zone = tzinfo_of(tournament.zone)
        last_moment = tournament.closes_at - timedelta.resolution
        return (last_moment if tournament.week else tournament.opens_at).astimezone(zone)

    def _channel(self, tournament: Tournament) -> str:
        return self.channel_name(tournament.channel_id)[:_CHANNEL_LETTERS]


def standings_card(
    tournament: Tournament, board: Board, labels: Labels, may_play: bool, news: str | None
) -> Card:
    """`may_play` says whether the reader still has an attempt in the current channel."""
    open_here = tournament.is_open and tournament.channel_id == labels.channel_id
    entrants = players(tournament.entrants or board.players)
    resume = button(_("Resume"), parts.NEXT_STAGE(tournament.id), "primary")
    play = resume if board.own else play_button()
    may_share = open_here and board.own and board.own.played == ALL_ROUNDS
    return Card(
        news,
        lines(
            "### " + _("{title}: standings", title=title(tournament))
            if tournament.is_open
            else parts.results_heading(tournament),
            labels.details(tournament, entrants, parts.countdown(tournament)),
        ),
        board_text(board, _progress) or _("No entries."),
        "-# "
        + _(
            "Anyone who has not played all {rounds} rounds ranks below those who have.",
            rounds=ALL_ROUNDS,
        )
        if any(map(_progress, board.lines))
        else None,
        page_buttons(board, partial(STANDINGS_PAGE, tournament.id)),
        [
            play if open_here and may_play else _casual_game_button(),
            parts.share_button(tournament) if may_share else None,
            season_button(),
        ],
    )


def nothing_card(news: str) -> Card:
    advice = "-# " + _("An admin can start them with `/tournament-admin schedule`.")
    return Card(lines(news, advice), [_casual_game_button()])


def history_card(history: History, labels: Labels, may_play: bool) -> Card:
    if not history.champions:
        news = _("No tournament has been played to its close in this server yet.")
        return Card(news, [_play_or_casual_button(may_play)])
    return Card(
        "### " + _("Past champions"),
        lines(*(_past(*each, labels) for each in history.champions)),
        labels.menu(_("See the full results"), STANDINGS_PICK(), history.tournaments),
        _history_buttons(history, HISTORY_PAGE),
        [_play_or_casual_button(may_play), season_button()],
    )


def export_card(
    shown: Tournament,
    rows: int,
    files: dict[str, bytes],
    here: list[Tournament],
    past: History,
    labels: Labels,
) -> Card:
    others = [each for each in (*here, *past.tournaments) if each.id != shown.id]
    state = _("still open") if shown.is_open else _date(shown)
    return Card(
        lines(parts.results_heading(shown), labels.details(shown, players(rows), state)),
        *downloads(files),
        labels.menu(_("Export another"), EXPORT_PICK(past.page), others),
        _history_buttons(past, partial(EXPORT_PAGE, shown.id)),
    )


def _date(tournament: Tournament) -> str:
    """A week's close, or a one-off's start with its time, since a day can hold several."""
    if tournament.week:
        return timestamp(tournament.closes_at, "d")
    return timestamp(tournament.opens_at)


def _history_buttons(history: History, action: Callable[[int], str]) -> list[Button | None]:
    return [
        button(_("‹ Newer"), action(history.page - 1)) if history.page else None,
        button(_("Older ›"), action(history.page + 1)) if history.has_older else None,
    ]


def _play_or_casual_button(may_play: bool) -> Button:
    return play_button() if may_play else _casual_game_button()


def _casual_game_button() -> Button:
    return button(_("Play the bot"), links.PLAY(""), "primary")


def _past(tournament: Tournament, first: Placing | None, labels: Labels) -> str:
    return lines(
        f"🏆 {parts.holders(first, _CHAMPIONS_NAMED)}" if first else parts.no_champion(tournament),
        labels.details(tournament, title(tournament), _date(tournament)),
    )


def _progress(line: Line) -> str:
    return f"{line.played}/{ALL_ROUNDS}" if line.played < ALL_ROUNDS else ""
