"""Lets an edit keep the pictures that a message already has, so that they do not load again."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import discord


@dataclass(frozen=True)
class _Existing:
    """All that Discord needs of a `discord.Attachment` in order to keep it."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, object]:
        return {"id": str(self.id), "filename": self.filename}


def fingerprint(file: discord.File) -> str:
    """A hash of the file's name and content."""
    digest = hashlib.sha256(file.filename.encode() + b"\0" + file.fp.read())
    file.reset()
    return digest.hexdigest()


def reusing(
    files: Mapping[str, discord.File], uploaded: Mapping[str, int]
) -> Sequence[discord.Attachment | discord.File]:
    """An edit's `attachments`. The files and the uploaded ids are both keyed by fingerprint."""
    return [
        cast("discord.Attachment", _Existing(uploaded[key], file.filename))
        if key in uploaded
        else file
        for key, file in files.items()
    ]


def picture_ids(message: discord.Message, files: Mapping[str, discord.File]) -> dict[str, int]:
    """The attachment id that each picture has in the message, by fingerprint.

    Discord leaves a file that a component shows out of `message.attachments`.
    """
    by_name = {
        item.media.url.partition("?")[0].rpartition("/")[2]: item.media.attachment_id
        for container in message.components
        if isinstance(container, discord.Container)
        for gallery in container.children
        if isinstance(gallery, discord.MediaGalleryComponent)
        for item in gallery.items
    }
    return {key: found for key, file in files.items() if (found := by_name.get(file.filename))}
