from functools import partial

from bot.core import luck
from bot.core.games import equilibria
from bot.core.games.presets import PRESETS
from bot.core.rules import PAPER, ROUNDS, UNIFORM, earnings
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import tex
from bot.features.lessons.pictures.plots import luck_chart
from bot.i18n import chance, ngettext, signed


def _page(visit: Visit) -> Page:
    times, scored = visit.setting, sum(played.result for played in visit.rounds)
    net, rounds = times * scored, times * len(visit.rounds)
    side = "better" if net >= 0 else "worse"
    odds = chance(luck.chance_of_at_least(abs(net), rounds))
    score = ngettext("{net} in {count} round", "{net} in {count} rounds", rounds, net=signed(net))
    if times == 1:
        opening = f"The score in {visit.example} was {score}."
    else:
        opening = f"The pace of {visit.example}, kept up, makes {score}."
    chart = partial(luck_chart, rounds, net, visit.label)
    return Page(
        Figure(f"A bell-shaped spread of scores about 0, with {signed(net)} marked.", chart),
        f"{opening} Nash play averages 0, and does that or {side} in {odds} of games.",
    )


def _formulas() -> tuple[Formula, ...]:
    [(mix, _)] = equilibria(PRESETS["rock-paper-scissors"])
    unlucky = luck.chance_of_at_most(-5, ROUNDS)
    return (
        Formula(
            "Nobody gains by switching",
            (
                r"u_1(x, y) ≥ u_1(a, y)\ \text{ for every }a",
                r"u_2(x, y) ≥ u_2(x, b)\ \text{ for every }b",
            ),
            "*x* and *y* are the two players' mixes, *a* and *b* are any others, and *u* is a "
            "player's average payoff. Nash proved in 1950 that every finite game has such a pair, "
            "if mixes are allowed.",
        ),
        Formula(
            "Why a third each",
            (r"s - p = r - s = p - r = 0", rf"r = p = s = {tex(mix[0])}"),
            "The three replies to your mix (*r*, *p*, *s*) earn amounts that add up to 0. "
            "So unless all three are 0, one is positive, and your opponent will use it.",
        ),
        Formula(
            "How far luck reaches",
            (r"σ = \sqrt{2T/3}", rf"T = {ROUNDS}:\quad σ = {luck.spread(ROUNDS):.2f}"),
            "Nash play wins, ties and loses a third each, whoever it faces. σ is the standard "
            f"deviation of its score after *T* rounds. It ends {unlucky:.1%} "
            f"of {ROUNDS}-round games on −5 or worse.",
        ),
    )


def _question() -> Question:
    return Question(
        "Your opponent plays Nash: a third each, at random. You throw paper every single round. "
        "What do you average a round?",
        ("−1", "−1/3", "0", "+1/3"),
        signed(earnings(UNIFORM)[PAPER]),
        "Paper wins, ties and loses a third each, as any throw would. Nash play cannot be "
        "beaten here, but it never punishes a mistake either.",
    )


LESSON = Lesson(
    topic="nash",
    title="Nash equilibrium",
    summary="Where nobody gains by changing alone",
    aliases=("equilibrium", "equilibria", "nash equilibria", "nash play", "luck", "random"),
    idea="Two strategies are in **Nash equilibrium** when neither player can do better by "
    "changing alone. This game has just one: both throw a third each, at random. "
    "Play that way and you average a draw against anyone. The rest is luck.",
    knob=Knob("Length of game", {1: "As played", 5: "×5", 25: "×25"}, 1),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="nash",
    uses_last_game=True,
)
