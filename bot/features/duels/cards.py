"""A duel's one public card, from the challenge to the result."""

from datetime import timedelta
from functools import partial

from bot.chat.actions import Action
from bot.chat.cards import WON, Card, Picture, button, lines, plain, timestamp
from bot.chat.links import PLAY
from bot.chat.rounds import MOVE_EMOJI, move_buttons
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.rules import (
    MOVE_NAMES,
    best_moves,
    earnings,
    even_mix,
    exploitability,
    move_counts,
    payoff,
)
from bot.core.wording import counted
from bot.features.duels.rules import FEWEST_RATED_WINS, RATED_DUELS_A_PAIR, chance_of_margin
from bot.features.duels.service.ratings import Aftermath, Rating
from bot.features.duels.service.state import TIME_TO_THROW, UNDER_WAY, Duel, Side, Status
from bot.i18n import chance, listed, signed

ACCEPT = Action[int]("duel-accept")
DECLINE = Action[int]("duel-decline")
THROW = Action[int, int, int]("duel-throw")
REMATCH = Action[int]("duel-rematch")

_MINUTES_TO_THROW = counted(TIME_TO_THROW // timedelta(minutes=1), "minute")
_FIZZLED = {
    Status.DECLINED: "The challenge was declined.",
    Status.WITHDRAWN: "The challenge was withdrawn.",
    Status.EXPIRED: "The challenge was not accepted in time.",
    Status.VOID: "The duel was abandoned, so it counts for no one.",
}


def challenge_card(duel: Duel, *, ping: bool = False) -> Card:
    """Only a card that pings has a mention, since onlookers see a silent one as no name."""
    challenger, rival = duel.sides
    assert duel.due_at is not None
    whom = f"<@{rival.player_id}>" if ping else _name(rival) if rival.player_id else "anyone"
    return Card(
        lines(
            f"### Duel: first to {duel.wins}",
            f"{_name(challenger)} challenges {whom} at rock-paper-scissors.",
            f"-# Expires {timestamp(duel.due_at, 'R')}. The challenger can withdraw with Decline.",
        ),
        [button("Accept", ACCEPT(duel.id), "primary"), button("Decline", DECLINE(duel.id))],
    )


def round_card(duel: Duel) -> Card:
    last = duel.results[-1] if duel.results else 0
    sides = (
        lines(
            f"**{score}** · {_name(side)}",
            ("-# ✅ Has thrown" if side.has_thrown else "-# ⏳ To throw")
            + " · won last round" * (result > 0),
        )
        for side, score, result in zip(duel.sides, duel.scores, (last, -last), strict=True)
    )
    return Card(
        lines(f"### Round {duel.next_round} · first to {duel.wins}", *sides),
        _last_round(duel) or "👇 Both of you, pick a throw.",
        move_buttons(partial(THROW, duel.id, duel.next_round)),
        f"-# Throws are final, and hidden until both are in. Throw within "
        f"{_MINUTES_TO_THROW}, or forfeit.",
    )


def fizzled_card(duel: Duel) -> Card:
    return Card(
        f"{_FIZZLED[duel.status]} `/duel` starts another.",
        [button("Play the bot", PLAY(""), "primary")],
    )


def moved_card() -> Card:
    return Card("-# This duel has moved to a newer card.")


def private_copy(duel: Duel, card: Card) -> Card:
    if duel.status not in UNDER_WAY:
        return card
    note = "-# This copy changes only when you press it."
    where = f"-# The card that you both see is in <#{duel.channel_id}>."
    return Card(*card.parts, lines(note, where if duel.channel_id else None))


def result_card(duel: Duel, after: Aftermath, picture: Picture | None) -> Card:
    assert duel.winner is not None
    winner, loser = duel.winner, 1 - duel.winner
    names = [
        "Anonymous" if hidden else _name(side)
        for side, hidden in zip(duel.sides, after.hidden, strict=True)
    ]
    won, lost = duel.scores[winner], duel.scores[loser]
    forfeited = duel.status is Status.FORFEITED
    record = after.head_to_head
    return Card(
        lines(
            f"### Duel won {'by forfeit at ' * forfeited}{won}–{lost}",
            f"🏆 {names[winner]} beat {names[loser]}",
            _last_round(duel, first=winner),
        ),
        picture,
        None if forfeited else _luck(won, lost),
        lines(*(_gave_away(names[side], duel.sides[side]) for side in (winner, loser))),
        record and f"**Head to head:** {record[winner]}–{record[loser]} in duels",
        _ratings(duel, [(names[side], after.ratings[side]) for side in (winner, loser)]),
        [button("Rematch", REMATCH(duel.id), "primary")]
        if all(side.player_id for side in duel.sides)
        else [button("Play the bot", PLAY(""), "primary")],
        colour=WON,
    )


def _name(side: Side) -> str:
    if side.player_id is None:
        return "a former player"
    # A challenge stored by 1.0.0 has no name for its rival.
    return plain(side.name) if side.name else f"<@{side.player_id}>"


def _last_round(duel: Duel, first: int = 0) -> str | None:
    if not duel.results:
        return None
    left, right = duel.sides[first].moves[-1], duel.sides[1 - first].moves[-1]
    taken = f"{MOVE_NAMES[left if payoff(left, right) > 0 else right]} won"
    return f"Last: {MOVE_EMOJI[left]} vs {MOVE_EMOJI[right]}, {'a tie' if left == right else taken}"


def _luck(won: int, lost: int) -> str:
    if won - lost == 1:
        return "**Luck:** a margin of one is no sign of skill."
    odds = chance(chance_of_margin(won, lost))
    return f"**Luck:** two random players end at least this far apart in {odds} of duels."


def _gave_away(name: str, side: Side) -> str | None:
    if len(side.moves) < len(MOVE_NAMES):
        return None
    given_away = exploitability(even_mix(side.moves))
    is_a_mix = len(side.moves) >= FEWEST_FOR_A_MIX
    if not given_away:
        return f"{name} threw an even mix, giving nothing away." if is_a_mix else None
    earned = earnings(move_counts(side.moves))
    replies = listed((MOVE_NAMES[move] for move in best_moves(earned)), "or")
    hindsight = f"Always throwing {replies} would have scored {signed(max(earned))} against {name}."
    verdict = f"{name} gave away {given_away:.2f} a round." if is_a_mix else None
    return lines(verdict, f"-# {hindsight}")


def _ratings(duel: Duel, ratings: list[tuple[str, Rating | None]]) -> str:
    if duel.rated:
        shown = (f"-# {name} is rated {each}" for name, each in ratings if each)
        return lines(*shown)
    if duel.guild_id is None:
        return "-# Unrated, because ratings are kept only in servers."
    if duel.wins < FEWEST_RATED_WINS:
        return f"-# Unrated, because a rated duel is to {FEWEST_RATED_WINS} or more."
    if not duel.results:
        return "-# Unrated, because no round was played."
    return f"-# Unrated, because only a pair's first {RATED_DUELS_A_PAIR} duels of a season count."
