"""The ids of `/solve`, and the parts that all its cards share.

An id ends with a preset's key, or with nothing if the table is on the card.
"""

from collections.abc import Callable, Iterable

from bot.chat.actions import Action, Handoff
from bot.chat.cards import Menu, Part, Row, button, menu, plain
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.parsed_table import ParsedTable
from bot.features.solve.working.catalog import TOPICS
from bot.i18n import _, listed
from bot.screens.table_input_cards import embed

EDIT = Action[str]("solve-edit")
SHARE = Action[str]("solve-share")
SUBMIT = Action[str]("solve-form")
SOLVE_TYPED = Handoff[ParsedTable]("solve-typed")
"""Solve a table whose text had to be corrected or confirmed first."""
MENU = Action[str]("solve-menu")
SHOW = Action[str, int, str]("solve-show")
"""This page of a topic, of `ANSWER` or of `DOWNLOADS`."""

ANSWER, DOWNLOADS = "answer", "downloads"


def working_menu(table: ParsedTable, topics: list[str]) -> Menu:
    options = [(key, _(TOPICS[key].title), _(TOPICS[key].description)) for key in topics]
    options.append((DOWNLOADS, _("Downloads"), _("LaTeX, Gambit's .nfg and the whole answer")))
    return menu(_("Show the working"), MENU(table.preset), options)


def embedded_table(table: ParsedTable) -> Part:
    return None if table.preset else embed(table.text)


def picture_key(game: MatrixGame, pictured: MatrixGame) -> str:
    """A key to the placeholder names, such as R1, that the pictures use."""
    drawn = (*pictured.sides, *pictured.row_names, *pictured.column_names)
    given = (*game.sides, *game.row_names, *game.column_names)
    pairs = zip(given, drawn, strict=True)
    return stand_ins_line([(name, stock) for name, stock in pairs if name != stock], 250)


def stand_ins_line(stand_ins: Iterable[tuple[str, str]], longest: int) -> str:
    """Each of `stand_ins` is a name and the placeholder that is drawn for it."""
    pairs = [_("{stock} is {name}", stock=stock, name=name[:16]) for name, stock in stand_ins]
    return "-# " + plain(_("In pictures, {names}.", names=listed(pairs)), longest) if pairs else ""


def turn_buttons(page: int, pages: int, action_id: Callable[[int], str]) -> Row:
    return [
        button(_("Previous"), action_id(page - 1)) if page else None,
        button(_("Next"), action_id(page + 1), "primary") if page + 1 < pages else None,
    ]
