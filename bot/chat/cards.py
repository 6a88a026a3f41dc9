"""The parts that every card is made of."""

import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import discord
from discord import ui

from bot.core.invisible import single_spaced, without_invisible
from bot.i18n import _

Button = ui.Button[ui.LayoutView]
Row = list[Button | None]
Menu = ui.Select[ui.LayoutView] | ui.ChannelSelect[ui.LayoutView]

NEUTRAL, WON, LOST = 0x5865F2, 0x3FD0A4, 0xFF7F50
"""Colours for a card's edge."""

_LONGEST_ALT_TEXT = 1024
_LONGEST_TEXT = 4000
# Discord links "discord.gg/abc" and pings "@everyone" even when they are escaped.
_LINK_OR_PING = re.compile(r"@|\.(?=[^\W\d_]{2})")


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt_text: str


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes
    tagged: bool = False
    """Whether it can be found again in the posted card, as `Tagged` text can."""


@dataclass(frozen=True)
class Portrait:
    """Markdown with a person's avatar beside it, if they have one. Discord loads the avatar."""

    text: str
    avatar_url: str | None


class Tagged(str):
    """Markdown that can be found again in the posted card, by this component id. One to a card."""

    ID = 1000


Part = str | Portrait | Picture | Download | Row | Menu | None
"""Markdown, a picture, a file, a row of up to five buttons, or a menu. Empty ones are skipped."""


class Card:
    """One message, as its parts from top to bottom."""

    def __init__(self, *parts: Part, colour: int = NEUTRAL) -> None:
        self.parts = [part for part in parts if (any(part) if isinstance(part, list) else part)]
        self.colour = colour

    @property
    def has_uploads(self) -> bool:
        return any(isinstance(part, Picture | Download) for part in self.parts)

    def without_uploads(self) -> "Card":
        """The same card in words alone, for a place that takes no files."""
        texts = (part.text if isinstance(part, Portrait) else part for part in self.parts)
        room = _LONGEST_TEXT - sum(len(text) for text in texts if isinstance(text, str))
        parts: list[Part] = []
        for part in self.parts:
            if isinstance(part, Picture | Download):
                words = _in_words(part)[:room]
                room -= len(words)
                parts.append(words)
            else:
                parts.append(part)
        return Card(*parts, colour=self.colour)

    def render(self) -> tuple[ui.LayoutView, list[discord.File]]:
        """A view and its files, good for one attempt: sending uses a file up."""
        files: list[discord.File] = []
        items: list[ui.Item[Any]] = []
        for part in self.parts:
            match part:
                case str():
                    tag = part.ID if isinstance(part, Tagged) else None
                    items.append(ui.TextDisplay(part, id=tag))
                case Portrait(text, str(url)):
                    items.append(ui.Section(text, accessory=ui.Thumbnail(url)))
                case Portrait(text):
                    items.append(ui.TextDisplay(text))
                case Picture(png, alt_text):
                    files.append(discord.File(io.BytesIO(png), f"picture-{len(files)}.png"))
                    description = without_invisible(alt_text)[:_LONGEST_ALT_TEXT]
                    media = discord.MediaGalleryItem(files[-1].uri, description=description)
                    items.append(ui.MediaGallery(media))
                case Download(name, content, tagged):
                    files.append(discord.File(io.BytesIO(content), name))
                    items.append(ui.File(files[-1].uri, id=Tagged.ID if tagged else None))
                case list():
                    items.append(ui.ActionRow(*filter(None, part)))
                case ui.Item():
                    items.append(ui.ActionRow(part))
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*items, accent_colour=self.colour))
        # A stopped view is not stored; `actions` routes its clicks instead.
        view.stop()
        return view, files


def _in_words(upload: Picture | Download) -> str:
    if isinstance(upload, Picture):
        return plain(upload.alt_text, _LONGEST_ALT_TEXT)
    return _(
        "I can't attach `{name}`: Discord does not let me upload files here.", name=upload.name
    )


def button(
    label: str,
    action_id: str,
    style: Literal["primary", "secondary", "danger"] = "secondary",
    *,
    emoji: str | None = None,
    disabled: bool = False,
) -> Button:
    """Keep `primary` for the obvious next step."""
    return ui.Button(
        label=label,
        custom_id=action_id,
        style=discord.ButtonStyle[style],
        emoji=emoji,
        disabled=disabled,
    )


def link_button(label: str, url: str) -> Button:
    """Opens a web page. Discord takes an http(s) address of up to 512 characters."""
    return ui.Button(label=label, url=url)


def menu(prompt: str, action_id: str, options: Iterable[tuple[str, str, str | None]]) -> Menu:
    """A choice of one among up to 25 options, each a value, a label and a description."""
    return ui.Select(
        custom_id=action_id,
        placeholder=prompt,
        options=[
            discord.SelectOption(value=value, label=label, description=description)
            for value, label, description in options
        ],
    )


def form(title: str, action_id: str, *fields: ui.Label[Any]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=action_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal


def downloads(files: Mapping[str, bytes]) -> list[Download]:
    return [Download(name, content) for name, content in files.items()]


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def code(text: str) -> str:
    return f"```\n{text}\n```"


def plain(text: str, longest: int = 40) -> str:
    """Someone's own words, cut to one short line that Discord shows just as it is."""
    text = single_spaced(text) or (_("(blank)") if text.strip() else "")
    if len(text) > longest:
        # The cut can fall inside a flag, and leave its invisible half.
        text = without_invisible(text[: longest - 1]) + "…"
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        # Or a right-to-left name would draw in the figures that follow it.
        text += "\N{LEFT-TO-RIGHT MARK}"
    # Escaping "<" and ":" defuses mentions, timestamps and links, which discord.py leaves alone.
    escaped = re.sub(r"[\\*_~`|<>\[\]#:-]", r"\\\g<0>", text)
    return _LINK_OR_PING.sub("\\g<0>\N{ZERO WIDTH SPACE}", escaped)


def timestamp(moment: datetime, style: Literal["d", "D", "f", "F", "R"] = "f") -> str:
    """Shown in each reader's own time zone; "R" is relative."""
    return discord.utils.format_dt(moment, style)
