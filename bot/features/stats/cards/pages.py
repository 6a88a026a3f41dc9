"""The three pages of the statistics, and the card that Share posts."""

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Menu, Picture, button, lines, menu, plain, timestamp
from bot.chat.links import LESSON, PLAY, REVIEW
from bot.core.evidence import LUCK_ALARMS
from bot.core.habits import Habits
from bot.core.opponents.catalog import OPPONENTS
from bot.core.record import Record
from bot.features.stats.cards import habits, modes
from bot.features.stats.service import PAGE_SIZE, HistoryPage, OtherModes, Scope
from bot.i18n import N_, _, chance, listed, ngettext, number, signed
from bot.screens.lookup import screen_for
from bot.screens.rounds import opponent_title
from bot.services.matches import Match, Status

# Each id holds the player and the opponent ("" for all). Access is checked at every click.
OVERVIEW = Action[int, str]("stats")
HABITS = Action[int, str]("stats-habits")
HISTORY = Action[int, str]("stats-history")
TURN = Action[int, str, int]("stats-turn")
JUMP = Action[int, str]("stats-jump")
SHARE = Action[str]("share-stats")

_TABS = {OVERVIEW: N_("Overview"), HABITS: N_("Habits"), HISTORY: N_("History")}
_OUTCOMES = {1: N_("Won {score}"), 0: N_("Drew {score}"), -1: N_("Lost {score}")}
# The distances in the Jump menu. They grow, so that any of thousands of pages is a few taps away.
_JUMP_DISTANCES = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
# Below this chance, "It could be luck" looks wrong unless the card gives the threshold.
_LOOKS_RARE = 0.05


def overview_card(
    scope: Scope, record: Record, others: OtherModes, picture: Picture | None
) -> Card:
    title = _("Your statistics") if scope.is_own else _("Their statistics")
    share = button(_("Share"), SHARE(scope.opponent)) if scope.is_own else None
    return Card(
        lines(_heading(scope, title), _totals(record)),
        picture,
        _by_opponent(record),
        _luck(record),
        _streaks(record),
        lines(modes.solo(others), modes.duels(others.duels)),
        _looks_note(scope, record.looks),
        _tabs(scope, OVERVIEW),
        [_play(scope), share],
        modes.buttons(others),
    )


def shared_card(
    scope: Scope, name: str, record: Record, others: OtherModes, picture: Picture | None
) -> Card:
    looks = ngettext(
        "Includes {count} game where they looked into its mind.",
        "Includes {count} games where they looked into its mind.",
        record.looks,
    )
    return Card(
        lines(
            _heading(scope, _("Statistics")),
            "-# " + _("Shared by {name}", name=plain(name)),
            modes.solo(others),
            _totals(record),
            f"-# {looks}" if record.looks else None,
        ),
        picture,
        [button(_("Play it yourself"), PLAY(scope.opponent), "primary")],
    )


def habits_card(scope: Scope, found: Habits, picture: Picture | None) -> Card:
    own = scope.is_own
    return Card(
        _heading(scope, _("Your habits") if own else _("Their habits")),
        habits.strongest(found, own),
        picture or habits.counts_in_words(found, own),
        "-# " + habits.cost(found, own),
        habits.trend(found, own),
        _tabs(scope, HABITS),
        [_play(scope), button(_("What is exploitability?"), LESSON("exploitability"))],
    )


def history_card(scope: Scope, page: HistoryPage) -> Card:
    numbered = list(enumerate(page.matches, page.number * PAGE_SIZE + 1))
    return Card(
        lines(
            _heading(scope, _("Your games") if scope.is_own else _("Their games")),
            "-# "
            + ngettext("{count} game, newest first", "{count} games, newest first", page.games),
        ),
        lines(*(_entry(place, match) for place, match in numbered)),
        "-# " + _("Tap a number to reopen that game:"),
        [button(str(place), REVIEW(match.id)) for place, match in numbered],
        [_page_button(scope, page, _("‹ Newer"), -1), _page_button(scope, page, _("Older ›"), 1)],
        _jump(scope, page),
        _tabs(scope, HISTORY),
        [_play(scope)],
    )


def newcomer_card(scope: Scope, others: OtherModes) -> Card:
    own = N_(
        "Finish a game, and this page will show your record, your habits "
        "and how an opponent could use them."
    )
    other = N_("{who} has not finished a public game here yet.")
    if scope.opponent:
        own = N_(
            "Finish a game against {opponent}, and this page will show your record, your habits "
            "and how an opponent could use them."
        )
        other = N_("{who} has not finished a public game against {opponent} here yet.")
    opponent = scope.opponent and _(OPPONENTS[scope.opponent].title)
    words = _(own if scope.is_own else other, who=f"<@{scope.player_id}>", opponent=opponent)
    if scope.is_own:
        note = _("Only ordinary games of rock-paper-scissors count here.")
        words = lines(words, f"-# {note}")
    elsewhere = lines(modes.solo(others), modes.duels(others.duels))
    title = _("Your statistics") if elsewhere else _("Start with one game")
    heading = f"### {title}" if scope.is_own else None
    history = button(_("History"), HISTORY(scope.player_id, scope.opponent))
    onward = [_play(scope), history if others.table_games else None]
    return Card(lines(heading, elsewhere), words, onward, modes.buttons(others))


def record_in_words(record: Record) -> str:
    faced = dict.fromkeys(_(OPPONENTS[name].title) for name, _looked in record.against)
    return ngettext(
        "Chart of the running score against {faced}: {score} after {count} round.",
        "Chart of the running score against {faced}: {score} after {count} rounds.",
        record.rounds.total,
        faced=listed(faced),
        score=signed(record.rounds.net),
    )


