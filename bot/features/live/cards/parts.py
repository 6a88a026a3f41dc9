"""The actions, buttons and words that every event's cards share."""

from collections.abc import Sequence

from bot.chat.actions import Action, Handoff
from bot.chat.cards import Button, Card, Row, button, lines, plain, timestamp
from bot.chat.rankings import and_others
from bot.core.games.parsed_table import ParsedTable
from bot.features.live.service.hosting import Control, TapResult
from bot.features.live.service.playing import Refusal, admits
from bot.features.live.service.views import Attendee, PrivateView, SharedView
from bot.features.live.tables import Event, EventStatus
from bot.i18n import N_, _, ngettext, number

JOIN = Action[int, int]("live-join")
"""The event, and which posting of its card this is. It also fetches a seated person's card."""
LEAVE = Action[int]("live-leave")
REFRESH = Action[int]("live-refresh")
PICK = Action[int, int, int]("live-pick")
"""The event, the round and the option. Only the private card that asks for a pick has these."""
CONTROL = Action[int, int, str]("live-order")
"""The event, the round on show, and a host's `Control`."""
DATA = Action[int, bool]("live-data")
"""The event, and whether with names."""
CLASS = Handoff[ParsedTable, int, int, str]("live-class")
"""Open a class once its table is settled: the rounds, the seconds and the pairing."""

REFUSALS = {
    Refusal.FULL: N_("This event is full."),
    Refusal.TOO_LATE_TO_JOIN: N_("It is too late to join."),
    Refusal.TOO_LATE_TO_LEAVE: N_("It is too late to leave: play has started."),
    Refusal.ROUND_CLOSED: N_("That tap came after its round had closed."),
    Refusal.ALREADY_PICKED: N_("You had already picked. Your first pick stands."),
    Refusal.PAUSED: N_("That tap did not count. Pick again after the pause."),
    Refusal.NOT_IN_ROUND: N_("That tap did not count. You are not in this round."),
    Refusal.NOT_AN_OPTION: N_("That tap did not count. You are not in this round."),
}
TAP_WARNINGS = {
    TapResult.OUT_OF_DATE: N_("That tap changed nothing, because the event had already moved on."),
    TapResult.ROUND_EXTENDED: N_(
        "Some people's cards have not shown this round, so I gave it more time. "
        "Press **End round** again to end it without them."
    ),
}
ENDED_EARLY = {
    EventStatus.STOPPED: N_("It was stopped early."),
    EventStatus.ABANDONED: N_("It was left idle, and closed by itself."),
}

_MOST_NAMED = 8


def name_of(person: Attendee | None) -> str:
    """`person` is None for someone who has deleted their data."""
    if person is None or person.name is None:
        return _("*Anonymous*")
    return ("🤖 " if person.scripted else "") + plain(person.name, 20)


def join_button(event: Event, label: str, primary: bool = False) -> Button:
    """Every shared card has one, by which the outbox can find it in the channel."""
    return button(label, JOIN(event.id, event.card), "primary" if primary else "secondary")


def lobby_buttons(event: Event) -> Row:
    return [join_button(event, _("Join"), primary=True), button(_("Leave"), LEAVE(event.id))]


def play_prompt(shared: SharedView) -> tuple[str, Row]:
    """The shared card is redrawn late, so its one button for players works in every round."""
    hint = "-# " + _("You pick on your private card. Press **Play** to get it.")
    if shared.unreached:
        hint = "⚠️ " + _(
            "If your card has not asked you to pick, press **Play** now. Waiting for {names}.",
            names=_some_names(shared.unreached),
        )
    return hint, [join_button(shared.event, _("Play"), primary=True)]


def controls(event: Event) -> Row:
    """The host's buttons. Cancel and Stop only lead to `confirm_end_card`."""
    if event.status == EventStatus.LOBBY:
        labels = {Control.START: _("Start"), Control.CANCEL: _("Cancel")}
    elif event.status == EventStatus.PAUSED:
        labels = {Control.RESUME: _("Resume"), Control.STOP: _("Stop")}
    else:
        labels = {Control.PAUSE: _("Pause"), Control.CLOSE: _("End round")}
    return [button(labels[each], CONTROL(event.id, event.round, each)) for each in labels]


def pick_buttons(view: PrivateView, labels: Sequence[str], in_round: bool = True) -> Row:
    """The open round's buttons. They are disabled and not removed, so the card keeps its size."""
    event, pick = view.event, view.seat.pick if view.seat else None
    can_pick = in_round and pick is None and not waiting_line(view)
    return [
        button(
            label,
            PICK(event.id, event.round, option),
            "primary" if can_pick or option == pick else "secondary",
            disabled=not can_pick,
        )
        for option, label in enumerate(labels)
    ]


def waiting_line(view: PrivateView) -> str | None:
    """What to say in place of asking for a pick, if the card must not ask now."""
    if view.event.status == EventStatus.PAUSED:
        return "⏳ " + _("Wait for the host.")
    return "⏳ " + _("Get ready…") if view.held_back else None


