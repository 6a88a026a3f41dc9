"""The hints, questions and answers of the daily puzzle.

In a reveal, `{first}`, `{second}` and `{third}` are filled with icons of throws. Names of throws
would need different endings in some languages.
"""

from typing import NamedTuple

from bot.core.errors import N_


class HabitWords(NamedTuple):
    hint: str
    question: str
    reveal: str


PLACEHOLDERS = ("first", "second", "third")
_IN_ORDER = N_("What were its usual throws, in order from round 1?")
_ODD_ONE_LAST = N_("Which throw did it usually repeat, and which was the odd one out?")

HABITS = {
    "favourite": HabitWords(
        N_("This one has a favourite throw."),
        N_("What was its favourite?"),
        N_("Its favourite was {first}."),
    ),
    "halves": HabitWords(
        N_("This one has a favourite throw, and picks a new one for round 11 onwards."),
        _IN_ORDER,
        N_("It favoured {first} up to round 10, and {second} after that."),
    ),
    "thirds": HabitWords(
        N_("This one favours each throw in turn, moving on after rounds 7 and 14."),
        _IN_ORDER,
        N_("It favoured {first} up to round 7, {second} up to round 14, and then {third}."),
    ),
    "fives": HabitWords(
        N_("This one swaps between two favourite throws every five rounds."),
        _IN_ORDER,
        N_("It favoured {first} for five rounds, {second} for five, and then did it again."),
    ),
    "swing": HabitWords(
        N_("This one swings between two throws, round by round."),
        _IN_ORDER,
        N_("It threw {first} in odd rounds and {second} in even ones."),
    ),
    "pairs": HabitWords(
        N_("This one swings between two throws, playing each twice."),
        _IN_ORDER,
        N_("Its loop was {first} {first} {second} {second}."),
    ),
    "waltz": HabitWords(
        N_("This one loops through all three throws."),
        _IN_ORDER,
        N_("Its loop was {first} {second} {third}."),
    ),
    "skip": HabitWords(
        N_("This one loops every three rounds: one throw twice, then another."),
        _ODD_ONE_LAST,
        N_("Its loop was {first} {first} {second}."),
    ),
    "march": HabitWords(
        N_("This one loops every four rounds: one throw three times, then another."),
        _ODD_ONE_LAST,
        N_("Its loop was {first} {first} {first} {second}."),
    ),
    "drum": HabitWords(
        N_("This one keeps one throw for odd rounds, and the other two take turns in between."),
        N_("What were its usual throws for rounds 1, 2 and 4?"),
        N_("Its loop was {first} {second} {first} {third}."),
    ),
    "doubles": HabitWords(
        N_("This one loops through all three throws, playing each twice."),
        _IN_ORDER,
        N_("Its loop was {first} {first} {second} {second} {third} {third}."),
    ),
    "last": HabitWords(
        N_("This one reacts to your last throw."),
        N_("What did it usually throw after your rock, your paper and your scissors?"),
        N_("It threw {first} after your rock, {second} after paper and {third} after scissors."),
    ),
    "switch": HabitWords(
        N_("This one watches whether you have just repeated a throw or switched."),
        N_("What did it usually throw after you repeated, and after you switched?"),
        N_("It threw {first} after you repeated a throw, and {second} after you switched."),
    ),
    "beaten": HabitWords(
        N_("This one has one throw for when you have just won, and another for when you have not."),
        N_("What did it usually throw after you won, and after you did not?"),
        N_("It threw {first} after you won, and {second} after you did not."),
    ),
    "result": HabitWords(
        N_("This one reacts to whether you won, tied or lost the last round."),
        N_("What did it usually throw after you won, after a tie and after you lost?"),
        N_("It threw {first} after you won, {second} after a tie and {third} after you lost."),
    ),
    "winner": HabitWords(
        N_("This one reacts to the throw that won or tied the last round, whoever made it."),
        N_("What did it usually throw after rock, paper and scissors had won or tied?"),
        N_(
            "It threw {first} after rock won or tied, {second} after paper and {third} after "
            "scissors."
        ),
    ),
    "echo": HabitWords(
        N_("This one reacts to what you threw two rounds ago."),
        N_("What did it usually throw two rounds after your rock, your paper and your scissors?"),
        N_(
            "It threw {first} two rounds after your rock, {second} after paper and {third} after "
            "scissors."
        ),
    ),
    "lately": HabitWords(
        N_("This one reacts to what you threw most in the last five rounds (the latest, if tied)."),
        N_("What did it usually throw when you had mostly thrown rock, paper and scissors?"),
        N_("It threw {first} after mostly rock, {second} after paper and {third} after scissors."),
    ),
    "overall": HabitWords(
        N_("This one reacts to what you have thrown most so far (the latest, if tied)."),
        N_("What did it usually throw when you had mostly thrown rock, paper and scissors?"),
        N_("It threw {first} after mostly rock, {second} after paper and {third} after scissors."),
    ),
}

TWISTS = {
    "steady": N_("It breaks its habit only one time in ten."),
    "restless": N_("It breaks its habit one time in four."),
    "tiring": N_("It keeps its habit for ten rounds, then breaks it one time in three."),
    "waking": N_("It breaks its habit one time in three, but never after round 10."),
    "finale": N_("In the last five rounds it bluffs, throwing what would lose to its usual throw."),
    "fifth": N_("Every fifth round it bluffs, throwing what would lose to its usual throw."),
    "cornered": N_(
        "While you lead by four or more it bluffs, throwing what would lose to its usual throw."
    ),
    "stung": N_(
        "Right after every third win of yours it bluffs, throwing what would lose to its "
        "usual throw."
    ),
}

CHOICES: dict[tuple[int, ...], str] = {
    (0,): N_("Rock"),
    (1,): N_("Paper"),
    (2,): N_("Scissors"),
    (0, 1): N_("Rock, then paper"),
    (0, 2): N_("Rock, then scissors"),
    (1, 0): N_("Paper, then rock"),
    (1, 2): N_("Paper, then scissors"),
    (2, 0): N_("Scissors, then rock"),
    (2, 1): N_("Scissors, then paper"),
    (0, 1, 2): N_("Rock→paper→scissors"),
    (0, 2, 1): N_("Rock→scissors→paper"),
    (1, 0, 2): N_("Paper→rock→scissors"),
    (1, 2, 0): N_("Paper→scissors→rock"),
    (2, 0, 1): N_("Scissors→rock→paper"),
    (2, 1, 0): N_("Scissors→paper→rock"),
}
