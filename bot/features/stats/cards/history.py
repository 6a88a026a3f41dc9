"""The third page: past games, newest first."""

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Menu, button, lines, menu, timestamp
from bot.chat.links import REVIEW
from bot.core.wording import counted
from bot.features.stats.cards import parts
from bot.features.stats.service import PAGE_SIZE, HistoryPage, Scope
from bot.services.matches import Match, Status

TURN = Action[int, str, int]("stats-turn")
JUMP = Action[int, str]("stats-jump")

_OUTCOMES = {1: "Won", 0: "Drew", -1: "Lost"}
# Ever longer leaps, so that any page of thousands is a few taps away.
_LEAPS = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)


def history_card(scope: Scope, page: HistoryPage) -> Card:
    numbered = list(enumerate(page.matches, page.number * PAGE_SIZE + 1))
    return Card(
        lines(parts.heading(scope, "games"), f"-# {counted(page.games, 'game')}, newest first"),
        lines(*(_entry(number, match) for number, match in numbered)),
        "-# Tap a number to reopen that game:",
        [button(str(number), REVIEW(match.id)) for number, match in numbered],
        [_turn(scope, page, "‹ Newer", -1), _turn(scope, page, "Older ›", 1)],
        _jump(scope, page),
        parts.tabs(scope, "History"),
        [parts.play_button(scope)],
    )


def _entry(number: int, match: Match) -> str:
    result = "Gave up" if match.status is Status.GIVEN_UP else _OUTCOMES[match.outcome]
    score = f"{match.tally.wins}–{match.tally.losses}"
    return lines(
        f"`{number}` **{result} {score}** · {match.opponent_title}",
        f"-# {timestamp(match.started_at)}" + " · looked" * match.looked,
    )


def _turn(scope: Scope, page: HistoryPage, label: str, step: int) -> Button | None:
    if page.last_number == 0:
        return None
    number = page.number + step
    exists = 0 <= number <= page.last_number
    return button(label, TURN(scope.player_id, scope.opponent, number), disabled=not exists)


def _jump(scope: Scope, page: HistoryPage) -> Menu | None:
    leaps = {page.number + side * leap for leap in _LEAPS for side in (-1, 1)}
    numbers = {min(max(number, 0), page.last_number) for number in leaps} | {0, page.last_number}
    options = [
        (str(number), f"From game {number * PAGE_SIZE + 1:,}", None)
        for number in sorted(numbers - {page.number})
    ]
    if len(options) < 2:
        return None
    return menu("Jump to", JUMP(scope.player_id, scope.opponent), options)
