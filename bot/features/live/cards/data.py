"""The private card with a class's data, and a menu of its host's other classes."""

from collections.abc import Mapping

from bot.chat.actions import Action
from bot.chat.cards import Card, button, downloads, lines, menu, plain, timestamp
from bot.core.invisible import without_invisible
from bot.features.live.cards.formats import cards_for
from bot.features.live.cards.parts import DATA
from bot.features.live.service.download import ClassPage
from bot.features.live.tables import Event
from bot.i18n import _, dated, ngettext

CHOOSE = Action[bool]("live-data-choose")
"""The menu of classes, and whether with names."""

_LONGEST_LABEL = 50


def file_name(event: Event, named: bool) -> str:
    return f"class-{event.opened_at:%Y-%m-%d-%H%M}{'-names' if named else ''}.csv"


def data_card(page: ClassPage, files: Mapping[str, bytes], named: bool, cover: int) -> Card:
    """`cover` is how many people are unnamed for someone else's sake."""
    event = page.chosen
    others = [_option(each) for each in page.events if each.id != event.id]
    return Card(
        lines(
            "### " + (plain(cards_for(event).title(event), 60) or _("Class experiment")),
            f"{timestamp(event.opened_at)} · <#{event.channel_id}>",
            _("A row for each person and round."),
            "-# " + _about_names(named, cover),
        ),
        *downloads(files),
        [button(_("With pseudonyms") if named else _("With names"), DATA(event.id, not named))],
        menu(_("Choose another class"), CHOOSE(named), others) if others else None,
        [
            button(label, DATA(event_id, named))
            for label, event_id in ((_("‹ Newer"), page.newer), (_("Older ›"), page.older))
            if event_id
        ],
        "-# " + _("`/live data` brings this back at any time."),
    )


def _about_names(named: bool, cover: int) -> str:
    if not named:
        return _("People appear as P1, P2 and so on, in a random order.")
    hidden = _("Anyone who is hidden has only a pseudonym.")
    if not cover:
        return hidden
    others = ngettext(
        "So that no one can be found by elimination, {count} other person is unnamed too.",
        "So that no one can be found by elimination, {count} other people are unnamed too.",
        cover,
    )
    return f"{hidden} {others}"


def _option(event: Event) -> tuple[str, str, str]:
    """A menu shows neither Markdown nor timestamps."""
    title = without_invisible(cards_for(event).title(event)).strip()[:_LONGEST_LABEL]
    when = f"{dated(event.opened_at.date(), 'd MMM y')} {event.opened_at:%H:%M} UTC"
    players = ngettext("{count} player", "{count} players", event.dealt)
    return str(event.id), title or _("Class experiment"), f"{when} · {players}"
