"""The end of a class: what happened, and where to read about it."""

from collections.abc import Sequence

from bot.chat.cards import WON, Card, Part, button, lines
from bot.chat.links import LESSON
from bot.core.games.dilemma import dilemma
from bot.core.games.presets import PRESETS
from bot.features.live.cards import parts
from bot.features.live.cards.classes import ClassWords
from bot.features.live.rules.debrief import Debrief, RateChange, debrief
from bot.features.live.rules.experiment import Experiment
from bot.features.live.service.views import SharedView
from bot.features.live.tables import Event, EventStatus
from bot.i18n import N_, _, ngettext, percent
from bot.screens.words.amounts import average

_COOPERATION = {
    -1: N_("**Cooperation decayed**, from {first} at the start to {second} at the end."),
    0: N_("**Cooperation showed no clear trend**: {first} at the start, {second} at the end."),
    1: N_("**Cooperation grew**, from {first} at the start to {second} at the end."),
}
_STAYING = {
    1: N_(
        "**Winners stayed and losers shifted**: {second} kept their pick after a win, "
        "and {first} after a loss."
    ),
    0: N_(
        "**No clear sign that winners stayed and losers shifted**: {second} kept their pick "
        "after a win, and {first} after a loss."
    ),
    -1: N_(
        "**Losers stayed more than winners**: {second} kept their pick after a win, "
        "and {first} after a loss."
    ),
}


def debrief_card(shared: SharedView) -> Card:
    event, words = shared.event, ClassWords(shared.event)
    found = debrief(words.experiment, words.tallies)
    with_bot = sum(tally.with_bot for tally in words.tallies)
    note = ngettext("{count} pick met the Nash bot", "{count} picks met the Nash bot", with_bot)
    body: Sequence[Part] = (
        words.summary(found) if found else words.picture(len(words.tallies)),
        _findings(words, found) if found else parts.too_few(),
    )
    lesson = _lesson(words.experiment)
    return results_card(event, words.title, body, note if with_bot else None, lesson)


def results_card(
    event: Event, title: str, body: Sequence[Part], bots: str | None, lesson: str
) -> Card:
    """Any class's last post. `bots` says how far bots stood in for people."""
    facts = (
        ngettext("{count} player", "{count} players", event.dealt),
        ngettext("{count} round", "{count} rounds", len(event.record)),
        bots,
    )
    early = parts.ENDED_EARLY.get(EventStatus(event.status))
    return Card(
        lines("## 🎓 " + _("{title}: results", title=title), early and _(early)),
        *body,
        "-# " + " · ".join(filter(None, facts)),
        [
            button(_("Read the lesson"), LESSON(lesson), "primary"),
            parts.join_button(event, _("My result")),
            button(_("Data"), parts.DATA(event.id, False)) if event.record else None,
        ],
        colour=WON,
    )


def _findings(words: ClassWords, found: Debrief) -> str:
    findings = [
        _change("🤝", _COOPERATION, found.cooperation),
        _distance(words, found),
        _exploits(words, found),
        _change("🔁", _STAYING, found.staying),
    ]
    return "\n\n".join(filter(None, findings))


def _distance(words: ClassWords, found: Debrief) -> str:
    if len(words.experiment.equilibria) > 1:
        news = _("**{share} of picks** would have to change to reach the nearest equilibrium.")
    else:
        news = _("**{share} of picks** would have to change to reach the equilibrium.")
    news = "🎯 " + news.format(share=percent(found.distance))
    if found.by_chance:
        news += " " + _("Chance alone gives about {share}.", share=percent(found.by_chance))
    return lines(news, *(f"-# {mixes}" for mixes in words.compared(found)))


def _exploits(words: ClassWords, found: Debrief) -> str:
    if words.sides[1:]:
        sentence = _("As {side}, **always {option}** would have earned {gain} more a round.")
    else:
        sentence = _(
            "Against this room, **always {option}** would have earned {gain} more a round."
        )
    gains = (
        sentence.format(
            side=words.side(each.side),
            option=words.option(each.side, each.option),
            gain=average(each.gain, words.game),
        )
        for each in found.exploits
        if each.gain
    )
    return "🦊 " + (" ".join(gains) or _("No one pick would have exploited this room."))


def _change(emoji: str, sentences: dict[int, str], change: RateChange | None) -> str | None:
    if change is None:
        return None
    rates = {"first": percent(change.first), "second": percent(change.second)}
    return f"{emoji} " + _(sentences[change.direction], **rates)


def _lesson(experiment: Experiment) -> str:
    pure = sum(all(max(mix) == 1 for mix in each) for each in experiment.equilibria)
    if dilemma(experiment.matrix):
        return "prisoners-dilemma"
    if experiment.matrix.sides == PRESETS["penalty-kick"].sides:
        return "penalty-kicks"
    if pure > 1 and experiment.matrix.constant_sum is None:
        return "coordination"
    return "nash" if pure else "mixed-strategy"
