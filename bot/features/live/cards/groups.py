"""The cards of a class that plays a group game."""

from functools import partial

from bot.chat.actions import Action
from bot.chat.cards import Card, Part, button, lines, menu
from bot.core.groups.game import WHOLE_ROOM, Amount
from bot.core.groups.learner import practised
from bot.core.groups.results import moves_in
from bot.core.groups.trust import Trust
from bot.features.live.cards import parts
from bot.features.live.cards.debrief import results_card
from bot.features.live.rules.groups import FIXED, HOLDS, SECOND, Group, Treatment, choice
from bot.features.live.service.groups import GroupFormat
from bot.features.live.service.views import PrivateView, SharedView
from bot.features.live.tables import Event
from bot.i18n import _, ngettext
from bot.screens.groups import results
from bot.screens.groups.games import group_screen
from bot.screens.groups.moves import move_rows
from bot.screens.groups.pictures import Series
from bot.screens.groups.screen import points, setting

SETTINGS = Action[int]("live-settings")
SET = Action[int, str]("live-set")
"""The event, and which of its settings the menu is for."""
CHOOSE = Action[int, int, int, str, str]("live-choose")
"""The event, the step, the seat in its group, what it sees, and the stored game.

That is all that the form needs, so opening it costs no query.
"""
SUBMIT = Action[int, int]("live-number")
"""The event and the step."""


def title(event: Event) -> str:
    return _(group_screen(GroupFormat(event).plan.first.game).title)


def lobby_card(shared: SharedView) -> Card:
    event, plan = shared.event, GroupFormat(shared.event).plan
    more = _("Then as many again, with one change.") if plan.change else None
    return Card(
        lines(f"## 🎓 {title(event)}", group_screen(plan.first.game).rules()),
        lines(_grouping(plan.first), parts.length(event), more),
        "-# " + parts.host_sees(event),
        parts.lobby_buttons(event),
        [*parts.controls(event), button(_("Settings"), SETTINGS(event.id))],
        parts.joined_list(shared),
    )


def settings_card(event: Event) -> Card:
    """For the host. Each menu shows its current value."""
    plan = GroupFormat(event).plan
    values = {name: (plan.first.value(name), each) for name, each in plan.first.settings.items()}
    values[HOLDS] = int(plan.holds), (0, 1)
    menus = [
        menu(_label(name, now), SET(event.id, name), [_option(name, value) for value in offered])
        for name, (now, offered) in values.items()
    ]
    none = _("No second treatment")
    changes = [(SECOND, none, None), *(_option(*each) for each in plan.changes)]
    return Card(
        lines("### ⚙️ " + title(event), "-# " + _("Changes are saved at once, until **Start**.")),
        *menus,
        _("A second treatment plays as many rounds again, with one thing changed:"),
        menu(_label(*plan.change) if plan.change else none, SET(event.id, SECOND), changes),
    )


def round_card(shared: SharedView) -> Card:
    event, played = shared.event, GroupFormat(shared.event)
    game = played.treatment(played.round).game
    # This card is drawn in a thread. Practising here saves the round's close from waiting for it.
    practised(game)
    # Until the second treatment has a result, the picture is still the first one's.
    series = _treatments(shared)[-1]
    is_reply = any(group.game.moves(group.hand) for group in shared.groups[-1])
    return Card(
        lines("## " + parts.round_of(played.round, played.rounds), "-# " + title(event)),
        lines(_news(played), group_screen(game).rules()),
        results.progress_picture(series),
        lines("↩️ " + _("Now for the replies.") if is_reply else None, parts.clock(shared)),
        *parts.play_prompt(shared),
        parts.controls(event),
        "-# " + parts.host_sees(event),
    )


def result_card(shared: SharedView) -> Card:
    event, treatments = shared.event, _treatments(shared)
    finished = (group for groups in shared.groups[: len(event.record)] for group in groups)
    by_bots = sum(len(each.bots) for each in finished if len(each.bots) < each.game.seats)
    note = ngettext("{count} seat filled by a bot", "{count} seats filled by a bot", by_bots)
    lesson = group_screen(treatments[0].game).lesson
    if not any(moves for each in treatments for moves in each.rounds):
        return results_card(event, title(event), [parts.too_few()], None, lesson)
    body: list[Part] = [*results.final_pictures(treatments), results.findings(treatments)]
    return results_card(event, title(event), body, note if by_bots else None, lesson)


