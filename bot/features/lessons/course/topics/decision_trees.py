from functools import partial

from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.pictures.diagrams import tree_chart
from bot.features.lessons.rules.tictactoe import (
    EMPTY_BOARD,
    branches,
    count_games,
    count_positions,
    value,
)
from bot.i18n import listed, signed

_ROOT = "XOXOOX..."
_DEPTH = _ROOT.count(".")
_OUTCOMES = {1: "X wins", 0: "A draw", -1: "O wins"}


def _page(visit: Visit) -> Page:
    options = listed((signed(value(board)) for board in branches(_ROOT)), "or")
    caption = (
        "X is to move at the top. Start by scoring the finished games: +1 if X won, −1 if O did.",
        "Where X has one square left there is no choice, so the value below moves straight up.",
        "Now it is O's turn, and O takes the branch with the *lowest* value.",
        f"X can have {options}, and takes the highest. The top is worth {signed(value(_ROOT))}.",
    )[visit.setting]
    chart = partial(tree_chart, _ROOT, _DEPTH - visit.setting)
    alt_text = "A tree of the ways to finish a game of tic-tac-toe with three squares left."
    return Page(Figure(alt_text, chart), caption)


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "Backward induction",
            (
                r"\text{at a leaf:}\quad V(s) = u(s)",
                r"\text{your turn:}\quad V(s) = \max\, V(n)",
                r"\text{their turn:}\quad V(s) = \min\, V(n)",
            ),
            "*V* is the value of the position *s*, and *n* is any position one move on. At a "
            "leaf, it is simply your payoff *u*. Where dice decide the branch, take the expected "
            "value instead.",
        ),
    )


def _question() -> Question:
    return Question(
        "Back the values all the way up to the empty board. With best play on both sides, "
        "how does tic-tac-toe end?",
        tuple(_OUTCOMES.values()),
        _OUTCOMES[value(EMPTY_BOARD)],
        f"The whole tree has {count_games(EMPTY_BOARD):,} games, which pass through "
        f"{count_positions(EMPTY_BOARD):,} different positions. The value that reaches the top "
        f"is {signed(value(EMPTY_BOARD))}.",
    )


LESSON = Lesson(
    topic="decision-trees",
    title="Decision trees",
    summary="Solve a game of turns from the end",
    aliases=(
        "game tree",
        "backward induction",
        "tic-tac-toe",
        "noughts and crosses",
        "extensive form",
    ),
    idea="When players take turns, draw a **tree**: each position is a node, each move a "
    "branch, and each ending a leaf. Then work backwards. A position is worth whatever its "
    "best branch is worth to the player whose turn it is.",
    knob=Knob("Levels worked back", {0: "0", 1: "1", 2: "2", 3: "3"}, 0),
    page=_page,
    formulas=_formulas,
    question=_question,
)
