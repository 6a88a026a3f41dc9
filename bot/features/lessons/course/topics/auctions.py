from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean

from bot.core.games.matrix_game import MatrixGame
from bot.core.groups.common_value import CommonValue
from bot.core.groups.first_price import FirstPrice
from bot.core.groups.second_price import SecondPrice
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, amount
from bot.features.lessons.course.openings import amounts_figure, pick_one, unknown_figure
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import you_and_rival
from bot.i18n import N_, _, percent
from bot.screens.figure import Figure

_GAMES = FirstPrice(2), SecondPrice(2), CommonValue(2)
_SEEN, _BIDS = 60, (10, 30, 50, 60)


def _profits(setting: int) -> list[float]:
    """Each bid's average profit when you see `_SEEN`, against the equilibrium's bids."""
    game = _GAMES[setting]
    deals = [
        (deal, round(game.benchmark(1, game.sees(deal, 1))))
        for deal in product(*game.draws)
        if game.sees(deal, 0) == _SEEN
    ]
    return [fmean(game.payoff((*deal, bid, rival), 0) for deal, rival in deals) for bid in _BIDS]


def _names() -> list[str]:
    return [_("Bid {amount}", amount=bid) for bid in _BIDS]


def _figure(profits: list[float], lit: int) -> Figure:
    return amounts_figure(
        _("Your average profit"), zip(_names(), profits, strict=True), (-3, 20), lit
    )


def _table(setting: int) -> MatrixGame:
    """Average profits, when each bids a fixed share of the number that they see."""
    game, shares = _GAMES[setting], (0.5, 0.75, 1)
    deals = list(product(*(draw[::4] for draw in game.draws)))

    def profit(*rules: float) -> Fraction:
        hands = (
            (
                *deal,
                *(max(0, round(rule * game.sees(deal, seat))) for seat, rule in enumerate(rules)),
            )
            for deal in deals
        )
        return Fraction(round(fmean(game.payoff(hand, 0) for hand in hands)))

    # A table's names hold no non-breaking spaces.
    names = (_("Bid {amount}", amount="".join(percent(share).split())) for share in shares)
    return you_and_rival(_("Auctions"), names, [[profit(a, b) for b in shares] for a in shares])


def _opening(turn: Turn) -> Scene:
    task = _(
        "A ticket is worth {value} to you, and anything from 0 to 100 to your rival. You both bid "
        "in secret, and the winner pays their own bid. What do you bid?",
        value=_SEEN,
    )
    choices = pick_one(list(map(str, _BIDS)))
    if not turn.state:
        return Scene(task, unknown_figure(_("Your average profit"), _names()), choices)
    [at], profits = turn.state, _profits(0)
    outcome = _(
        "That earns **{profit}** on average. A higher bid wins more often, but leaves you less.",
        profit=amount(profits[at]),
    )
    return Scene(task, _figure(profits, at), choices, outcome, done=True)


def _page(visit: Visit) -> Page:
    profits = _profits(visit.setting)
    best = profits.index(max(profits))
    caption = (
        _(
            "It is worth {seen} to you, and the winner pays their own bid. Against one rival, bid "
            "**{best}**."
        ),
        _(
            "It is worth {seen} to you, and the winner pays the second bid. Your bid only decides "
            "whether you win, so bid **{best}**."
        ),
        _(
            "You both estimate its worth to within 10, and the winner pays their own bid. Your "
            "estimate is {seen}, but bidding that loses money. Bid **{best}**."
        ),
    )[visit.setting]
    return Page(_figure(profits, best), caption.format(seen=_SEEN, best=_BIDS[best]))


def _formulas() -> tuple[Formula, ...]:
    words = _(
        "These are the first-price and second-price bids for a value *v*, among *n* bidders with "
        "evenly spread values. A best bid for every value makes a **Bayesian Nash equilibrium**. "
        "Both auctions raise the same on average: **revenue equivalence**."
    )
    return (Formula(_("Equilibrium bids"), (r"b_1 = \dfrac{n - 1}{n}\,v", r"b_2 = v"), words),)


def _question(random: Random) -> Question:
    bidders = random.randint(2, 6)
    value = bidders * random.randint(4, 100 // bidders)
    if random.random() < 2 / 3:
        bid = round(FirstPrice(bidders).benchmark(0, value))
        rule, working = (
            _("The winner pays their own bid."),
            f"{value} × {bidders - 1}/{bidders} = {bid}",
        )
    else:
        bid = round(SecondPrice(bidders).benchmark(0, value))
        rule = _("The winner pays the second-highest bid.")
        working = _("Bidding more can only win at a loss, and bidding less can only miss a profit.")
    prompt = _(
        "There are {bidders} bidders, with private values spread evenly from 0 to 100. Yours is "
        "{value}. {rule} What does theory say to bid?",
        bidders=bidders,
        value=value,
        rule=rule,
    )
    step = value // bidders
    mistakes = value, value - step, step, value // 2, value + step
    return number_question(random, prompt, bid, mistakes, working)


LESSON = Lesson(
    topic="auctions",
    title=N_("Auctions"),
    summary=N_("What to bid, and when winning hurts"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "auction, first-price auction, second-price auction, vickrey auction, sealed bid, "
        "winner's curse, common value, bid shading, revenue equivalence, bayesian nash "
        "equilibrium, bne, bayes nash equilibrium, bayesian game, incomplete information"
    ),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("mechanism design, all-pay auction"),
    opening=_opening,
    states=(range(len(_BIDS)),),
    idea=N_(
        "If the winner pays their own bid, bid below your value. If they pay the second bid, bid "
        "your value exactly. If the prize is worth the same to all and you can only estimate it, "
        "winning suggests that you guessed too high: the **winner's curse**."
    ),
    knob=Knob.of_words(N_("Auction"), N_("First price"), N_("Second price"), N_("Estimate")),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_table,
    preset=lambda auction: _GAMES[auction].dumps(),
)
