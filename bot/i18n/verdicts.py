"""What an opponent saw in a game, in words: for cards, and for a player's export."""

from collections.abc import Sequence

from bot.core.engine import Round
from bot.core.gauntlet import habit_share
from bot.i18n.catalogues import _
from bot.i18n.formats import percent, signed


def share_in_words(rounds: Sequence[Round]) -> str:
    share = habit_share(rounds)
    if share.taken > 0:
        took = _(
            "You took {share} of what its habit offered.",
            share=percent(share.taken / share.offered),
        )
    else:
        took = _("You took none of what its habit offered.")
    detail = _(
        "You countered it in {hits} of {rounds} rounds. "
        "Luck aside, your throws were worth {taken} out of {offered}.",
        hits=share.hits,
        rounds=share.rounds,
        taken=signed(share.taken, 1),
        offered=signed(share.offered, 1),
    )
    return f"**{took}** {detail}"
