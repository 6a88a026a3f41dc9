"""What an opponent saw in a game, in words: for cards, and for a player's export."""

from bot.core.gauntlet import HABITS
from bot.core.opponents.base import Verdict
from bot.i18n.catalogues import _
from bot.i18n.formats import number
from bot.screens.words.moves import move_name
from bot.screens.words.tendencies import steps_note, tendency_in_words


def verdict_in_words(verdict: Verdict | None) -> str | None:
    if verdict is None:
        return None
    if "stage" in verdict:
        stage = HABITS[verdict["stage"]]
        heading = _("**{stage}** threw this, three times in four:", stage=_(stage.title))
        rule = zip(stage.labels, verdict["rule"], strict=False)
        return "\n".join([heading, *(f"- {_(cue)}: {move_name(throw)}" for cue, throw in rule)])
    if "habit" not in verdict:
        return _("No single habit of yours stood out as costly in this game.")
    sentences = _(
        "**Your costliest habit:** {habit}. "
        "When it saw that coming, you lost {cost} more rounds than you won.",
        habit=tendency_in_words(verdict["habit"]),
        cost=number(verdict["cost"]),
    )
    return "\n".join([sentences, *steps_note([verdict["habit"]])])
