"""Worker jobs that compute what the cards of `/solve` show. Nothing is stored."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import Equilibrium, MatrixGame
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.presets import PRESETS
from bot.core.games.replies import expected_payoffs, pure_equilibria
from bot.core.games.solution import solve
from bot.core.games.writing import as_latex, as_nfg, as_text
from bot.features.solve.report import how_many, report
from bot.features.solve.working.catalog import TOPICS, topics_for
from bot.features.solve.working.sections import Working
from bot.screens.pictures.labels import drawable
from bot.screens.words.presets import in_language

_MOST_SHOWN = 3


@dataclass(frozen=True)
class Solved:
    pictured: MatrixGame
    """The game under the names that its pictures use."""
    topics: list[str]
    how_many: tuple[str, str]
    count: int
    first: list[tuple[Equilibrium, tuple[Fraction, Fraction]]]
    """The first few of the `count` equilibria, each with its payoffs."""
    pure_count: int
    report: str


@dataclass(frozen=True)
class Worked:
    pictured: MatrixGame
    topics: list[str]
    working: Working
    file: bytes


@dataclass(frozen=True)
class Files:
    topics: list[str]
    latex: str
    nfg: str
    report: str


def preset_table(key: str) -> ParsedTable:
    game = in_language(PRESETS[key])
    return ParsedTable(game, as_text(game), key)


def solve_table(table: ParsedTable) -> Solved:
    game, solution = table.game, solve(table.game)
    return Solved(
        drawable(game),
        topics_for(game),
        how_many(solution),
        len(solution.equilibria),
        [(mixes, expected_payoffs(game, mixes)) for mixes in solution.equilibria[:_MOST_SHOWN]],
        len(pure_equilibria(game)),
        report(table, solution),
    )


def work_out(table: ParsedTable, topic: str) -> Worked:
    topics = topics_for(table.game)
    if topic not in topics:
        raise UserError(N_("That working does not fit this table. Choose another from the menu."))
    working = TOPICS[topic].work(table.game)
    file = f"{table.text}\n\n{working.text}".encode("utf-8-sig")
    return Worked(drawable(table.game), topics, working, file)


def files_for(table: ParsedTable) -> Files:
    game = table.game
    return Files(topics_for(game), as_latex(game), as_nfg(game), report(table, solve(game)))
