from functools import partial
from random import Random

from bot.core.fairness import commitment, sealed_text
from bot.core.rounds import SALT_BYTES
from bot.core.rps import MOVES, ROCK, counter, payoff
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.features.lessons.course.examples import SEED
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.diagrams import seal_chart
from bot.i18n import N_, _, number
from bot.screens.figure import Figure
from bot.screens.words.moves import move_name, move_title

_SALT = Random(SEED).randbytes(SALT_BYTES)
_GAMES = range(1000)


def _text(throw: int) -> str:
    return sealed_text(ROCK_PAPER_SCISSORS, match_id=42, number=1, plan=(throw,), salt=_SALT)


def _opening(turn: Turn) -> Scene:
    # The button id holds the sealed throw. That is safe, as the reader is meant to crack it.
    game, throw, move = turn.padded(turn.random.choice(_GAMES), turn.random.choice(MOVES), -1)
    seals = [
        commitment(sealed_text(ROCK_PAPER_SCISSORS, game, 1, (each,), b""))[:8] for each in MOVES
    ]
    task = _(
        "A hash scrambles a text into a code. A careless bot shows the hash of its throw: "
        "`{seal}`. Here are the hashes of all three throws. Now beat it.",
        seal=seals[throw],
    )
    task = "\n".join([task, *(f"`{seals[each]}` {move_title(each)}" for each in MOVES)])
    if move < 0:
        return Scene(
            task, None, [[Choice(move_title(each), (game, throw, each)) for each in MOVES]]
        )
    if payoff(move, throw) == 1:
        outcome = _("It had sealed {move}: you cracked it.", move=move_name(throw))
    else:
        outcome = _("It had sealed {move}, as the matching hash gave away.", move=move_name(throw))
    moral = _("The real bot adds a long random secret, so there is no list to check.")
    return Scene(task, None, [], f"{outcome} {moral}", done=True)


def _page(visit: Visit) -> Page:
    throw, other = visit.setting, counter(visit.setting)
    digest = commitment(_text(throw))
    alt_text = _("The text {text} and its hash, {digest}.", text=_text(throw), digest=digest)
    return Page(
        Figure(alt_text, partial(seal_chart, _text(throw), digest)),
        _(
            "The seal for {move} starts `{start}`. If the bot switched to {other}, it would "
            "start `{changed}`, and you would catch it.",
            move=move_name(throw),
            start=digest[:8],
            other=move_name(other),
            changed=commitment(_text(other))[:8],
        ),
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("A commitment"),
            (r"c = \text{SHA256}(m)",),
            _(
                "The text *m* holds the game, the round, the throw and a salt of {bits} "
                "random bits. You can see *c* before you throw, and afterwards Verify "
                "shows *m*. This proves that the throw came first, but not the "
                "odds that it was drawn from.",
                bits=8 * SALT_BYTES,
            ),
        ),
    )


def _question(random: Random) -> Question:
    bits = random.randrange(2, 21)
    salts = 2**bits
    return number_question(
        random,
        _(
            "Suppose the secret were only {bits} bits, each a 0 or a 1. How many pairs of a throw "
            "and a secret would a cheat have to try?",
            bits=bits,
        ),
        len(MOVES) * salts,
        (len(MOVES), bits, len(MOVES) * bits, salts, 2 * salts, 6 * salts, 9 * salts),
        _(
            "Each of 3 throws can go with any of {salts} secrets. A computer tries them "
            "all in moments, so the real secret has {bits} bits.",
            salts=number(salts),
            bits=8 * SALT_BYTES,
        ),
        lambda count: number(int(count)),
    )


LESSON = Lesson(
    topic="fairness",
    title=N_("Fair play"),
    summary=N_("How you know that it never peeks"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("commitment, hash, cheating, cheat, verify, seal, sha256, provably fair"),
    opening=_opening,
    states=(_GAMES, range(3), range(3)),
    idea=N_(
        "The bot picks first. It scrambles its throw and a random secret into a code, the "
        "**seal**, which **Details** shows before you throw. Any other throw would give another "
        "code. Afterwards, **Verify** lets you check."
    ),
    knob=Knob(N_("The sealed throw"), MOVES, ROCK, move_title),
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="mwu",
)
