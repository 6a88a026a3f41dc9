"""The card behind Details: an open game's percentages and settings, and the way to Verify."""

from collections.abc import Mapping

from bot.chat import rounds
from bot.chat.actions import Action
from bot.chat.cards import Card, button, lines
from bot.chat.links import VERIFY
from bot.core.opponents.catalog import OPPONENTS
from bot.i18n import N_, _, ngettext, percent
from bot.screens.words.amounts import figures
from bot.services.matches import Match

DETAILS = Action[int]("details")

_SETTINGS = {
    "learning_rate": N_("learning rate {value}"),
    "exploration": N_("exploration {value}"),
    "memory": N_("memory {value}"),
}


def details_card(match: Match) -> Card:
    tally = match.tally
    counts = (tally.wins, tally.losses, tally.ties)
    won, lost, tied = (percent(count / (tally.total or 1)) for count in counts)
    return Card(
        lines(
            f"### {match.opponent_title}",
            _(OPPONENTS[match.opponent].description),
            f"-# {_what_it_remembers(match)}",
            f"-# {' · '.join(settings_in_words(match.settings))}" if match.settings else None,
        ),
        lines(
            _("**Score {wins}–{losses}**", wins=tally.wins, losses=tally.losses),
            "-# " + _("Won {won} · lost {lost} · tied {tied}", won=won, lost=lost, tied=tied),
        ),
        lines(*rounds.latest_odds([played.mix for played in match.rounds])),
        "🔒 " + _("Its throw is sealed before you pick yours."),
        [button(_("Verify"), VERIFY(match.id))],
    )


def settings_in_words(settings: Mapping[str, float]) -> list[str]:
    return [_(_SETTINGS[name], value=figures(f"{value:g}")) for name, value in settings.items()]


def settings_field(opponent: str, settings: Mapping[str, float]) -> str:
    """An opponent's settings, for a button's id."""
    return " ".join(str(settings[each.name]) for each in OPPONENTS[opponent].settings)


def settings_from_field(opponent: str, field: str) -> dict[str, float]:
    pairs = zip(OPPONENTS[opponent].settings, field.split(), strict=False)
    return {setting.name: float(value) for setting, value in pairs}


def _what_it_remembers(match: Match) -> str:
    if match.fresh:
        return _("Fresh, for this game only")
    return ngettext(
        "Remembers {count} round with you", "Remembers {count} rounds with you", match.rounds_before
    )
