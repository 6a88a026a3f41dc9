"""The bots to start from, and the house bots among them that play in every league."""

from dataclasses import replace

from bot.core.errors import N_
from bot.core.gauntlet import HABITS
from bot.core.opponents.catalog import TABLE_OPPONENTS
from bot.features.arena.rules.designs import DILEMMA, THROWS, Design, Sport

_LETTERS = {THROWS.key: "RPS?", DILEMMA.key: "CD?"}


def _bot(sport: Sport, name: str, face: str, cue: str, letters: str, slip: int = 0) -> Design:
    """`letters` has a move, or "?" for a random one, for each of the design's slots."""
    blank = Design(sport.key, name, face, cue, slip=slip)
    plays = (sport.plays[_LETTERS[sport.key].index(letter)] for letter in letters)
    return replace(blank, plays=dict(zip(blank.slots, plays, strict=True)))


def _character(name: str, letters: str) -> Design:
    return _bot(THROWS, HABITS[name].title, name, HABITS[name].cue, letters, slip=25)


def _partner(name: str, cue: str, letters: str) -> Design:
    return _bot(DILEMMA, TABLE_OPPONENTS[name].title, name, cue, letters)


# Played leagues are replayed against these, so changing one needs a migration.
# The last plays at random, and a league's winner must outscore it.
HOUSE = {
    THROWS.key: (
        _bot(THROWS, N_("Copycat"), "tit-for-tat", "their-last", "?RPS"),
        _bot(THROWS, N_("Rock fan"), "rival", "nothing", "R"),
        _character("stage-pendulum", "PS"),
        _character("stage-waltzer", "RPS"),
        _character("stage-hothead", "?SRP"),
        _character("stage-shadow", "?RSP"),
        Design(THROWS.key, TABLE_OPPONENTS["frequency"].title, "frequency", "frequency"),
        _bot(THROWS, N_("Random"), "nash", "nothing", "?"),
    ),
    DILEMMA.key: (
        _partner("tit-for-tat", "their-last", "CCD"),
        _partner("grim", "they-ever-defected", "CD"),
        _partner("win-stay", "both-last", "CCDDC"),
        _partner("always-defect", "nothing", "D"),
        _bot(DILEMMA, N_("Tit for two tats"), "stage-echo", "their-last-two", "CCCCD"),
        _bot(DILEMMA, N_("Random"), "nash", "nothing", "?"),
    ),
}
TEMPLATES = {
    THROWS.key: (
        *HOUSE[THROWS.key],
        _character("stage-favourite", "P"),
        _character("stage-turncoat", "SR"),
        _character("stage-drummer", "RPRS"),
        _character("stage-echo", "?PRS"),
        _character("stage-bookkeeper", "?SPR"),
        _character("stage-scout", "?PRS"),
    ),
    DILEMMA.key: (
        *HOUSE[DILEMMA.key],
        _bot(DILEMMA, N_("Pushover"), "stage-favourite", "nothing", "C"),
    ),
}
FACES = {
    **{name: habit.title for name, habit in HABITS.items()},
    **{name: opponent.title for name, opponent in TABLE_OPPONENTS.items()},
    "rival": N_("Plain"),
}
"""The title of each face that a bot may wear."""
