"""A tendency as a clause: 'after a loss, you repeated your move 5 of 6 times'."""

from collections.abc import Iterable
from functools import reduce

from bot.core.errors import N_
from bot.core.opponents.base import Condition, Tendency
from bot.i18n.catalogues import _
from bot.i18n.formats import number
from bot.screens.words.moves import move_name

_SHIFTS = (N_("a repeat"), N_("a step up"), N_("a step down"))
_RESULTS = (N_("a tie"), N_("a win"), N_("a loss"))
_CUES = {
    (): N_("any round"),
    ("move",): N_("your {move}"),
    ("throw",): N_("its {throw}"),
    ("move", "throw"): N_("your {move} against its {throw}"),
    ("shift",): "{shift}",
    ("result",): "{result}",
    ("result", "shift"): N_("{result} with {shift}"),
}
_THREW = {"move": N_("you threw {move} {how_often}"), "throw": N_("it threw {move} {how_often}")}
_SHIFTED = (
    N_("you repeated your move {how_often}"),
    N_("you switched to what beats your last move {how_often}"),
    N_("you switched to what loses to your last move {how_often}"),
)
# After a tie, a step up; after a loss, a step down.
_WOULD_HAVE_WON = (([{"result": 0}], 1), ([{"result": 2}], 2))


def tendency_in_words(tendency: Tendency, *, is_whole: bool = True) -> str:
    cues, response = tendency["after"], tendency["response"]
    if tendency["field"] in _THREW:
        clause = _THREW[tendency["field"]]
    elif (cues, response) in _WOULD_HAVE_WON:
        clause = N_("you switched to what would have won {how_often}")
    else:
        clause = _SHIFTED[response]
    did = _(clause, move=move_name(response), how_often=_how_often(tendency, is_whole))
    if not cues:
        return did
    cue = reduce(
        lambda first, then: _("{first} then {then}", first=first, then=then), map(_cue, cues)
    )
    return _("after {cue}, {response}", cue=cue, response=did)


def steps_note(tendencies: Iterable[Tendency]) -> list[str]:
    """A footnote that explains steps up and down, if any of these tendencies mentions them."""
    if any(cue and cue.get("shift") for tendency in tendencies for cue in tendency["after"]):
        return ["-# " + _("A step up is rock → paper → scissors → rock.")]
    return []


def _how_often(tendency: Tendency, is_whole: bool) -> str:
    if tendency["chances"] == 1:
        return _("the only time") if is_whole else _("last time")
    words = (
        N_("{times} of {chances} times") if is_whole else N_("{times} of the last {chances} times")
    )
    return _(words, times=number(tendency["times"]), chances=number(tendency["chances"]))


def _cue(cue: Condition) -> str:
    if cue is None:
        return _("the start")
    names = {"shift": _SHIFTS, "result": _RESULTS}
    words = {
        field: _(names[field][value]) if field in names else move_name(value)
        for field, value in cue.items()
    }
    return _(_CUES[tuple(sorted(cue))], **words)
