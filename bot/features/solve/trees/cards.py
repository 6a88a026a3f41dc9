"""The answer for a tree, its working a page at a time, and its downloads.

An id ends with a preset's key, or with nothing if the tree is on the card.
"""

from collections.abc import Sequence

from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Download, Menu, Picture, button, lines, menu, plain
from bot.chat.links import EMBEDDED_TREE, PLAY_PRESET
from bot.core.games.trees.parsed_tree import ParsedTree
from bot.core.tree_game import why_not_playable
from bot.features.solve.cards.controls import ANSWER, DOWNLOADS, stand_ins_line, turn_buttons
from bot.features.solve.trees.service import Shown
from bot.features.solve.trees.working import TABLE, THREATS, TOPICS
from bot.features.solve.working.sections import Section
from bot.i18n import _
from bot.screens import tree_input
from bot.screens.words.presets import tree_in_language

EDIT = Action[str]("solve-tree-edit")
SHARE = Action[str]("solve-tree-share")
MENU = Action[str]("solve-tree-menu")
SHOW = Action[str, int, str]("solve-tree-show")
"""This page of a topic, of `ANSWER` or of `DOWNLOADS`."""
AS_TABLE = Action[str]("solve-tree-table")

# Escaping can double a line's length, and a card has 4,000 characters.
_MOST_LINES, _LONGEST_LINE, _ROOM = 9, 160, 1200


def is_abridged(shown: Shown) -> bool:
    """Whether the card rounds or leaves out anything, so that it needs the whole answer's file."""
    sections = shown.page.sections
    return any(_kept(each, sections) != list(each.parts) or "≈" in each.text for each in sections)


def answer_card(
    given: ParsedTree,
    shown: Shown,
    picture: Picture | None,
    report: bytes | None,
    sharer: str | None,
) -> Card:
    tree, key, shared = tree_in_language(given.tree), given.preset, sharer is not None
    in_part = _("The picture has the start of the tree, and this file all of it.")
    first, second = (plain(player, 24) for player in tree.players)
    return Card(
        lines(
            "### " + plain(tree.title or _("Your tree"), 80),
            "-# " + _("Each ending pays {first}, then {second}.", first=first, second=second),
            sharer and "-# " + _("Shared by {name}", name=plain(sharer)),
        ),
        picture,
        _picture_key(shown),
        *((f"-# {in_part}", Download("tree.pdf", shown.whole)) if shown.whole else ()),
        lines("### " + _("A subgame-perfect equilibrium"), "-# " + shown.note),
        *_body(shown, report),
        tree_input.embed(given),
        _menu(key, shown.topics),
        [
            None
            if why_not_playable(given.tree)
            else button(_("Play"), PLAY_PRESET(key or EMBEDDED_TREE), "primary"),
            button(_("Edit a copy") if shared else _("Edit"), EDIT(key)),
            None if shared else button(_("Share"), SHARE(key)),
        ],
        [
            button(_("See an empty threat"), SHOW(THREATS, 0, key))
            if THREATS in shown.topics
            else None
        ],
    )


def working_card(
    given: ParsedTree, topic: str, shown: Shown, picture: Picture | None, report: bytes | None
) -> Card:
    key, number = given.preset, shown.number
    place = _("Page {page} of {pages}", page=number + 1, pages=shown.pages)
    return Card(
        lines("### " + _(TOPICS[topic].title), "-# " + _(TOPICS[topic].description)),
        picture,
        _picture_key(shown) if picture and topic != TABLE else None,
        *_body(shown, report),
        f"-# {place}" if shown.pages > 1 else None,
        tree_input.embed(given),
        _menu(key, shown.topics),
        [
            *turn_buttons(number, shown.pages, lambda to: SHOW(topic, to, key)),
            button(_("Solve the table"), AS_TABLE(key), "primary") if topic == TABLE else None,
            _back(key),
        ],
    )


def downloads_card(given: ParsedTree, gambit_file: bytes, report: bytes) -> Card:
    return Card(
        lines("### " + _("Downloads"), _("Gambit's .efg and the whole answer")),
        Download("game.efg", gambit_file),
        Download("solution.txt", report),
        tree_input.embed(given),
        [_back(given.preset)],
    )


def _body(shown: Shown, report: bytes | None) -> list[str | Download]:
    sections = shown.page.sections
    parts: list[str | Download] = [
        lines(
            each.heading and f"**{plain(each.heading, 100)}**",
            *(plain(line, _LONGEST_LINE) for line in _kept(each, sections)),
        )
        for each in sections
    ]
    if report:
        parts += ["-# " + _("The file has the whole answer, with every number exact.")]
        parts += [Download("solution.txt", report)]
    return parts


def _kept(section: Section, sections: Sequence[Section]) -> list[str]:
    """As many of a section's lines as fit its share of the card."""
    kept, room = list[str](), _ROOM // len(sections)
    for line in section.parts:
        room -= min(len(line), _LONGEST_LINE)
        if room < 0 or len(kept) == _MOST_LINES:
            return [*kept, "…"]
        kept.append(line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…")
    return kept


def _picture_key(shown: Shown) -> str:
    return stand_ins_line(shown.stand_ins.items(), 200)


def _menu(key: str, topics: list[str]) -> Menu:
    options = [(topic, _(TOPICS[topic].title), _(TOPICS[topic].description)) for topic in topics]
    options.append((DOWNLOADS, _("Downloads"), _("Gambit's .efg and the whole answer")))
    return menu(_("Show the working"), MENU(key), options)


def _back(key: str) -> Button:
    return button(_("The answer"), SHOW(ANSWER, 0, key))
