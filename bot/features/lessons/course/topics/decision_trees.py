from functools import partial
from random import Random

from bot.features.lessons.course.lesson import (
    Choice,
    Knob,
    Lesson,
    Page,
    Scene,
    Turn,
    Visit,
    require,
)
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.questions import Question
from bot.features.lessons.pictures.diagrams import tree_chart
from bot.features.lessons.pictures.scenes import board_chart
from bot.features.lessons.rules.tictactoe import (
    EMPTY_BOARD,
    branches,
    count_games,
    count_positions,
    marked,
    square_values,
    value,
)
from bot.i18n import N_, _, listed, number, signed
from bot.screens.figure import Figure

_ROOT = "XOXOOX..."
_DEPTH = _ROOT.count(".")
_OUTCOMES = {1: N_("X wins"), 0: N_("A draw"), -1: N_("O wins")}


def _opening(turn: Turn) -> Scene:
    """The state is the squares taken, in order. The bot replies to the reader's last move."""
    board, squares = EMPTY_BOARD, list(turn.state)
    for square in squares:
        require(square in square_values(board))
        board = marked(board, square)
    if len(squares) % 2 and (values := square_values(board)):
        # A careless first reply leaves the reader a win to find.
        best = [square for square in values if len(squares) == 1 or values[square] == value(board)]
        squares.append(turn.random.choice(best))
        board = marked(board, squares[-1])
    task = _(
        "You are X. Each square shows how the game ends with best play: +1 a win, 0 a "
        "draw, −1 a loss. The bot's first move is careless, and the rest are "
        "perfect."
    )
    values = square_values(board)
    cells = [
        f"{square + 1}: {signed(values[square]) if square in values else mark}"
        for square, mark in enumerate(board)
    ]
    figure = Figure(
        _("The board, square by square: {squares}", squares=", ".join(cells)),
        partial(board_chart, board),
    )
    if not values:
        moral = _("Each number was worked back from the endings, so none of them was a guess.")
        return Scene(task, figure, [], f"**{_(_OUTCOMES[value(board)])}.** {moral}", done=True)
    choices = [
        Choice(str(square + 1) if mark == "." else mark, (*squares, square), enabled=mark == ".")
        for square, mark in enumerate(board)
    ]
    outlook = {
        1: _("You can force a win. Follow the +1."),
        0: _("Best play now leads to a draw."),
        -1: _("The bot can now force a win."),
    }
    return Scene(task, figure, [choices[:3], choices[3:6], choices[6:]], outlook[value(board)])


def _page(visit: Visit) -> Page:
    options = listed((signed(value(board)) for board in branches(_ROOT)), "or")
    caption = (
        _("X is to move at the top. First score the finished games: +1 if X won, −1 if O did."),
        _("With one square left there is no choice, so the value below moves straight up."),
        _("Now it is O's turn, and O takes the branch with the *lowest* value."),
        _(
            "X can have {options}, and takes the highest. The top is worth {value}.",
            options=options,
            value=signed(value(_ROOT)),
        ),
    )[visit.setting]
    alt_text = _("A tree of the ways to finish a game of tic-tac-toe with three squares left.")
    return Page(Figure(alt_text, partial(tree_chart, _ROOT, _DEPTH - visit.setting)), caption)


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("Backward induction"),
            (r"X:\quad V(s) = \max\, V(n)", r"O:\quad V(s) = \min\, V(n)"),
            _(
                "*V* is the value of the position *s*, and *n* is any position one move on. "
                "The whole tree has {games} games through {positions} positions, and the "
                "value at the top is {value}.",
                games=number(count_games(EMPTY_BOARD)),
                positions=number(count_positions(EMPTY_BOARD)),
                value=signed(value(EMPTY_BOARD)),
            ),
        ),
    )


def _question(random: Random) -> Question:
    wanted = random.choice(list(_OUTCOMES))
    while True:
        board = EMPTY_BOARD
        for square in random.sample(range(9), 4):
            board = marked(board, square)
        if value(board) == wanted:
            break
    grid = "\n".join(" ".join(board[start : start + 3]) for start in (0, 3, 6))
    prompt = _("X is to move. With best play on both sides, how does this end?")
    return Question(
        f"{prompt}\n```\n{grid}\n```",
        tuple(_(outcome) for outcome in _OUTCOMES.values()),
        _(_OUTCOMES[value(board)]),
        _(
            "Worked back from the endings, the free squares are worth {values}. X takes "
            "the highest.",
            values=listed(map(signed, square_values(board).values())),
        ),
        Figure(_("The board, with each free square's value."), partial(board_chart, board)),
    )


LESSON = Lesson(
    topic="decision-trees",
    title=N_("Decision trees"),
    summary=N_("Solve a game of turns from the end"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("game tree, backward induction, tic-tac-toe, noughts and crosses, extensive form"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("alpha-beta pruning"),
    opening=_opening,
    states=(range(9),) * 9,
    idea=N_(
        "When players take turns, draw a **tree**: positions are nodes, moves are "
        "branches, and endings are leaves. Then work backwards. A position is worth "
        "its best branch, for the player whose turn it is."
    ),
    knob=Knob(N_("Levels worked back"), (0, 1, 2, 3), 0),
    page=_page,
    formulas=_formulas,
    question=_question,
)
