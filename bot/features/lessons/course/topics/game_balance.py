from collections.abc import Sequence
from functools import partial
from random import Random

from bot.core.games import equilibria
from bot.core.games.matrix_game import MatrixGame, Strategy, from_payoffs
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, each_with, fraction, shares
from bot.features.lessons.course.questions import Question, best_question
from bot.features.lessons.course.variants import with_payoffs
from bot.features.lessons.pictures.diagrams import counters_chart
from bot.i18n import N_, _, signed
from bot.screens.figure import Figure

_UNITS = (N_("Knights"), N_("Archers"), N_("Footmen"))
# The costs are even and the prize is odd, so no fight has a payoff of zero.
_PRIZE, _COSTS = 3, range(2, 13, 2)


def _game(knights: int, archers: int = 1, footmen: int = 1) -> MatrixGame:
    """Each argument is what that unit wins against the next unit in the cycle."""
    rows = [(0, -knights, archers), (knights, 0, -footmen), (-archers, footmen, 0)]
    return with_payoffs("archers-knights-footmen", from_payoffs(rows))


def _best_mix(*wins: int) -> Strategy:
    """The equilibrium mix in the order of `_UNITS`, which differs from the preset's."""
    [((archers, knights, footmen), _same)] = equilibria(_game(*wins))
    return knights, archers, footmen


def _names() -> list[str]:
    return [_(unit) for unit in _UNITS]


def _shown(wins: Sequence[int], labels: Sequence[str]) -> Page:
    mix = _best_mix(*wins)
    chart = partial(counters_chart, labels, list(map(float, mix)), wins)
    alt_text = _("Three units sized by their use, with arrows from winners to losers.")
    return Page(
        Figure(alt_text, chart),
        _("Good players build {mix}.", mix=each_with(_names(), shares(mix))),
    )


def _opening(turn: Turn) -> Scene:
    costs, names = turn.padded(12, 4, 2), _names()
    wins = [_PRIZE - cost + costs[(unit + 1) % 3] for unit, cost in enumerate(costs)]
    task = _(
        "You are the designer. Each unit beats the next for {prize} gold, but must "
        "pay its own cost. Change the costs until all three are worth building.",
        prize=_PRIZE,
    )

    def change(unit: int, by: int) -> Choice:
        after = (*costs[:unit], costs[unit] + by, *costs[unit + 1 :])
        return Choice(f"{names[unit]} {signed(by)}", after, enabled=after[unit] in _COSTS)

    rows = [[change(unit, -_COSTS.step), change(unit, _COSTS.step)] for unit in range(3)]
    page = _shown(
        wins,
        [
            _("{unit}: cost {cost}", unit=name, cost=cost)
            for name, cost in zip(names, costs, strict=True)
        ],
    )
    done = all(_best_mix(*wins))
    moral = (
        _("Balanced: the arrows go round.")
        if done
        else _("One unit comes out ahead in both its fights.")
    )
    return Scene(task, page.figure, rows, f"{page.caption} {moral}", done)


def _page(visit: Visit) -> Page:
    wins = (visit.setting, 1, 1)
    mix, page = _best_mix(*wins), _shown(wins, _names())
    if max(mix) == 1:
        moral = _("Nothing beats archers, so the cycle is broken.")
    elif len(set(mix)) == 1:
        moral = _("This is rock-paper-scissors in armour.")
    else:
        moral = _("Stronger knights bring out more of their *counter*, not more knights.")
    return Page(page.figure, f"{page.caption} {moral}")


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("Any cycle of three"),
            ("K : A : F = a : f : k",),
            _(
                "Knights beat archers by *k*, archers beat footmen by *a*, and footmen beat "
                "knights by *f*. Each unit's share follows the one fight that it is *not* in."
            ),
        ),
    )


def _question(random: Random) -> Question:
    k, a, f = random.sample(range(1, 8), 3)
    mix = _best_mix(k, a, f)
    return best_question(
        _(
            "Knights beat archers by {k}, archers beat footmen by {a}, and footmen beat "
            "knights by {f}. Which do good players build most?",
            k=k,
            a=a,
            f=f,
        ),
        _names(),
        mix,
        _(
            "Each share follows the fight that the unit is not in, over the total of "
            "{total}: {mix}.",
            total=k + a + f,
            mix=each_with(_names(), map(fraction, mix)),
        ),
    )


LESSON = Lesson(
    topic="game-balance",
    title=N_("Game balance"),
    summary=N_("Why designers build cycles of counters"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "balance, game design, counters, degenerate strategy, lizard spock, archers "
        "knights and footmen"
    ),
    opening=_opening,
    states=(_COSTS,) * 3,
    idea=N_(
        "A dominant strategy makes a game dull, so designers give everything a "
        "**counter**. Cost, rarity, hidden information and payoffs that shift during "
        "play can also bring back a real choice."
    ),
    knob=Knob(N_("Knights against archers"), (-1, 1, 2, 4), 1, signed),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_game,
)
