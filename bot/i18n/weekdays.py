"""The days of the week, and finding one in a typed time such as `8pm Mon`."""

import re

from bot.i18n import N_
from bot.i18n.zones import folded, is_place_name

WEEKDAYS = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)

# The names in English, German, Spanish, French and Portuguese, as `folded` returns them. "di" and
# "do" can each mean two different days.
_NAMES = (
    "monday mon mo montag lunes lun lu lundi segundafeira segunda seg",
    "tuesday tues tue tu dienstag di martes mar ma mardi tercafeira terca ter",
    "wednesday weds wed we mittwoch mi miercoles mie mercredi mer me quartafeira quarta qua",
    "thursday thurs thur thu th donnerstag do jueves jue ju jeudi jeu je quintafeira quinta qui",
    "friday fri fr freitag viernes vie vi vendredi ven ve sextafeira sexta sex",
    "saturday sat sa samstag sonnabend sabado sab samedi sam",
    "sunday sun su sonntag so domingo dom do dimanche dim di",
)
_WORD = re.compile(
    r"(?:^|,? |,)(?:(?:on|every|each|jeden|el|los|le|chaque) )?"
    r"\(?(?P<word>[^\W\d_]+(?:[- ]feira)?)\.?\)?(?: (?:at|um|a las?|à|às))?(?=$|[ ,])"
)
_MOST_WORDS_EACH_SIDE = 3


def split_weekdays(text: str) -> tuple[set[int], str]:
    """The weekdays (Monday is 0) that a lower-case text could mean, and the remaining text."""
    days: set[int] = set()

    def take(found: re.Match[str]) -> str:
        meant = _days_called(folded(found["word"]))
        if not meant or _belongs_to_place(found):
            return found[0]
        days.update(meant)
        return ""

    rest = _WORD.sub(take, text).strip(" ,")
    return days, rest


def _days_called(word: str) -> list[int]:
    # Only a full name has a plural: "Mondays" is a day, but "Mons" is a city.
    forms = {word, word.removesuffix("s")} if len(word) > 6 else {word}
    return [day for day, names in enumerate(_NAMES) if forms.intersection(names.split())]


def _belongs_to_place(found: re.Match[str]) -> bool:
    """Whether the word is part of a name, as in "Santo Domingo", or a region, as in "Paris FR"."""
    word, text = found["word"], found.string
    before = re.findall(r"\w+", text[: found.start("word")])
    after = re.findall(r"\w+", text[found.end("word") :])
    sizes = range(_MOST_WORDS_EACH_SIDE + 1)
    if len(word) == 2 and any(is_place_name(" ".join(before[-n:])) for n in sizes[1:]):
        return True
    runs = (
        [*before[max(len(before) - left, 0) :], word, *after[:right]]
        for left in sizes
        for right in sizes
    )
    return any(is_place_name(" ".join(run)) for run in runs if len(run) > 1)
