"""What a finished game says about luck, regret and Nash play, in sentences."""

from typing import NamedTuple

from bot.core import luck
from bot.core.opponents.mwu import MultiplicativeWeights
from bot.core.regret import hedge_bound, opponent_regret, player_regret
from bot.core.rules import MOVE_NAMES, best_moves, earnings, even_mix, exploitability, move_counts
from bot.core.wording import counted
from bot.i18n import chance, listed, signed
from bot.services.matches import Kind, Match, Status


class Voice(NamedTuple):
    """Who a sentence is about. "You" and "they" take the same verbs."""

    you: str
    your: str


YOU = Voice("you", "your")
THEY = Voice("they", "their")


def result_heading(match: Match, subject: str) -> str:
    score = f"{match.tally.wins}–{match.tally.losses}"
    if match.status is Status.GIVEN_UP:
        return f"### {subject} gave up at {score}: a loss"
    verb = {1: "won", 0: "drew", -1: "lost"}[match.outcome]
    return f"### {subject} {verb} {score}"


def regret_sentence(match: Match, voice: Voice) -> str:
    regret = player_regret(match.rounds)
    scored = f"{voice.you} scored {signed(match.tally.net)} (wins minus losses)"
    if regret.amount <= 0:
        return f"**No regret:** {scored}, and no single move, thrown every round, tops that."
    return (
        f"**Regret {regret.amount:.0f}:** {scored}, where {MOVE_NAMES[regret.best_move]} every "
        f"round would have scored {signed(regret.best_total)} against the same throws."
    )


def nash_sentence(match: Match) -> str:
    score, odds = _by_luck(match)
    return (
        f"**Nash play** is throwing at random: it averages 0, and scores {score} "
        f"in {odds} of games."
    )


def luck_sentence(match: Match) -> str:
    score, odds = _by_luck(match)
    played = counted(len(match.rounds), "round")
    return f"**Luck:** over {played}, random throws score {score} {odds} of the time."


def _by_luck(match: Match) -> tuple[str, str]:
    """The scores at least as far from a draw on the same side, and their chance."""
    net = match.tally.net
    odds = luck.chance_of_at_least(abs(net), len(match.rounds))
    return f"{signed(net)} or {'better' if net >= 0 else 'worse'}", chance(odds)


def opponent_regret_sentence(match: Match) -> str:
    regret = opponent_regret(match.rounds)
    sentence = (
        f"**Its regret {signed(regret.amount, 1).lstrip('+')}:** {MOVE_NAMES[regret.best_move]} "
        f"every round would have scored {signed(regret.best_total)} for the bot, whose odds "
        f"were worth {signed(regret.earned, 1)}, luck aside."
    )
    if match.kind is Kind.CASUAL and match.opponent == MultiplicativeWeights.name:
        bound = hedge_bound(match.rounds, **match.settings)
        sentence += f" Its way of learning caps that regret at {bound:.1f} in this game."
    return sentence


def exploitability_sentence(match: Match, voice: Voice) -> str:
    moves = [played.move for played in match.rounds]
    counts = move_counts(moves)
    thrown = listed(f"{count} {name}" for count, name in zip(counts, MOVE_NAMES, strict=True))
    if len(moves) < luck.FEWEST_FOR_A_MIX:
        return (
            f"**Exploitability:** {voice.you} threw {thrown}. "
            f"It takes {luck.FEWEST_FOR_A_MIX} throws to judge a mix."
        )
    gain = exploitability(even_mix(moves))
    replies = listed((MOVE_NAMES[move] for move in best_moves(earnings(counts))), "or")
    cost = f"gain that much a round by throwing {replies}" if gain else "gain nothing from it"
    return (
        f"**Exploitability {gain:.2f}:** {voice.you} threw {thrown}. "
        f"An opponent who knew that mix would {cost}."
    )
