"""The card behind Details: an open game's percentages, settings and seal."""

from collections.abc import Mapping

from bot.chat.actions import Action
from bot.chat.cards import Card, button, lines
from bot.chat.links import VERIFY
from bot.core.opponents.catalog import OPPONENTS, takes
from bot.features.play.cards.verify import seal_lines
from bot.i18n import N_, _, ngettext, percent
from bot.screens.rounds import opponent_title
from bot.screens.rps import latest_odds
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
    return Card(
        lines(
            f"### {opponent_title(match.opponent)}",
            _(OPPONENTS[match.opponent].description),
            f"-# {_what_it_remembers(match)}",
            f"-# {' · '.join(settings_in_words(match.settings))}" if match.settings else None,
        ),
        lines(
            _("**Score {wins}–{losses}**", wins=tally.wins, losses=tally.losses),
            percentages(match),
        ),
        lines(*latest_odds([played.mix for played in match.rounds])),
        seal_lines(match),
        [button(_("Verify"), VERIFY(match.id))],
    )


def percentages(match: Match) -> str:
    tally = match.tally
    counts = (tally.wins, tally.losses, tally.ties)
    won, lost, tied = (percent(count / (tally.total or 1)) for count in counts)
    return "-# " + _("Won {won} · lost {lost} · tied {tied}", won=won, lost=lost, tied=tied)


def settings_in_words(settings: Mapping[str, float]) -> list[str]:
    return [_(_SETTINGS[name], value=figures(f"{value:g}")) for name, value in settings.items()]


def settings_field(settings: Mapping[str, float]) -> str:
    """All of an opponent's settings or none, for a button's id."""
    return " ".join(str(settings[name]) for name in _SETTINGS if name in settings)


def settings_from_field(opponent: str, field: str) -> dict[str, float]:
    names = (name for name in _SETTINGS if takes(opponent, name))
    return {name: float(value) for value, name in zip(field.split(), names, strict=False)}


def _what_it_remembers(match: Match) -> str:
    if match.fresh:
        return _("Fresh, for this game only")
    return ngettext(
        "Remembers {count} round with you", "Remembers {count} rounds with you", match.rounds_before
    )
