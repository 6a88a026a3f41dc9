"""The four boards. Each has a way to play, and leads to the other three."""

from datetime import date, timedelta
from functools import partial

from bot.chat import links
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Row, button, lines
from bot.chat.rankings import board_text, page_buttons
from bot.core.seasons import Season
from bot.features.tournaments.service.seasons import BEST_WEEKS
from bot.i18n import _, dated, ngettext
from bot.services.rankings import Board

SEASON_TAB = Action[()]("season-board")
SEASON_PAGE = Action[int, int]("season-page")
DUEL_PAGE = Action[int]("duel-board")
DAILY_PAGE = Action[bool, int]("daily-board")
"""Whether to show last week, and the page."""
LADDER_PAGE = Action[int]("ladder-board")


def season_card(
    shown: Season, board: Board, current: Season, with_players: list[Season], may_play: bool
) -> Card:
    seasons = sorted({current, *with_players})
    earlier = [season for season in seasons if season < shown]
    later = [season for season in seasons if season > shown]
    names = {-1: _("Last season"), 0: _("This season"), 1: _("Next season")}
    rule = _("Each player's {n} best tournament weeks, summed. None counts below 0.", n=BEST_WEEKS)
    return Card(
        lines("### " + _("Season {months}", months=months(shown)), f"-# {rule}"),
        board_text(board, lambda line: ngettext("{count} week", "{count} weeks", line.played))
        or _("No one is on the board. Finish a weekly tournament, and it counts at the close."),
        page_buttons(board, partial(SEASON_PAGE, shown.number)),
        [
            button(names.get(to.number - current.number, months(to)), SEASON_PAGE(to.number, 0))
            for to in earlier[-1:] + later[:1]
        ],
        [button(_("Play"), links.TOURNAMENT(), "primary") if may_play else _casual_game()],
        _other_boards(SEASON_TAB()),
    )


def duel_card(board: Board, rivals: int, wins: int) -> Card:
    """A player needs `rivals` opponents to be ranked. A duel must go to `wins` wins to be rated."""
    rule = _("Provisional until you have duelled {n} people", n=rivals)
    return Card(
        lines("### " + _("Duel ratings"), f"-# {rule}"),
        board_text(board, lambda line: _("provisional") if line.played < rivals else "", str)
        or _("No one is rated yet. Finish a `/duel` to {n} or more.", n=wins),
        "-# " + _("`/duel` challenges someone.") if board.lines else None,
        page_buttons(board, DUEL_PAGE),
        [_casual_game()],
        _other_boards(DUEL_PAGE(0)),
    )


def daily_card(board: Board, monday: date, last_week: bool, named: bool) -> Card:
    week = f"{dated(monday, 'd MMM')} – {dated(monday + timedelta(days=6), 'd MMM')}"
    other_week = _("This week") if last_week else _("Last week")
    return Card(
        lines("### " + _("Daily puzzle points"), f"-# {week}"),
        board_text(board, lambda line: ngettext("{count} day", "{count} days", line.played), str)
        or _("No one has finished a puzzle here in this week."),
        page_buttons(board, partial(DAILY_PAGE, last_week)),
        [
            button(_("Play"), links.DAILY(), "primary"),
            button(other_week, DAILY_PAGE(not last_week, 0)),
        ],
        [_naming(named)],
        _other_boards(DAILY_PAGE(False, 0)),
    )


def ladder_card(board: Board, named: bool) -> Card:
    return Card(
        lines("### " + _("Ladder stars"), "-# " + _("Only people who show their name are listed.")),
        board_text(board, lambda _line: "", lambda stars: f"{stars}★")
        or _("No one here has a star to show yet."),
        page_buttons(board, LADDER_PAGE),
        [button(_("Play"), links.LADDER(), "primary"), _naming(named)],
        _other_boards(LADDER_PAGE(0)),
    )


def months(season: Season) -> str:
    return f"{dated(season.first_day, 'MMM')}–{dated(season.last_day, 'MMM y')}"


def _other_boards(own_id: str) -> Row:
    tabs = {
        DAILY_PAGE(False, 0): _("Daily"),
        SEASON_TAB(): _("Season"),
        DUEL_PAGE(0): _("Duels"),
        LADDER_PAGE(0): _("Ladder"),
    }
    return [button(label, action_id) for action_id, label in tabs.items() if action_id != own_id]


def _naming(named: bool) -> Button:
    return button(_("My name") if named else _("Show my name"), links.NAMING())


def _casual_game() -> Button:
    return button(_("Play the bot"), links.PLAY(""), "primary")
