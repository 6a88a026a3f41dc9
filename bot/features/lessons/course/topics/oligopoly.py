from random import Random

from bot.core.games.matrix_game import MatrixGame
from bot.core.groups.cournot import Cournot
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.openings import pick_one, table_figure
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import for_two
from bot.i18n import N_, _

_MARKET, _MADE = Cournot(), (15, 20, 30)
_CELLS = (1, 1), (0, 0), (2, 0), (2, 2)


def _table(_setting: int) -> MatrixGame:
    return for_two(_("Oligopoly"), _MARKET, _MADE)


def _result(cell: tuple[int, int]) -> str:
    hand = _MADE[cell[0]], _MADE[cell[1]]
    return _(
        "You make {own} and they make {other}. The price is {price}, and you earn **{profit}**.",
        own=hand[0],
        other=hand[1],
        price=_MARKET.price(hand),
        profit=_MARKET.payoff(hand, 0),
    )


def _opening(turn: Turn) -> Scene:
    task = _(
        "You and a rival sell lemonade at a price of {demand} less all that you both make. You "
        "have agreed to make {quota} each. How much do you really make?",
        demand=_MARKET.demand,
        quota=_MADE[0],
    )
    game = _table(0)
    if not turn.state:
        return Scene(task, table_figure(game), pick_one(game.row_names))
    cell = turn.state[0], max(range(len(_MADE)), key=game.column_payoffs[0].__getitem__)
    outcome = _("Breaking the deal pays, so they did.") + " " + _result(cell)
    return Scene(task, table_figure(game, [cell]), pick_one(game.row_names), outcome, done=True)


def _page(visit: Visit) -> Page:
    moral = (
        _("Both choose quantities at once, and each is a best reply to the other."),
        _("Together you act as a monopoly, but each gains by making more."),
        _("In Stackelberg's game you commit first, and your rival cuts back."),
        _("If you set prices instead, each undercuts the other until no profit is left."),
    )[visit.setting]
    cell = _CELLS[visit.setting]
    return Page(table_figure(_table(0), [cell]), f"{moral} {_result(cell)}")


def _formulas() -> tuple[Formula, ...]:
    lines = r"q = \dfrac{a - c - Q}{2}", r"q^* = \dfrac{a - c}{n + 1}"
    words = _(
        "The price is *a* less all that is made, and a unit costs *c*. The first line is your "
        "best reply when the others make *Q*. The second is where all *n* firms reply best at "
        "once."
    )
    return (Formula(_("Cournot equilibrium"), lines, words),)


def _question(random: Random) -> Question:
    firms, cost = random.randint(2, 5), random.randint(2, 20)
    margin = (firms + 1) * random.randint(4, 20)
    made = round(Cournot(firms, margin + cost, cost).benchmark(0, None))
    prompt = _(
        "A market has {firms} firms. The price is {demand} less all that they make, and a unit "
        "costs {cost}. How much does each make in the Cournot equilibrium?",
        firms=firms,
        demand=margin + cost,
        cost=cost,
    )
    working = f"({margin + cost} − {cost}) / ({firms} + 1) = {made}"
    mistakes = (
        margin // firms,
        margin // (2 * firms),
        margin // 2,
        made // 2,
        margin // (firms + 2),
        margin,
    )
    return number_question(random, prompt, made, mistakes, working)


LESSON = Lesson(
    topic="oligopoly",
    title=N_("Oligopoly"),
    summary=N_("A few firms share a market"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "cournot, cournot competition, cournot-nash equilibrium, cournot equilibrium, bertrand, "
        "bertrand competition,"
        "stackelberg, duopoly, cartel, collusion, first mover advantage"
    ),
    opening=_opening,
    states=(range(len(_MADE)),),
    idea=N_(
        "Each extra unit that you sell lowers the price for your rival too, and you ignore their "
        "loss. So a few firms make more than a monopoly would, and earn less. How much less "
        "depends on whether they choose quantities or prices, and on who moves first."
    ),
    knob=Knob.of_words(N_("Market"), N_("Cournot"), N_("Cartel"), N_("Leader"), N_("Bertrand")),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_table,
    preset=lambda market: ("cournot", "cournot", "stackelberg", "bertrand")[market],
)
