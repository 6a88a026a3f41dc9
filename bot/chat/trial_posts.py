"""Tries in a real channel what the bot assumes of Discord, for `rpsbot doctor --channel`.

The bot's own posting recovers from refusals. These requests do not, so that each refusal is seen.
"""

import asyncio
import io
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

import aiohttp
import discord
from discord import ui
from PIL import Image

from bot.chat import uploads
from bot.chat.cards import Card, Download, Part, Picture, Portrait, Tagged, button, code, menu

Report = Callable[[str, str | None], None]
"""Takes an assumption, and what went wrong with it, if anything."""

_STEP_SECONDS = 30
_HEADING = "-# A test by `rpsbot doctor`, which deletes it in a moment."
_TABLE = "Row \\ Column | Left | Right\nTop   | 3, ½ | -1, 0"
_FILE = _TABLE.encode("utf-8-sig")
# A stored avatar's address stops working when its owner chooses another.
_OLD_AVATAR = f"https://cdn.discordapp.com/avatars/1/{'0' * 32}.png?size=256"


class _MismatchError(Exception):
    """Discord accepted a request, but the result is not what the bot relies on."""


_FAILURES = (_MismatchError, discord.DiscordException, aiohttp.ClientError, OSError)


async def try_channel(client: discord.Client, channel_id: int, report: Report) -> None:
    """Post, edit, read and delete each kind of card, one at a time."""

    async def holds(assumption: str, step: Callable[[], Awaitable[object]]) -> bool:
        try:
            await asyncio.wait_for(step(), _STEP_SECONDS)
        except _FAILURES as error:
            report(assumption, " ".join(str(error).split()) or "Discord did not answer.")
            return False
        report(assumption, None)
        return True

    async def find_channel() -> None:
        channel = await client.fetch_channel(channel_id)
        _require(isinstance(channel, discord.abc.Messageable), "Name a text channel or a thread.")

    if not await holds("Channel: The bot can see it", find_channel):
        return
    for kind, parts in _samples(client).items():
        trial = _Trial(client, channel_id, parts)
        try:
            if await holds(f"{kind}: It is posted", trial.post):
                for assumption, step in trial.steps():
                    await holds(f"{kind}: {assumption}", step)
        finally:
            if trial.may_exist and not await holds(f"{kind}: It is deleted", trial.delete):
                report(f"{kind}: Nothing is left", "If the test card is there, delete it by hand.")


def _samples(client: discord.Client) -> dict[str, list[Part]]:
    assert client.user
    # With the container and the heading, this is Discord's most: 40 components.
    rows: list[Part] = [
        [button(f"{row}{place}", f"doctor:{row}{place}", emoji="✊") for place in range(5)]
        for row in "ABCDEF"
    ]
    avatar = client.user.display_avatar.with_size(256).url
    return {
        "Buttons": [Tagged(code(_TABLE)), "Long text. " * 350 + "End.", *rows],
        "Menus": [
            menu("A menu", "doctor:menu", ((str(n), f"Option {n}", "Details") for n in range(25))),
            ui.ChannelSelect(custom_id="doctor:channels", min_values=0, max_values=25),
        ],
        "Avatars": [Portrait("An avatar", avatar), Portrait("A changed avatar", _OLD_AVATAR)],
        "Picture": [_picture("teal")],
        "File": [Download("table.txt", _FILE, tagged=True)],
    }


def _picture(colour: str) -> Picture:
    png = io.BytesIO()
    Image.new("RGB", (800, 520), colour).save(png, "PNG")
    return Picture(png.getvalue(), f"A {colour} rectangle")


class _Trial:
    """One message, from its posting to its deletion."""

    def __init__(self, client: discord.Client, channel_id: int, parts: list[Part]) -> None:
        self.may_exist = False
        self._client, self._channel = client, client.get_partial_messageable(channel_id)
        self._parts, self._shown = parts, Card(_HEADING, *parts)
        self._nonce = secrets.token_hex(8)
        self._sent: list[discord.Message] = []
        self._pictures: dict[str, int] = {}

    def steps(self) -> Iterator[tuple[str, Callable[[], Awaitable[object]]]]:
        first = self._parts[0]
        if isinstance(first, Picture):
            yield "An edit keeps it without a new upload", self._keep_picture
            yield "An edit swaps it", self._show_new_picture
        else:
            yield "It is edited", lambda: self._edit(*self._parts)
        yield "It reads back as it was sent", self._read_back
        if isinstance(first, Download):
            yield "It downloads unchanged", self._download
        if isinstance(first, Tagged):
            yield "Sending it twice posts it once", self._post_again
            yield "It is found in the channel's history", self._search
            yield "An edit adds a picture", self._show_new_picture

    async def post(self) -> None:
        view, files = self._shown.render()
        keyed = {uploads.fingerprint(file): file for file in files}
        self.may_exist = True
        try:
            message = await self._channel.send(
                view=view,
                files=files,
                nonce=self._nonce,
                allowed_mentions=discord.AllowedMentions.none(),
                silent=True,
            )
        except discord.HTTPException as error:
            self.may_exist = bool(self._sent) or error.status >= 500
            raise
        self._sent.append(message)
        self._pictures = uploads.picture_ids(message, keyed)

    async def delete(self) -> None:
        if not self._sent:
            # The answer was lost or cut short. The same nonce gets the same message, with its id.
            await self.post()
        for message in set(self._sent):
            # Someone may have deleted it first.
            with suppress(discord.NotFound):
                await message.delete()

    async def _edit(self, *parts: Part) -> None:
        card = Card(_HEADING + " Edited.", *parts)
        view, files = card.render()
        keyed = {uploads.fingerprint(file): file for file in files}
        message = await self._sent[0].edit(
            view=view,
            attachments=uploads.reusing(keyed, self._pictures),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self._shown, self._pictures = card, uploads.picture_ids(message, keyed)

    async def _keep_picture(self) -> None:
        _require(before := self._pictures, "Discord gave the picture no attachment id.")
        await self._edit(*self._parts)
        _require(self._pictures == before, "The picture's attachment id changed.")

    async def _show_new_picture(self) -> None:
        before = set(self._pictures.values())
        await self._edit(_picture("coral"))
        _require(set(self._pictures.values()) - before, "The card has no new picture.")

    async def _read_back(self) -> None:
        found = ui.LayoutView.from_message(await self._sent[0].fetch())
        _require(_outline(found) == _outline(self._shown.render()[0]), "It came back changed.")

    async def _download(self) -> None:
        parts = ui.LayoutView.from_message(await self._sent[0].fetch()).walk_children()
        links = [part.url for part in parts if isinstance(part, ui.File)]
        contents = [await self._client.http.get_from_cdn(link) for link in links]
        _require(contents == [_FILE], "It came back changed.")

    async def _post_again(self) -> None:
        await self.post()
        _require(len(set(self._sent)) == 1, "Discord ignored the nonce, and posted it again.")

    async def _search(self) -> None:
        since = self._channel.history(limit=1, after=discord.Object(self._sent[0].id - 1))
        _require([each async for each in since] == self._sent[:1], "Allow Read Message History.")


def _outline(view: ui.LayoutView) -> list[tuple[object, ...]]:
    """What the bot reads from a posted card: its parts' types, tags, texts and button ids."""
    return [
        (part.type, part.id == Tagged.ID, *(getattr(part, k, "") for k in ("content", "custom_id")))
        for part in view.walk_children()
    ]


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _MismatchError(otherwise)
