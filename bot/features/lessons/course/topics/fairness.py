from functools import partial
from random import Random

from bot.core.engine import SALT_BYTES
from bot.core.fairness import commitment, sealed_text
from bot.core.rules import MOVE_NAMES, MOVES, ROCK, counter
from bot.features.lessons.course.examples import SEED
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES
from bot.features.lessons.pictures.diagrams import seal_chart

_SALT = Random(SEED).randbytes(SALT_BYTES)


def _text(throw: int) -> str:
    return sealed_text(match_id=42, number=1, throw=throw, salt=_SALT)


def _page(visit: Visit) -> Page:
    throw, other = visit.setting, counter(visit.setting)
    digest = commitment(_text(throw))
    changed = (int(digest, 16) ^ int(commitment(_text(other)), 16)).bit_count()
    chart = partial(seal_chart, _text(throw), digest)
    return Page(
        Figure(f"The text {_text(throw)} and its hash, {digest}.", chart),
        f"Sealing {MOVE_NAMES[throw]} gives a hash that starts `{digest[:8]}`. Swapping in "
        f"{MOVE_NAMES[other]} would flip {changed} of its 256 bits, and you would see.",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "A commitment",
            (r"c = \text{SHA256}(m)", r"m = \text{rpsbot:game:round:throw:salt}"),
            "You see *c* before you throw, and *m* afterwards. Nobody knows how to find two "
            "texts with the same hash, so it cannot change its throw. The salt is "
            f"{8 * SALT_BYTES} random bits, so you cannot find the throw by guessing.\n"
            "This proves that the throw came first. It does not prove the odds it was drawn from.",
        ),
    )


def _question() -> Question:
    return Question(
        "Suppose it left out the random salt. At most how many hashes would you need to try, "
        "to learn its throw in advance?",
        ("3", "256", "Billions"),
        str(len(MOVES)),
        "You know the game and the round, so you could hash each possible throw and see which "
        f"matches. The salt multiplies the texts to try by 2 to the power {8 * SALT_BYTES}.",
    )


LESSON = Lesson(
    topic="fairness",
    title="Fair play",
    summary="How you know that it never peeks",
    aliases=(
        "commitment",
        "hash",
        "cheating",
        "cheat",
        "verify",
        "seal",
        "sha256",
        "provably fair",
    ),
    idea="How do you know that the bot doesn't wait to see your throw? It picks first, and "
    "shows you a **seal**: a hash, or fingerprint, of its throw and some random digits, "
    "the salt. "
    "Afterwards **Verify** gives you the text, and you can check that it matches.",
    knob=Knob("The sealed throw", dict(enumerate(MOVE_TITLES)), ROCK),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="mwu",
)
