"""The picture that Share posts: the score, the player's predictability, and perhaps their tell."""

import textwrap
from itertools import pairwise

from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, blank, fill, place, rounded_box, text
from bot.charts.theme import BACKGROUND, GRID, HIGHLIGHT, MUTED, PANEL, SMALL, TEXT, VIOLET, WIDTH
from bot.core.opponents.mindreader.opponent import MindReader
from bot.core.tells import Finding
from bot.features.play.tell_words import evidence_in_words, tell_in_words
from bot.i18n import _, number
from bot.screens.pictures.board import Seat
from bot.screens.pictures.faces import face
from bot.screens.pictures.icons import RESULT_COLOURS

_MARGIN, _PANEL_TOP, _PANEL_BOTTOM, _TELL_HEIGHT = 14, 268, 520, 204
_LEFT, _RIGHT, _METER_TOP, _METER_BOTTOM = 40, WIDTH - 40, 400, 450
_LINE_LENGTH = 32


def share_picture(rival: Seat, score: str, result: str, outcome: int, finding: Finding) -> bytes:
    """`result` is the word for `outcome`. The finding's tell is drawn if it has one."""
    image = _panels(finding)
    for seat, side in ((Seat(_("Me"), "you"), 1), (rival, -1)):
        centre = WIDTH / 2 - side * 280
        place(image, face(seat.face, side * outcome, 176, BACKGROUND), centre, 112)
        place(image, text(seat.label, 33, RESULT_COLOURS[side], BACKGROUND, 224), centre, 228)
    place(image, text(score, 124, TEXT, BACKGROUND, 350), WIDTH / 2, 112)
    place(image, text(result, 46, RESULT_COLOURS[outcome], BACKGROUND, 320), WIDTH / 2, 224)

    # Translators: the Mind reader predicted that many of the throws.
    called = _("It called {called} of {throws}", called=finding.called, throws=finding.out_of)
    was_read = 1 if finding.called > round(finding.by_chance) else -1
    place(image, face(MindReader.name, was_read, 100), _LEFT + 50, 334)
    place(image, text(_("Can the Mind reader read me?"), 30, MUTED, PANEL, 600, False), 160, 306, 0)
    place(image, text(called, 52, TEXT, PANEL, 600), 160, 358, 0)
    chance = _("chance: about {chance}", chance=number(finding.by_chance))
    place(image, text(chance, SMALL + 2, HIGHLIGHT, PANEL, 420), _LEFT + (_RIGHT - _LEFT) / 3, 488)

    if finding.tell:
        rows = textwrap.wrap(_("“{words}”", words=tell_in_words(finding.tell)), _LINE_LENGTH)
        middle = _PANEL_BOTTOM + _MARGIN + 74
        for index, row in enumerate(rows):
            y = middle + (index - (len(rows) - 1) / 2) * 48
            place(image, text(row, 39, VIOLET, PANEL, _RIGHT - _LEFT), WIDTH / 2, y)
        evidence = text(evidence_in_words(finding.tell), SMALL, MUTED, PANEL, WIDTH - 48, False)
        place(image, evidence, WIDTH / 2, middle + 84)
    return palette_png(image)


def _panels(finding: Finding) -> Sprite:
    """The panels and the meter, which lights a bar for each predicted throw and marks chance."""
    bottom = _PANEL_BOTTOM + (_TELL_HEIGHT if finding.tell else 0)
    image = blank(WIDTH, bottom + _MARGIN, BACKGROUND)
    rounded_box(image, (_MARGIN, _PANEL_TOP, WIDTH - _MARGIN, _PANEL_BOTTOM), 22, PANEL)
    if finding.tell:
        rounded_box(image, (_MARGIN, _PANEL_BOTTOM + _MARGIN, WIDTH - _MARGIN, bottom), 22, PANEL)
    step = (_RIGHT - _LEFT) / finding.out_of
    edges = [round(_LEFT + index * step) for index in range(finding.out_of + 1)]
    for index, (left, right) in enumerate(pairwise(edges)):
        bar = (left + 3, _METER_TOP, right - 3, _METER_BOTTOM)
        rounded_box(image, bar, 8, VIOLET if index < finding.called else GRID)
    mark = edges[round(finding.by_chance)]
    fill(image, (mark - 2, _METER_TOP - 6, mark + 3, _METER_BOTTOM + 18), HIGHLIGHT)
    return image
