"""Worker jobs that compute what the cards for a tree show. Nothing is stored."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import SIDES
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.trees import efg, outline, tokens
from bot.core.games.trees.parsed_tree import ParsedTree
from bot.core.games.writing import as_text
from bot.features.solve.trees.working import TABLE, TOPICS, Page, Study, plan_name
from bot.features.solve.working.sections import Section
from bot.i18n import _
from bot.screens.figure import Figure
from bot.screens.pictures.payoff_table import payoff_table
from bot.screens.pictures.tree import fits_a_phone, stand_ins, tree_figure, whole_tree
from bot.screens.words.presets import tree_in_language


@dataclass(frozen=True)
class Shown:
    """One page of the answer or of a topic."""

    page: Page
    number: int
    pages: int
    topics: list[str]
    stand_ins: dict[str, str]
    note: str = ""
    whole: bytes | None = None
    """The whole tree as a PDF, if the picture shows only its start."""


def answer(given: ParsedTree) -> Shown:
    study = Study(tree := tree_in_language(given.tree))
    page = Page(study.plans(study.profile), tree_figure(tree, study.profile))
    whole = None if fits_a_phone(tree) else whole_tree(tree, study.profile)
    return Shown(page, 0, 1, _topics(study), stand_ins(tree), study.how_many(), whole)


def work_out(given: ParsedTree, topic: str, number: int) -> Shown:
    study = Study(tree_in_language(given.tree))
    if topic not in (topics := _topics(study)):
        raise UserError(N_("That working does not fit this tree. Choose another from the menu."))
    pages = list(TOPICS[topic].pages(study))
    number = min(max(number, 0), len(pages) - 1)
    page = pages[number]
    if topic == TABLE:
        table = _table(study)
        page = replace(page, figure=Figure(table.text, partial(payoff_table, table.game)))
    return Shown(page, number, len(pages), topics, stand_ins(study.tree))


def as_table(given: ParsedTree) -> ParsedTable:
    return _table(Study(tree_in_language(given.tree)))


def report(given: ParsedTree) -> bytes:
    """The answer and all its working, with every number exact."""
    study = Study(tree_in_language(given.tree), exact=True)
    sections = [Section(_("A subgame-perfect equilibrium"), [study.how_many()])]
    sections += study.plans(study.profile)
    for key in _topics(study):
        topic = TOPICS[key]
        sections.append(Section(f"== {_(topic.title)} ==", [_(topic.description)]))
        sections += [section for page in topic.pages(study) for section in page.sections]
        sections += [Section("", [_table(study).text])] if key == TABLE else []
    texts = [outline.write(study.tree).rstrip(), *(section.text for section in sections)]
    return ("\n\n".join(texts) + "\n").encode("utf-8-sig")


def gambit_file(given: ParsedTree) -> bytes:
    return efg.for_gambit(tree_in_language(given.tree)).encode()


def _topics(study: Study) -> list[str]:
    return [key for key, topic in TOPICS.items() if topic.fits(study)]


def _table(study: Study) -> ParsedTable:
    if not (form := study.form) or not (game := form.table):
        raise UserError(N_("That working does not fit this tree. Choose another from the menu."))
    rows, columns = (
        tokens.distinct(plan_name(form, side, plan) for plan in form.plans[side]) for side in SIDES
    )
    game = replace(
        game, title=study.tree.title, sides=study.tree.players, row_names=rows, column_names=columns
    )
    return ParsedTable(game, as_text(game))
