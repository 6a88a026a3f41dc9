"""The actions, buttons and words that every event's cards share."""

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Row, button, lines, plain, timestamp
from bot.features.live.service.hosting import Order
from bot.features.live.service.playing import Refusal
from bot.features.live.service.views import Person, Shared
from bot.features.live.tables import Event, Status
from bot.i18n import N_, _, listed, ngettext, number

JOIN = Action[int, int]("live-join")
"""The event, and which posting of its card this is. For someone who has joined, their own card."""
PICK = Action[int, int, int, int]("live-pick")
"""The event, the round, the side and the option."""
ORDER = Action[int, int, str]("live-order")
"""The event, the round on show, and a host's `Order`."""
DATA = Action[int, bool]("live-data")
"""The event, and whether with names."""
CLASS = Action[int, int, str]("live-class")
"""Open a class once its table is settled: the rounds, the seconds and the pairing."""

REFUSALS = {
    Refusal.FULL: N_("This event is full."),
    Refusal.LATE: N_("That tap came after its round had closed."),
    Refusal.WRONG_SIDE: N_("That button is the other side's. Use your own row."),
}
ENDED_EARLY = {
    Status.STOPPED: N_("It was stopped early."),
    Status.ABANDONED: N_("It was left idle, and closed by itself."),
}

_MOST_NAMED = 8


def name_of(person: Person | None) -> str:
    """None is someone who has deleted their data."""
    if person is None or person.name is None:
        return _("*Anonymous*")
    return ("🤖 " if person.scripted else "") + plain(person.name, 20)


def join_button(event: Event, label: str, primary: bool = False) -> Button:
    """Every shared card has one, by which the outbox can find it in the channel."""
    return button(label, JOIN(event.id, event.card), "primary" if primary else "secondary")


def controls(event: Event, join: Button) -> Row:
    """Stop shows only in a pause, so that no slip of a thumb ends the event."""
    if event.status == Status.LOBBY:
        orders = {Order.START: _("Start"), Order.STOP: _("Cancel")}
    elif event.status == Status.PAUSED:
        orders = {Order.RESUME: _("Resume"), Order.STOP: _("Stop")}
    else:
        orders = {Order.PAUSE: _("Pause"), Order.CLOSE: _("End round")}
    return [join, *(button(orders[each], ORDER(event.id, event.round, each)) for each in orders)]


def roll_call(shared: Shared) -> str:
    count = len(shared.people)
    names = [name_of(person) for person in shared.people[: -_MOST_NAMED - 1 : -1]]
    if count > _MOST_NAMED:
        names.append(ngettext("{count} other", "{count} others", count - _MOST_NAMED))
    return lines(
        ngettext("**{count}** has joined.", "**{count}** have joined.", count),
        "-# " + listed(names) if names else None,
    )


def clock(shared: Shared) -> str:
    """Two lines, whether or not the clock is running."""
    event = shared.event
    picked = _(
        "**{picked} of {all}** have picked",
        picked=number(shared.picked),
        all=number(shared.awaited),
    )
    if event.status == Status.PAUSED:
        return lines("⏸️ " + _("Paused"), picked)
    return lines("⏱️ " + _("Closes {when}", when=timestamp(event.closes_at, "R")), picked)


def moved_card(event: Event) -> Card:
    words = (
        _("The live card has moved down.") if event.is_open else _("The result is further down.")
    )
    return Card("-# 👇 " + words)


def never_started_card(event: Event) -> Card:
    if event.status == Status.STOPPED:
        return Card("-# " + _("This event was cancelled before it started."))
    return Card("-# " + _("No one started this event, so its lobby has closed."))


def hosting_card() -> Card:
    return Card(
        _(
            "Your lobby is opening below. Press **Start** there once everyone has joined. "
            "Hosting is not joining: to play too, press **Join**."
        )
    )


def taken_card(event: Event, may_stop: bool) -> Card:
    stop = button(_("Stop that event"), ORDER(event.id, event.round, Order.STOP), "danger")
    return Card(
        _("This channel has a live event already. Wait for it to end, or use another channel."),
        [stop if may_stop else None],
    )
