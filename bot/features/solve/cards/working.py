"""A piece of working, a page at a time, and the downloads."""

from collections.abc import Sequence

from bot.chat.cards import Button, Card, Download, Picture, button, code, lines, plain
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.spelling import in_ascii, respelled
from bot.features.solve.cards.controls import (
    ANSWER,
    SHOW,
    embedded_table,
    picture_key,
    turn_buttons,
    working_menu,
)
from bot.features.solve.service import Files, Worked
from bot.features.solve.working.catalog import TOPICS
from bot.features.solve.working.sections import Maths, Section
from bot.i18n import N_, _

# Lengths are measured before escaping, which can double them. An emoji also counts as two.
_PAGE, _LONGEST_SECTION = 750, 1200
_RESPELLED = N_("Where Gambit or LaTeX lacks a letter, names are respelled or numbered.")


def working_card(
    table: ParsedTable, topic: str, worked: Worked, page: int, chart: Picture | None
) -> Card:
    working = worked.working
    fitting = [each for each in working.sections if len(each.text) <= _LONGEST_SECTION]
    whole = len(fitting) == len(working.sections)
    pages = _pages(fitting)
    page = min(max(page, 0), len(pages) - 1)
    notes = [
        _("Page {page} of {pages}", page=page + 1, pages=len(pages)) if pages[1:] else "",
        "" if whole else _("Some steps are too long for a card. The file has them all."),
    ]
    return Card(
        lines("### " + _(TOPICS[topic].title), plain(working.finding, 200)),
        chart,
        picture_key(table.game, worked.pictured) if chart else None,
        *map(_markdown, pages[page]),
        lines(*(f"-# {note}" for note in notes if note)),
        None if whole and not pages[2:] else Download("working.txt", worked.file),
        embedded_table(table),
        working_menu(table, worked.topics),
        [*turn_buttons(page, len(pages), lambda to: SHOW(topic, to, table.preset)), _back(table)],
    )


def downloads_card(table: ParsedTable, files: Files) -> Card:
    return Card(
        lines(
            "### " + _("Downloads"),
            _("The table for LaTeX and for Gambit, and the whole answer with every number exact."),
            None if respelled(table.game, in_ascii) == table.game else "-# " + _(_RESPELLED),
        ),
        Download("game.tex", files.latex.encode()),
        Download("game.nfg", files.nfg.encode()),
        Download("solution.txt", files.report.encode("utf-8-sig")),
        embedded_table(table),
        working_menu(table, files.topics),
        [_back(table)],
    )


def _back(table: ParsedTable) -> Button:
    return button(_("The answer"), SHOW(ANSWER, 0, table.preset))


def _pages(sections: Sequence[Section]) -> list[list[Section]]:
    pages: list[list[Section]] = [[]]
    for section in sections:
        if pages[-1] and sum(len(each.text) for each in (*pages[-1], section)) > _PAGE:
            pages.append([])
        pages[-1].append(section)
    return pages


def _markdown(section: Section) -> str:
    parts = (
        code(part) if isinstance(part, Maths) else plain(part, _LONGEST_SECTION)
        for part in section.parts
    )
    return lines(section.heading and f"**{plain(section.heading, 120)}**", *parts)
