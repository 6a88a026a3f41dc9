from functools import partial

from bot.charts import theme
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mindreader.opponent import ALLOWANCE, PURSE
from bot.core.rules import MOVE_NAMES, ROCK, counter
from bot.features.lessons.course.examples import opponent_after, watch
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES
from bot.features.lessons.pictures.plots import Bar, bar_chart

_PLAYER = "copycat"


def _page(visit: Visit) -> Page:
    leg = watch(_PLAYER, MindReader.name, visit.setting)
    reader = opponent_after(leg)
    assert isinstance(reader, MindReader)
    trust = dict(reader.trust())
    top = max(trust, key=trust.__getitem__)
    bars = [
        Bar(group, share, f"{share:.0%}", theme.PLAYER if group == top else theme.MUTED)
        for group, share in trust.items()
    ]
    chart = partial(
        bar_chart, f"What it trusts after {visit.setting} rounds", bars, (0, max(0.5, trust[top]))
    )
    return Page(
        Figure("Its trust: " + ", ".join(f"{bar.name} {bar.reading}" for bar in bars), chart),
        f"This player copies the bot's last throw. The Mind reader has won {leg.tally.losses} and "
        f"lost {leg.tally.wins}, and now leans most on “{top}”.",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "Hedge, over predictors",
            (r"s_k ← λ\, s_k + g_k", r"w_k\, ∝\, e^{η\, s_k}", r"f = \sum_k\, w_k\, v_k"),
            "Predictor *k* casts a vote *v* on your next throw, and gains *g* for how right it "
            "was. Its record *s* fades by λ each round, and sets its weight *w*. The pooled "
            "forecast is *f*. It runs several pools, with short and long memories, and weighs "
            "those in the same way.",
        ),
        Formula(
            "A limit on its losses",
            (rf"\text{{expected score}} ≥ {{-{PURSE:g}}} - {ALLOWANCE:g}\, n",),
            "Acting on a forecast lays it open to a bluff. So it keeps a purse, and plays nearer "
            "to Nash as the purse runs low. This limit holds over any *n* rounds, against anyone.",
        ),
    )


def _question() -> Question:
    bluff = counter(counter(ROCK))
    return Question(
        "A predictor says that you will throw rock. But you have been outguessing that "
        "predictor, always a step ahead. What should the Mind reader throw?",
        MOVE_TITLES,
        MOVE_TITLES[counter(bluff)],
        f"You expect its {MOVE_NAMES[counter(ROCK)]}, so you will throw {MOVE_NAMES[bluff]}. "
        "It keeps two such second guesses beside every predictor, and each earns trust on its own "
        "record.",
    )


LESSON = Lesson(
    topic="mindreader",
    title="The Mind reader",
    summary="Many predictors, trusted by their records",
    aliases=("mind reader", "experts", "expert advice", "ensemble", "predictors", "iocaine powder"),
    idea="No one theory fits every player, so the **Mind reader** runs many. Some watch your "
    "sequences, some what you do after a win, and one has learnt from other people's recorded "
    "games. Each votes on your next throw, and gains trust by being right.",
    knob=Knob("Rounds played", {2: "2", 5: "5", 10: "10", 40: "40"}, 2),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="mindreader",
    watch=(_PLAYER, "mindreader"),
)
