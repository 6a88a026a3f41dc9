from random import Random

from bot.charts import theme
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mindreader.opponent import ALLOWANCE, OPENING_PURSE, PURSE
from bot.core.rps import MOVES, earnings, normalised
from bot.features.lessons.course import openings
from bot.features.lessons.course.examples import opponent_after, watch
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, by_move, shares, throws
from bot.features.lessons.course.questions import Question, lopsided_counts, move_question, one_best
from bot.features.lessons.pictures.plots import Bar
from bot.i18n import N_, _, listed, number, percent, signed
from bot.screens.figure import Figure

_PLAYER = "copycat"
_ROUNDS = 9


def _figure(reader: MindReader) -> tuple[Figure, str]:
    """Its trust in each group of predictors, and the group that it trusts most."""
    trust = {_(group): share for group, share in reader.trust()}
    top = max(trust, key=trust.__getitem__)
    bars = [
        Bar(group, share, percent(share), theme.PLAYER if group == top else theme.MUTED)
        for group, share in trust.items()
    ]
    return openings.bars_figure(_("What it trusts"), bars, (0, max(0.5, trust[top]))), top


def _opening(turn: Turn) -> Scene:
    reader = MindReader()
    cells = openings.against(turn, reader)
    figure, top = _figure(reader)
    task = _(
        "It has several theories about you. Throw in any pattern you like, and watch "
        "which one it comes to trust."
    )
    moral = _("It now leans most on “{theory}”.", theory=top)
    return openings.scene(task, figure, openings.rps_table(), cells, _ROUNDS, moral)


def _page(visit: Visit) -> Page:
    leg = watch(_PLAYER, MindReader.name, visit.setting)
    reader = opponent_after(leg)
    assert isinstance(reader, MindReader)
    figure, top = _figure(reader)
    score = _(
        "This player copies the bot's last throw. The Mind reader has won {wins} and "
        "lost {losses}.",
        wins=leg.tally.losses,
        losses=leg.tally.wins,
    )
    moral = _("It now leans most on “{theory}”.", theory=top)
    return Page(figure, f"{score} {moral}")


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("Hedge, over predictors"),
            (r"s_k ← λ\, s_k + g_k", r"w_k\, ∝\, e^{η\, s_k}", r"f = \sum_k\, w_k\, v_k"),
            _(
                "Predictor *k* casts a vote *v*, and gains *g* for being right. Its record "
                "*s* fades by λ each round, and sets its weight *w* in the forecast *f*. "
                "Against a new player it acts on *f* only gently, so no memorised opening "
                "wins every round."
            ),
        ),
        Formula(
            _("A limit on its losses"),
            (rf"E ≥ {{-{PURSE:g}}} - {ALLOWANCE:g}\, n",),
            _(
                "A forecast can be bluffed, so it keeps a purse, and plays nearer to Nash as "
                "that runs low. This limits its expected score *E* over any *n* rounds. The "
                "purse holds {most}, and starts at {opening} for a new player.",
                most=number(PURSE),
                opening=number(OPENING_PURSE),
            ),
        ),
    )


def _question(random: Random) -> Question:
    while True:
        trusts, votes = lopsided_counts(random, 10), random.choices(MOVES, k=3)
        pooled = [
            sum(trust for trust, vote in zip(trusts, votes, strict=True) if vote == move)
            for move in MOVES
        ]
        if one_best(earnings(pooled)):
            break
    forecast = normalised(pooled)
    return move_question(
        _(
            "Three of its theories expect you to throw {votes}. It trusts them {trusts}. "
            "What should it throw?",
            votes=throws(votes),
            trusts=listed(shares(normalised(trusts))),
        ),
        earnings(pooled),
        _(
            "Together they expect {forecast}. Against that, its moves would average {earnings}.",
            forecast=by_move(shares(forecast)),
            earnings=by_move(signed(gain, 1) for gain in earnings(forecast)),
        ),
    )


LESSON = Lesson(
    topic="mindreader",
    title=N_("The Mind reader"),
    summary=N_("Many guessers, and it trusts the best"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("mind reader, experts, expert advice, ensemble, predictors, iocaine powder"),
    opening=_opening,
    states=openings.states(3, _ROUNDS),
    idea=N_(
        "No one theory fits every player, so the **Mind reader** runs many. Each "
        "votes on your next throw, and gains trust by being right. It opens gently, "
        "close to random, and acts more boldly as it gets to know you."
    ),
    knob=Knob(N_("Rounds played"), (2, 5, 10, 40), 2),
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="mindreader",
    watch=(_PLAYER, "mindreader"),
)
