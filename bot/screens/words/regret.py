"""Regret in a few short sentences."""

from fractions import Fraction

from bot.core.games.matrix_game import MatrixGame
from bot.core.regret import Hindsight
from bot.i18n.catalogues import _
from bot.screens.words.amounts import amount


def total_in_words(value: float | Fraction, game: MatrixGame, plus: bool = True) -> str:
    """A total of the game's payoffs. It has a sign only in a game where one can lose points."""
    # Rounding in sums of odds would otherwise show as "≈0".
    is_noise = isinstance(value, float) and abs(value) < 1e-9 * max(map(abs, game.distinct_payoffs))
    exact = Fraction(0 if is_noise else value)
    return amount(exact, game, plus=plus and min(game.distinct_payoffs) < 0)


def regret_in_words(found: Hindsight, move: str, real: bool) -> str:
    """`move` names the best one, as Markdown. `real` is false if the score is an expected one."""
    regret, game = found.regret, found.game
    best, earned = (total_in_words(each, game) for each in (regret.best_total, regret.earned))
    sentences = [
        _(
            "The best single move, **{move}** every round, would have scored {best}.",
            move=move,
            best=best,
        ),
        _("The real score was {score}.", score=earned)
        if real
        else _("The actual play was worth {score}, luck aside.", score=earned),
        _("**Regret** is the gap."),
    ]
    if total_in_words(regret.amount, game).startswith(("−", "≈−")):
        sentences.append(_("Below 0 means better than any one move."))
    elif found.bound is not None:
        bound = total_in_words(found.bound, game, plus=False)
        sentences.append(_("Its way of learning keeps it under {bound}.", bound=bound))
    return " ".join(sentences)
