"""The trick that each rung teaches, by its opponent's name."""

from bot.core.errors import N_

TRICKS = {
    "stage-favourite": N_(
        "Count its throws, and keep playing what beats the commonest. One loss is a slip, not "
        "a reason to change."
    ),
    "stage-turncoat": N_(
        "It changes its favourite throw after round 10. Beat the first one, then find the new one."
    ),
    "stage-pendulum": N_(
        "Treat odd and even rounds as two games. It has a different favourite in each."
    ),
    "stage-waltzer": N_(
        "It loops through all three throws. Find two steps of the loop, and the third comes free."
    ),
    "stage-drummer": N_(
        "It plays the same throw in rounds 1, 3, 5 and so on, so beat that first. The "
        "other two take turns in between."
    ),
    "stage-shadow": N_(
        "It has a set answer to your last throw. See what it plays after your rock, "
        "your paper and your scissors. One of the three it simply copies."
    ),
    "stage-hothead": N_(
        "It has a different throw for after a win, a tie and a loss. Learn what follows your "
        "wins, and one win leads to the next."
    ),
    "stage-echo": N_(
        "It has a set answer to what you threw two rounds ago. One of your three throws"
        " it simply copies."
    ),
    "stage-bookkeeper": N_(
        "It has a set answer to the throw that you have used most. Keep count: when "
        "another throw takes the lead, its answer changes."
    ),
    "stage-scout": N_(
        "It has a set answer to the commonest of your last five throws. When that "
        "changes, so does its answer."
    ),
    "frequency": N_(
        "It throws what beats your commonest throw, so throw what beats that. When two are "
        "level, play the one that you have thrown least."
    ),
    "pattern": N_(
        "It expects whatever has most often followed your last throw. Work out what it "
        "expects, and throw what would lose to that."
    ),
    "mindreader": N_(
        "It expects you to do the obvious thing. If rock feels right, it will probably "
        "throw paper, so throw scissors."
    ),
}
