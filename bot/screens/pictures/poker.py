"""The poker board: this hand's cards and pot, the last hand, and the opponent's odds."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.charts.png import palette_png
from bot.charts.sprites import (
    Sprite,
    blank,
    changing_text,
    ink,
    paste,
    place,
    rounded_box,
    shade,
    text,
)
from bot.charts.theme import (
    BACKGROUND,
    HIGHLIGHT,
    MOVE_COLOURS,
    MUTED,
    PANEL,
    PLAYER,
    SIDE_COLOURS,
    TEXT,
    VIOLET,
    WIDTH,
)
from bot.core.rps import ROUNDS
from bot.i18n import _
from bot.screens.pictures.board import Board
from bot.screens.pictures.scoreboard import HEADER_HEIGHT, draw_header
from bot.screens.words.amounts import share

FACE_DOWN = "?"
_MARGIN, _FELT_HEIGHT, _LAST_HEIGHT, _ODDS_HEIGHT, _CHART_HEIGHT = 14, 250, 100, 206, 100
_FELT_STRENGTH = 1 / 4
_FELT = shade(PLAYER, _FELT_STRENGTH)


class Scene(NamedTuple):
    """A hand as it may be shown. Each pair has the left seat first."""

    cards: tuple[str, str]
    """A letter, `FACE_DOWN`, or nothing for a seat that is dealt no card."""
    moves: tuple[str, str]
    """Each seat's latest move, if any."""
    pot: int
    result: str
    """What the left seat won, once the hand is over."""


class Trend(NamedTuple):
    title: str
    odds: Sequence[float]
    """In each played hand."""
    equilibrium: float


def draw_poker(
    board: Board,
    scores: Sequence[str],
    now: Scene,
    last: Scene | None,
    trends: Sequence[Trend],
    *,
    is_playing: bool,
) -> bytes:
    """Unless the reader is playing a hand, `now` is the last one, which needs no row of its own."""
    image = _frame(is_playing, len(trends)).copy()
    draw_header(image, board, scores)
    _draw_felt(image[HEADER_HEIGHT:], now)
    if is_playing:
        _draw_last(image[HEADER_HEIGHT + _FELT_HEIGHT + 10 :], last)
    for trend, colour, (left, right) in zip(
        trends, MOVE_COLOURS, _columns(len(trends)), strict=False
    ):
        _draw_trend(image[-_ODDS_HEIGHT - _MARGIN :, left + 16 : right - 16], trend, colour)
    return palette_png(image)


def _columns(count: int) -> list[tuple[int, int]]:
    step = (WIDTH - _MARGIN) // max(count, 1)
    return [(_MARGIN + step * at, step * (at + 1)) for at in range(count)]


@cache
def _frame(has_last: bool, trends: int) -> Sprite:
    felt = HEADER_HEIGHT + _FELT_HEIGHT
    last = felt + has_last * (10 + _LAST_HEIGHT)
    bottom = last + bool(trends) * (10 + _ODDS_HEIGHT)
    image = blank(WIDTH, max(bottom + _MARGIN, 510), BACKGROUND)
    rounded_box(image, (_MARGIN, HEADER_HEIGHT, WIDTH - _MARGIN, felt), 60, PLAYER, _FELT_STRENGTH)
    if has_last:
        rounded_box(image, (_MARGIN, felt + 10, WIDTH - _MARGIN, last), 20, PANEL)
    for left, right in _columns(trends):
        rounded_box(image, (left, last + 10, right, bottom), 20, PANEL)
    return image


def _draw_felt(felt: Sprite, scene: Scene) -> None:
    for x, card, move in zip((139, WIDTH - 139), scene.cards, scene.moves, strict=True):
        if card:
            place(felt, _card(card, 170, on_felt=True), x, 102)
        place(felt, text(move, 42, TEXT, _FELT, 220), x, 218)
    place(felt, _chips(scene.pot), WIDTH / 2, 90)
    caption = scene.result or _("Pot {chips}", chips=scene.pot)
    place(felt, text(caption, 62, HIGHLIGHT, _FELT, 300), WIDTH / 2, 196)


def _draw_last(row: Sprite, scene: Scene | None) -> None:
    y = _LAST_HEIGHT / 2
    if not scene:
        place(row, text(_("Good luck!"), 42, MUTED, PANEL, 720, False), WIDTH / 2, y)
        return
    place(row, text(_("Last hand"), 34, MUTED, PANEL, 220, False), WIDTH / 2, y - 24)
    place(row, text(scene.result, 46, TEXT, PANEL), WIDTH / 2, y + 20)
    for seat, (edge, inwards) in enumerate(((30, 1), (WIDTH - 30, -1))):
        if scene.cards[seat]:
            place(row, _card(scene.cards[seat], 84), edge, y, seat)
        move = text(scene.moves[seat], 40, SIDE_COLOURS[seat], PANEL, 170)
        place(row, move, edge + 76 * inwards, y, seat)


def _draw_trend(panel: Sprite, trend: Trend, colour: str) -> None:
    """A bar for each hand, and a dashed line for the equilibrium."""
    width = panel.shape[1]
    place(panel, text(trend.title, 40, TEXT, PANEL, width - 130), 0, 30, 0)
    latest = share(trend.odds[-1]) if trend.odds else "?"
    place(panel, changing_text(latest, 42, colour), width, 30, 1)
    heights = np.zeros(ROUNDS)
    heights[: len(trend.odds)] = np.ceil(np.array(trend.odds) * _CHART_HEIGHT)
    is_bar = np.arange(_CHART_HEIGHT, 0, -1)[:, None] <= heights
    bars = np.where(is_bar, np.uint8(ink(colour)), np.uint8(ink(BACKGROUND)))
    chart = bars.repeat(width // ROUNDS, axis=1)
    y = round(_CHART_HEIGHT * (1 - trend.equilibrium))
    chart[y - 2 : y + 3, np.arange(chart.shape[1]) % 29 < 17] = ink(TEXT)
    paste(panel, chart, 0, 58)
    key = f"{_('- - Nash')} {share(trend.equilibrium)}"
    place(panel, text(key, 34, MUTED, PANEL, width, False), 0, 182, 0)


@cache
def _card(letter: str, height: int, on_felt: bool = False) -> Sprite:
    width = height * 3 // 4
    card = np.full((height, width), ink(PLAYER, _FELT_STRENGTH if on_felt else 0), np.uint8)
    rounded_box(card, (0, 0, width, height), height // 10, TEXT)
    if letter == FACE_DOWN:
        rounded_box(card, (7, 7, width - 7, height - 7), height // 14, VIOLET, 1 / 2)
        place(card, text(letter, height // 2, TEXT, shade(VIOLET, 1 / 2)), width / 2, height / 2)
    else:
        place(card, text(letter, height * 9 // 16, BACKGROUND, TEXT), width / 2, height * 0.37)
        place(card, text("♠", height // 4, BACKGROUND, TEXT), width / 2, height * 0.82)
    return card


@cache
def _chips(count: int) -> Sprite:
    stack = np.full((130, 130), ink(PLAYER, _FELT_STRENGTH), np.uint8)
    for chip in range(count):
        left, bottom = 10 * (chip % 2), 130 - 32 * chip
        rounded_box(stack, (left, bottom - 28, left + 120, bottom), 12, HIGHLIGHT)
        for stripe in (20, 54, 88):
            stack[bottom - 28 : bottom, left + stripe : left + stripe + 12] = ink(HIGHLIGHT, 1 / 2)
    return stack
