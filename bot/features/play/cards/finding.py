"""What the Mind reader saw in a game, whoever the opponent was."""

from bot.chat.actions import Action
from bot.chat.cards import Part, button, lines
from bot.core.evidence import LUCK_ALARMS, chance_as_far_from_a_third
from bot.core.opponents.mindreader.opponent import MindReader
from bot.core.tells import Finding
from bot.features.play.tell_words import evidence_in_words, tell_in_words
from bot.i18n import _, number
from bot.services.matches import Match

SHOW_TELL = Action[int]("show-tell")


def finding_parts(match: Match, finding: Finding) -> list[Part]:
    """The finding on a result. A public card says that there is a tell, but not which."""
    if match.private or not finding.tell:
        return [finding_lines(match, finding)]
    return [
        lines(_guesses(match, finding), _("You have a **tell**: a habit that gives you away.")),
        [button(_("Show my tell"), SHOW_TELL(match.id))],
    ]


def finding_lines(match: Match, finding: Finding) -> str:
    """These name the tell, so they are for the player alone."""
    guesses = _guesses(match, finding)
    if tell := finding.tell:
        return lines(guesses, f"### {tell_in_words(tell)}", f"-# {evidence_in_words(tell)}")
    luck = chance_as_far_from_a_third(finding.called, finding.out_of)
    if finding.called > finding.by_chance and luck < LUCK_ALARMS:
        verdict = _("It can read you, but no one habit explains how.")
    elif match.fresh:
        verdict = _("It found no habit in this game.")
    else:
        verdict = _("It has found no habit yet.")
    return lines(guesses, f"-# {verdict}")


def _guesses(match: Match, finding: Finding) -> str:
    guessed = _(
        "It guessed **{called} of your {throws}** throws. Luck would get about {chance}.",
        called=finding.called,
        throws=finding.out_of,
        chance=number(finding.by_chance),
    )
    if match.opponent == MindReader.name:
        return f"🔮 {guessed}"
    return lines("🔮 " + _("**The Mind reader was watching.**"), guessed)
