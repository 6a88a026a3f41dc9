"""Tic-tac-toe as a decision tree, solved by backward induction.

A board is nine characters, row by row, each "X", "O" or ".". X moves first.
"""

from functools import cache

EMPTY_BOARD = "." * 9
_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def to_move(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


def branches(board: str) -> list[str]:
    """The board after each legal move; none once the game is over."""
    if _result(board):
        return []
    return [marked(board, square) for square, cell in enumerate(board) if cell == "."]


def marked(board: str, square: int) -> str:
    return board[:square] + to_move(board) + board[square + 1 :]


def square_values(board: str) -> dict[int, int]:
    """The value after a move to each free square; none once the game is over."""
    free = [square for square, cell in enumerate(board) if cell == "." and not _result(board)]
    return {square: value(marked(board, square)) for square in free}


@cache
def value(board: str) -> int:
    """+1 if X wins with best play on both sides, -1 if O does, and 0 for a draw."""
    best = max if to_move(board) == "X" else min
    return best(map(value, branches(board)), default=_result(board))


@cache
def count_games(board: str) -> int:
    """The leaves below `board`: every order of moves that ends the game."""
    return sum(map(count_games, branches(board))) or 1


def count_positions(board: str) -> int:
    """The different boards that play can reach, this one included."""
    total, level = 0, {board}
    while level:
        total += len(level)
        level = {after for before in level for after in branches(before)}
    return total


def _result(board: str) -> int:
    lines = {board[a] + board[b] + board[c] for a, b, c in _LINES}
    return ("XXX" in lines) - ("OOO" in lines)