def private_card(view: PrivateView, warning: str | None) -> Card:
    event, seat, group = view.event, view.seat, view.group
    if seat is None or seat.number is None:
        return parts.unseated_card(view, warning)
    standing = lines("### " + _("Your total: {total}", total=points(view.points)), *_last(view))
    if group is None or not event.is_open:
        return Card(lines(standing, "🏁 " + _("The class has ended."), warning))
    played, game, screen = GroupFormat(event), group.game, group_screen(group.game)
    seen, acts = game.sees(group.hand, seat.side), bool(group.options(seat.side))
    own = group.move(seat.side) if seat.pick is None else seat.pick
    if own is not None:
        move = screen.move(seat.side, own)
        step = "🔒 " + _("Round {number}: **{pick}**", number=played.round, pick=move)
    elif acts:
        step = parts.waiting_line(view) or "👉 " + _(screen.prompts[seat.side % game.roles])
    else:
        step = "⏳ " + _("Wait for the others.")
    rows = move_rows(
        game,
        seat.side,
        partial(parts.PICK, event.id, event.round),
        CHOOSE(event.id, event.round, seat.side, "" if seen is None else str(seen), game.dumps()),
        enabled=acts and own is None and not parts.waiting_line(view),
        picked=own,
    )
    heading = "### " + parts.round_of(played.round, played.rounds)
    # The rules shrink once they have been played, so that the question stands out.
    rules = "-# " * (view.last is not None) + screen.rules()
    return Card(
        standing,
        lines(heading, _news(played), rules, _company(played, group, seat.side)),
        lines(None if seen is None else screen.known(seen), step, parts.countdown(event)),
        *rows,
        *parts.footer(event, warning),
    )


def _last(view: PrivateView) -> tuple[str | None, ...]:
    last, group = view.last, view.last_group
    if last is None:
        return parts.no_result()
    if group is None or last.position is None or last.position in group.bots:
        return parts.missed(last.round)
    earned = _("Round {number}: **{pick}**", number=last.round, pick=_earned(last.points or 0))
    account = group_screen(group.game).account(group.hand, last.position)
    return earned, f"> {account}", _bots(group)


def _earned(value: float) -> str:
    return "+" * (value > 0) + points(value)


def _company(played: GroupFormat, group: Group, seat: int) -> str:
    """Their role, or the size of their own group, which can differ from the host's setting."""
    treatment = played.treatment(played.round)
    if treatment.game.seats != WHOLE_ROOM:
        treatment = treatment._replace(game=group.game)
    roles = group_screen(group.game).role_names
    role = f"**{_(roles[seat])}**" if roles else None
    bots = None if seat in group.bots else _bots(group)
    if bots and isinstance(group.game, Trust) and not seat:
        copies = _("It returns the class's average share, or what you sent if no one else replies.")
        bots = lines(bots, f"-# {copies}")
    return lines(role, "-# " + _grouping(treatment), bots)


def _bots(group: Group) -> str | None:
    count = len(group.bots)
    words = ngettext("{count} seat filled by a bot", "{count} seats filled by a bot", count)
    return f"-# 🤖 {words}" if count else None


def _grouping(treatment: Treatment) -> str:
    if treatment.game.seats == WHOLE_ROOM:
        return _("Everyone is in one group.")
    return f"{setting('seats', treatment.game.seats)} · {_label(FIXED, treatment.fixed)}"


def _news(played: GroupFormat) -> str | None:
    change = played.plan.change if played.round > played.event.length else None
    return change and f"🆕 **{_label(*change)}**"


def _label(name: str, value: Amount) -> str:
    if name == FIXED:
        return _("Fixed partners") if value else _("New partners each round")
    if name == HOLDS:
        return _("Pause every round") if value else _("No pauses")
    return setting(name, value)


def _option(name: str, value: Amount) -> tuple[str, str, None]:
    return choice(name, value), _label(name, value), None


def _treatments(shared: SharedView) -> list[Series]:
    """People's moves in each treatment that has a finished round, or else in the first."""
    plan, length = GroupFormat(shared.event).plan, shared.event.length
    rounds = [
        [move for group in groups for move in moves_in(group.game, group.hand, group.bots)]
        for groups in shared.groups[: len(shared.event.record)]
    ]
    # A label on the first treatment alone would tell people what is going to change.
    name = plan.change[0] if plan.change and rounds[length:] else ""
    played = [rounds[:length], rounds[length:]] if rounds[length:] else [rounds]
    return [
        Series(each.game, own, length, name and _label(name, each.value(name)))
        for each, own in zip(plan.treatments, played, strict=False)
    ]
