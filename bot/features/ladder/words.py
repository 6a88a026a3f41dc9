"""The trick that each rung teaches, by its opponent's name."""

from bot.core.errors import N_

TRICKS = {
    "stage-favourite": N_(
        "Count its throws, and keep playing what beats the commonest. One loss is a slip, not "
        "a reason to change."
    ),
    "stage-turncoat": N_(
        "Old evidence goes stale. Beat its favourite for ten rounds, then work out which of "
        "the other two has taken over."
    ),
    "stage-pendulum": N_(
        "Treat odd and even rounds as two games. It has a different favourite in each."
    ),
    "stage-waltzer": N_(
        "It loops through all three throws. Find two steps of the loop, and the third comes free."
    ),
    "stage-drummer": N_(
        "Solve the easy half first: one throw fills the odd rounds. The other two take turns "
        "in between."
    ),
    "stage-shadow": N_(
        "Your last throw steers its next. It copies one of your throws and swaps the other "
        "two, so find the one that it copies."
    ),
    "stage-hothead": N_(
        "It has a different throw for after a win, a tie and a loss. Learn what follows your "
        "wins, and one win leads to the next."
    ),
    "stage-echo": N_(
        "Look two rounds back, not one. It copies one of your throws from there and swaps the "
        "other two."
    ),
    "stage-bookkeeper": N_(
        "It reacts only to your commonest throw, copying one and swapping the other two. Keep "
        "count, and expect a change when the lead changes."
    ),
    "stage-scout": N_(
        "Only your last five throws count. It copies one leader and swaps the other two, so "
        "change as soon as a new throw leads."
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
        "It expects the obvious, such as beating its last throw. Ask what your own throws "
        "would lead it to expect and beat its answer, or hold it level by throwing at random."
    ),
}