def _heading(scope: Scope, title: str) -> str:
    if scope.opponent:
        opponent = _(OPPONENTS[scope.opponent].title)
        title = _("{title} against {opponent}", title=title, opponent=opponent)
    whose = _("{who}, in public games in this server", who=f"<@{scope.player_id}>")
    return lines(f"### {title}", None if scope.is_own else f"-# {whose}")


def _tabs(scope: Scope, current: Action[int, str]) -> list[Button | None]:
    return [
        button(_(label), action(scope.player_id, scope.opponent), disabled=action is current)
        for action, label in _TABS.items()
    ]


def _play(scope: Scope) -> Button:
    return button(_("Play"), PLAY(scope.opponent), "primary")


def _totals(record: Record) -> str:
    games, rounds = (
        {"won": number(tally.wins), "lost": number(tally.losses), "tied": number(tally.ties)}
        for tally in (record.games, record.rounds)
    )
    return "\n-# ".join(
        (
            ngettext(
                "**{count} game:** won {won}, lost {lost}, drew {tied}",
                "**{count} games:** won {won}, lost {lost}, drew {tied}",
                record.games.total,
                **games,
            ),
            ngettext(
                "{count} round: won {won}, lost {lost}, tied {tied}",
                "{count} rounds: won {won}, lost {lost}, tied {tied}",
                record.rounds.total,
                **rounds,
            ),
        )
    )


def _by_opponent(record: Record) -> str:
    # These are plain lines, because a phone would cut off a text grid.
    rows = ["-# " + _("Games won–lost–drawn")]
    for name, kind in OPPONENTS.items():
        for looked in (False, True):
            if tally := record.against.get((name, looked)):
                label = _("{title} (peeked)", title=_(kind.title)) if looked else _(kind.title)
                counts = "–".join(map(number, (tally.wins, tally.losses, tally.ties)))
                rows.append(f"{label}: **{counts}**")
    return lines(*rows)


def _luck(record: Record) -> str | None:
    net, played = record.unaided.net, record.unaided.total
    if not played:
        return None
    facts = {"score": signed(net), "odds": chance(record.luck)}
    if net >= 0:
        verdict = _("Better than luck.")
        odds = ngettext(
            "Over {count} round, random throws score {score} or better {odds} of the time.",
            "Over {count} rounds, random throws score {score} or better {odds} of the time.",
            played,
            **facts,
        )
    else:
        verdict = _("Worse than luck.")
        odds = ngettext(
            "Over {count} round, random throws score {score} or worse {odds} of the time.",
            "Over {count} rounds, random throws score {score} or worse {odds} of the time.",
            played,
            **facts,
        )
    if record.beyond_luck:
        return f"**{verdict}** {odds}"
    if record.luck < _LOOKS_RARE:
        odds += " " + _("It takes {odds} or less to rule luck out.", odds=chance(LUCK_ALARMS / 2))
    return "**" + _("It could be luck.") + f"** {odds}"


def _streaks(record: Record) -> str | None:
    if record.latest_streak is None:
        return None
    result, length = record.latest_streak
    streak = {
        1: ngettext("Streak: {count} win.", "Streak: {count} wins.", length),
        0: ngettext("Streak: {count} draw.", "Streak: {count} draws.", length),
        -1: ngettext("Streak: {count} loss.", "Streak: {count} losses.", length),
    }
    return f"**{streak[result]}** " + _(
        "Most won in a row: {games}, {rounds}.",
        games=ngettext("{count} game", "{count} games", record.most_games_in_a_row),
        rounds=ngettext("{count} round", "{count} rounds", record.most_rounds_in_a_row),
    )


def _looks_note(scope: Scope, looks: int) -> str | None:
    if not looks:
        return None
    if scope.is_own:
        return "-# " + ngettext(
            "Luck and streaks leave out {count} game where you looked into its mind.",
            "Luck and streaks leave out {count} games where you looked into its mind.",
            looks,
        )
    return "-# " + ngettext(
        "Luck and streaks leave out {count} game where they looked into its mind.",
        "Luck and streaks leave out {count} games where they looked into its mind.",
        looks,
    )


def _entry(place: int, match: Match) -> str:
    outcome = N_("Gave up {score}") if match.status == Status.GIVEN_UP else _OUTCOMES[match.outcome]
    if match.game.value is None and match.status == Status.FINISHED:
        outcome = N_("Scored {score}")
    screen = screen_for(match.game)
    result = _(outcome, score=screen.score(match.hands))
    # The default game has no key, and is not named.
    game = "-# " + plain(screen.title) if match.game.key else None
    when = timestamp(match.started_at)
    note = _("{when} · peeked", when=when) if match.looked else when
    return lines(f"`{place}` **{result}** · {opponent_title(match.opponent)}", game, f"-# {note}")


def _page_button(scope: Scope, page: HistoryPage, label: str, step: int) -> Button | None:
    if page.last_number == 0:
        return None
    target = page.number + step
    exists = 0 <= target <= page.last_number
    return button(label, TURN(scope.player_id, scope.opponent, target), disabled=not exists)


def _jump(scope: Scope, page: HistoryPage) -> Menu | None:
    leaps = {page.number + side * leap for leap in _JUMP_DISTANCES for side in (-1, 1)}
    targets = {min(max(leap, 0), page.last_number) for leap in leaps} | {0, page.last_number}
    options = [
        (str(target), _("From game {first}", first=number(target * PAGE_SIZE + 1)), None)
        for target in sorted(targets - {page.number})
    ]
    if len(options) < 2:
        return None
    return menu(_("Jump to"), JUMP(scope.player_id, scope.opponent), options)