def footer(event: Event, warning: str | None, *others: Button) -> tuple[str, Row]:
    """The end of a private card. A restart stops its edits, so it says what to do then."""
    hint = "-# " + _("If this card gets stuck, press **Refresh**.")
    return warning or hint, [button(_("Refresh"), REFRESH(event.id)), *others]


def waiting_card(event: Event, warning: str | None, seen: str) -> Card:
    """For someone who has joined and has yet to play. `seen` says who will see what."""
    wait = _("You play from the next round.") if event.round else _("The host will start it.")
    return Card(
        lines("### ✅ " + _("You are in"), wait, _("Your buttons will appear here."), "-# " + seen),
        *footer(event, warning, button(_("Leave"), LEAVE(event.id))),
    )


def outside_card(event: Event, warning: str | None, words: str, seen: str) -> Card:
    """For someone who has no seat. `seen` says who would see what if they took one."""
    if not admits(event):
        return Card(lines(words, warning))
    return Card(lines(words, warning, "-# " + seen), [join_button(event, _("Join"), primary=True)])


def unseated_card(view: PrivateView, warning: str | None) -> Card:
    """For someone who has yet to play in a class."""
    if view.seat:
        return waiting_card(view.event, warning, host_sees(view.event))
    return outside_card(view.event, warning, _("You are not in this class."), host_sees(view.event))


def host_sees(event: Event) -> str:
    data = _("The host can download names, picks and points. `/privacy hide` keeps your name out.")
    attendance = _(
        "This class counts for homework: teachers will see your name and that you played, "
        "even if you hide."
    )
    return f"{data} **{attendance}**" if event.assignment_id else data


def length(event: Event) -> str:
    return ngettext(
        "{count} round of {seconds} seconds.",
        "{count} rounds of {seconds} seconds.",
        event.length,
        seconds=event.seconds,
    )


def round_of(current: int, rounds: int) -> str:
    return _("Round {number} of {rounds}", number=current, rounds=rounds)


def no_result() -> tuple[str, str]:
    return _("No result yet."), "-# " + _("Picks are secret until the round closes.")


def missed(which: int) -> tuple[str, str]:
    return _("You missed round {number}.", number=which), "-# " + _("It scored nothing.")


def too_few() -> str:
    return _("Too few picks were made to learn anything.")


def expired_card(event: Event) -> Card:
    return Card(
        "💤 " + _("This card has stopped updating. Press **Refresh** to carry on."),
        [button(_("Refresh"), REFRESH(event.id), "primary")],
    )


def erased_card() -> Card:
    return Card("-# " + _("That event no longer exists."))


def joined_list(shared: SharedView) -> str:
    count = len(shared.people)
    return lines(
        ngettext("**{count}** has joined.", "**{count}** have joined.", count),
        "-# " + _some_names(shared.people[::-1]) if count else None,
    )


def _some_names(people: Sequence[Attendee]) -> str:
    return and_others([*map(name_of, people[:_MOST_NAMED])], len(people))


def clock(shared: SharedView) -> str:
    """Two lines, whether or not the clock is running."""
    event = shared.event
    picked = _(
        "**{picked} of {all}** have picked",
        picked=number(shared.picked),
        all=number(shared.awaited),
    )
    return lines(countdown(event), picked)


def countdown(event: Event) -> str:
    if event.status == EventStatus.PAUSED:
        return "⏸️ " + _("Paused")
    return "⏱️ " + _("Closes {when}", when=timestamp(event.closes_at, "R"))


def moved_card(event: Event) -> Card:
    words = _("This card has moved down.") if event.is_open else _("The result is further down.")
    return Card("-# 👇 " + words)


def never_started_card(event: Event) -> Card:
    if event.status == EventStatus.STOPPED:
        return Card("-# " + _("This event was cancelled before it started."))
    return Card("-# " + _("No one started this event, so its lobby has closed."))


def hosting_card() -> Card:
    return Card(
        _(
            "Your lobby is opening below. Press **Start** there once everyone has joined. "
            "Hosting is not joining: to play too, press **Join**."
        )
    )


def confirm_end_card(event: Event) -> Card:
    if event.status == EventStatus.LOBBY:
        question = _("Cancel this event? Everyone would have to join a new one.")
        label, control = _("Cancel the event"), Control.CANCEL
    else:
        question = _("Stop this event and post the results so far? It cannot be resumed.")
        label, control = _("Stop the event"), Control.STOP
    return Card(question, [button(label, CONTROL(event.id, event.round, control), "danger")])


def channel_busy_card(event: Event, may_stop: bool) -> Card:
    stop = button(_("Stop that event"), CONTROL(event.id, event.round, Control.STOP), "danger")
    return Card(
        _("This channel has a live event already. Wait for it to end, or use another channel."),
        [stop if may_stop else None],
    )
