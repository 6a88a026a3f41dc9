from fractions import Fraction
from random import Random

from bot.core.games.matrix_game import MatrixGame
from bot.core.groups.public_goods import PublicGoods
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, amount
from bot.features.lessons.course.openings import amounts_figure, pick_one, unknown_figure
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import for_two
from bot.i18n import N_, _, number

_GIFTS, _OTHERS = (0, 10, 20), (10, 10, 10)


def _game(tenths: int) -> PublicGoods:
    return PublicGoods(multiplier=Fraction(tenths, 10))


def _table(tenths: int) -> MatrixGame:
    return for_two(_("Public goods"), _game(tenths), _GIFTS)


def _opening(turn: Turn) -> Scene:
    game, choices = _game(turn.setting), pick_one(list(map(str, _GIFTS)))
    task = _(
        "Four of you have {endowment} each. Whatever goes in the pot is multiplied by "
        "{multiplier} and shared equally. How much do you put in?",
        endowment=game.endowment,
        multiplier=amount(game.multiplier),
    )
    paid = [(_("Give {amount}", amount=gift), game.payoff((gift, *_OTHERS), 0)) for gift in _GIFTS]
    if not turn.state:
        return Scene(task, unknown_figure(_("What you get"), dict(paid)), choices)
    [at] = turn.state
    outcome = _(
        "The others give {gift} each. You end with **{own}**, and each of them with {theirs}.",
        gift=_OTHERS[0],
        own=amount(paid[at][1]),
        theirs=amount(game.payoff((_GIFTS[at], *_OTHERS), 1)),
    )
    figure = amounts_figure(
        _("What you get"), paid, (0, float(max(each for _name, each in paid))), at
    )
    return Scene(task, figure, choices, outcome, done=True)


def _page(visit: Visit) -> Page:
    game = _game(visit.setting)
    full = game.endowment
    cases = {
        _("Only others give"): (0, full),
        _("All give"): (full, full),
        _("Nobody gives"): (0, 0),
        _("Only you give"): (full, 0),
    }
    paid = [(name, game.payoff((own, *[other] * 3), 0)) for name, (own, other) in cases.items()]
    if game.benchmark(0, None):
        caption = _(
            "Each 1 that you give brings you {back} back. Now giving pays, so all give and get "
            "{all}."
        )
    else:
        caption = _(
            "Each 1 that you give brings you only {back} back. So nobody gives, though all would "
            "get {all} if all did."
        )
    caption = caption.format(back=number(float(game.share((1,))), 2), all=amount(paid[1][1]))
    return Page(amounts_figure(_("What you get"), paid, (0, max(50, float(paid[1][1])))), caption)


def _formulas() -> tuple[Formula, ...]:
    words = _(
        "You have *e* and give *g*. The pot *G* is multiplied by *m* and shared among *n*. With "
        "*m* between 1 and *n*, a gift helps the group and costs the giver."
    )
    return (Formula(_("What you get"), (r"u = e - g + \dfrac{m}{n}\,G",), words),)


def _question(random: Random) -> Question:
    game = PublicGoods(random.randint(4, 6), multiplier=Fraction(random.randint(2, 3)))
    own = random.randint(1, 19)
    pot = game.seats * random.randint(own // 3 + 1, 14)
    share, kept = game.share((own, pot - own)), game.endowment - own
    prompt = _(
        "A group of {seats} have {endowment} each. You give {own}, and the rest give {others} in "
        "all. The pot is multiplied by {multiplier} and shared equally. What do you end with?",
        seats=game.seats,
        endowment=game.endowment,
        own=own,
        others=pot - own,
        multiplier=game.multiplier,
    )
    working = _("You keep {kept}, and your share of the pot is {share}.", kept=kept, share=share)
    mistakes = (
        share,
        share + game.endowment,
        kept,
        kept + pot // game.seats,
        kept + share * game.seats,
        kept + share + pot,
    )
    return number_question(random, prompt, game.payoff((own, pot - own), 0), mistakes, working)


LESSON = Lesson(
    topic="public-goods",
    title=N_("Public goods"),
    summary=N_("Why everyone waits for the others to pay"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "free rider, free riding, free rider problem, public goods game, collective action, "
        "social dilemma, voluntary contribution"
    ),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("tragedy of the commons, volunteer's dilemma"),
    opening=_opening,
    states=(range(len(_GIFTS)),),
    idea=N_(
        "A **public good** helps everyone, whoever paid for it. If your own share of a gift is "
        "less than the gift, you do best as a **free rider**. So does everyone else, and all end "
        "up poorer. It is the prisoner's dilemma for a crowd."
    ),
    knob=Knob(N_("The pot is multiplied by"), (12, 16, 50), 16, lambda tenths: amount(tenths / 10)),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_table,
    preset=lambda tenths: PublicGoods(multiplier=Fraction(tenths, 10)).dumps(),
)
