"""Gambit's .nfg files, with a list of payoffs or a list of outcomes."""

import re

from bot.core.errors import N_
from bot.core.games.matrix_game import MAX_OPTIONS, check_shape
from bot.core.games.reading.draft import Draft, Row
from bot.core.games.reading.gambit_tokens import STRING, TREE_START, WORD, Tokens
from bot.core.games.reading.lines import too_large
from bot.core.games.reading.numbers import payoffs_in
from bot.core.games.reading.result import FinalError, Reading, too_many_players

_COUNT = r"[1-9][0-9]{0,5}"


def read(text: str) -> list[Reading]:
    if TREE_START.match(text):
        raise FinalError(N_("That is a game tree, not a table. Give it to /solve."))
    if not re.match(r"\s*NFG\s+1\s+[RD]\s", text):
        return []
    tokens = Tokens(text)
    for pattern in ("NFG", "1", "[RD]"):
        tokens.take(pattern)
    title, line, sides = tokens.string(), tokens.line, _strings(tokens)
    if len(sides) > 2:
        raise too_many_players(line)
    tokens.take("{")
    rows, columns = _options(tokens), _options(tokens)
    tokens.take("}")
    check_shape(len(rows), len(columns))
    comment = tokens.optional_string()
    line, cells = tokens.line, _cells(tokens, len(rows) * len(columns))
    tokens.finish()
    # The row side's option changes fastest.
    table = [
        Row(line, name or f"R{at + 1}", (*cells[at :: len(rows)],)) for at, name in enumerate(rows)
    ]
    return [Draft(table, columns, sides, title, (comment,) if comment else ()).reading()]


def _options(tokens: Tokens) -> list[str]:
    return _strings(tokens) if tokens.next_is("{") else [""] * int(tokens.take(_COUNT))


def _cells(tokens: Tokens, count: int) -> list[str]:
    if not tokens.next_is("{"):
        return [_pair(tokens) for _ in range(count)]
    tokens.take("{")
    outcomes = {"0": "(0, 0)"}
    while tokens.next_is("{"):
        if len(outcomes) > 2 * MAX_OPTIONS**2:
            raise too_large()
        tokens.take("{")
        tokens.string()
        outcomes[str(len(outcomes))] = _pair(tokens)
        tokens.take("}")
    tokens.take("}")
    known = "|".join(outcomes)
    return [outcomes[tokens.take(known)] for _ in range(count)]


def _strings(tokens: Tokens) -> list[str]:
    tokens.take("{")
    found = [tokens.string()]
    while tokens.next_is(STRING):
        found.append(tokens.string())
    tokens.take("}")
    return found


def _pair(tokens: Tokens) -> str:
    line, cell = tokens.line, f"({tokens.take(WORD)}, {tokens.take(WORD)})"
    payoffs_in(cell, line)
    return cell
