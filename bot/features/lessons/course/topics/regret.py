import math
from functools import partial
from itertools import accumulate

from bot.charts import theme
from bot.core.opponents import create
from bot.core.regret import opponent_regret, player_regret, regret
from bot.core.rules import (
    MOVE_NAMES,
    MOVES,
    PAPER,
    ROCK,
    ROUNDS,
    SCISSORS,
    earnings,
    even_mix,
    payoff,
)
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import signed

_PLAYER, _OPPONENT = 0, 1


def _page(visit: Visit) -> Page:
    rounds = visit.rounds
    if visit.setting == _PLAYER:
        name, found = "You" if visit.own_game else "Player", player_regret(rounds)
        faced, gains = [each.throw for each in rounds], [float(each.result) for each in rounds]
        earned = f"{'You' if visit.own_game else 'The player'} scored {signed(found.earned)}"
    else:
        name, found = "Bot", opponent_regret(rounds)
        faced = [each.move for each in rounds]
        gains = [-earnings(each.mix)[each.move] for each in rounds]
        earned = f"The bot's odds were worth {signed(found.earned, 1)}"
    lines = [
        Line(MOVE_TITLES[move], colour, _totals([payoff(move, each) for each in faced]), width=4)
        for move, colour in zip(MOVES, theme.MOVE_COLOURS, strict=True)
    ]
    lines.append(Line(name, theme.TEXT, _totals(gains), width=8))
    axes = Axis("Round", span=(0, len(rounds))), Axis("Score")
    gap = [(len(rounds), found.earned), (len(rounds), found.best_total)]
    lines.append(Line("", theme.HIGHLIGHT, gap, dashed=True))
    chart = partial(line_chart, "Regret is the gap between the dots", *axes, lines, gap)
    amount = signed(found.amount, 0 if visit.setting == _PLAYER else 1).lstrip("+")
    return Page(
        Figure("The running score, beside that of each move thrown every round.", chart),
        f"In {visit.example}, {MOVE_NAMES[found.best_move]} every round would have scored "
        f"{signed(found.best_total)}. {earned}, so the regret is **{amount}**."
        + " Below 0 means better than any one move."
        * amount.startswith("−"),
    )


def _totals(gains: list[float]) -> list[tuple[float, float]]:
    return list(enumerate(accumulate(gains, initial=0.0)))


def _formulas() -> tuple[Formula, ...]:
    rate = 0.1
    learner = create("mwu", learning_rate=rate, exploration=0)
    amount = opponent_regret(play(learner, "R" * ROUNDS)).amount
    bound = math.log(len(MOVES)) / rate + rate * ROUNDS
    return (
        Formula(
            "Hindsight minus what happened",
            (r"R = \max_a \sum_t\, u(a, b_t) - \sum_t\, u(p_t, b_t)",),
            "In round *t* the other side threw *b* and you played the mix *p*. The first sum is "
            "for the best single move *a*. Nobody records a person's mix, so your actual throws "
            "stand in for it.",
        ),
        Formula(
            "Hedge's guarantee",
            (
                r"\dfrac{R}{T} ≤ \dfrac{\ln 3}{ηT} + η",
                r"η = \sqrt{(\ln 3) / T}:\quad \dfrac{R}{T} ≤ 2\sqrt{(\ln 3) / T}",
            ),
            "Over *T* rounds, with a well-chosen rate η, regret per round falls towards 0. This "
            "needs equal starting weights and no exploration.\n"
            "**Mind the units.** Here *R* is in losses from 0 to 1, half the size of payoffs. "
            f"After {ROUNDS} rocks at η = {rate}, regret is {amount:.2f} in payoffs but "
            f"{amount / 2:.2f} in losses, inside the bound of {bound:.2f}.",
        ),
        Formula(
            "With memory and exploration",
            (r"R ≤ (1 - γ)\left(\dfrac{\ln(1 / q_a)}{η} + \dfrac{ηT}{8}\right) + \dfrac{γT}{2}",),
            "A Learner that remembers you starts with unequal weights: *q* is the share that "
            "they give to *a*, the best move in hindsight. γ is its exploration. This is in "
            "losses too. **Why?**, after a game, shows it doubled into payoffs.",
        ),
    )


def _question() -> Question:
    thrown = [even_mix([move]) for move in (ROCK, PAPER, SCISSORS)]
    found = regret(thrown, [ROCK] * 3)
    return Question(
        "You throw rock, paper, scissors. It throws rock all three times. What is your regret?",
        ("0", "1", "2", "3"),
        f"{found.amount:.0f}",
        f"A tie, a win and a loss score {signed(found.earned)}. "
        f"{MOVE_TITLES[found.best_move]} every round would have scored {signed(found.best_total)}. "
        "You can draw a game and still have plenty to regret.",
    )


LESSON = Lesson(
    topic="regret",
    title="Regret",
    summary="How much better one move would have done",
    aliases=("no regret learning", "regret bound", "hindsight", "external regret"),
    idea="Look back at the throws you faced. The thin lines show what each move would have "
    "scored, played every round. **Regret** is how far you fell short of the best. A good learner "
    "can't promise to win, only to have little regret per round in a long game.",
    knob=Knob("Whose regret", {_PLAYER: "The player's", _OPPONENT: "The bot's"}, _PLAYER),
    page=_page,
    formulas=_formulas,
    question=_question,
    watch=("biased", "mwu"),
    uses_last_game=True,
)
