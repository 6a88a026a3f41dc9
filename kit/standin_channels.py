"""The stand-in's threads and voice chats, and what Discord refuses in them."""

from dataclasses import dataclass

from kit import standin_payloads as payloads

VOICE, THREAD, PRIVATE_THREAD = 2, 11, 12
_CONNECT = 1 << 20


class RefusedError(Exception):
    """Carries a status and one of Discord's error codes."""


@dataclass
class Channel:
    """A forum's posts are threads too. The bot lacks Manage Threads, as with its own invite."""

    id: int
    guild_id: int
    type: int = THREAD
    archived: bool = False
    locked: bool = False
    admits_bot: bool = True
    """False for a private thread that it was not added to, or a voice chat without Connect."""

    @property
    def payload(self):
        parent = payloads.channel(self.guild_id)
        made = parent | {"id": str(self.id), "type": self.type, "last_message_id": None}
        if self.type == VOICE:
            return made | {"bitrate": 64_000, "user_limit": 0}
        state = {"archived": self.archived, "locked": self.locked, "auto_archive_duration": 60}
        return made | {
            "parent_id": parent["id"],
            "owner_id": payloads.APPLICATION["owner"]["id"],
            "message_count": 1,
            "member_count": 2,
            "thread_metadata": state | {"archive_timestamp": payloads.WHEN},
        }

    def holding(self, interaction):
        """The interaction as it comes from here. A thread reports its parent's permissions."""
        lacking = _CONNECT if self.type == VOICE and not self.admits_bot else 0
        permissions = str(int(interaction["app_permissions"]) & ~lacking)
        here = {"channel_id": str(self.id), "channel": self.payload, "app_permissions": permissions}
        return interaction | here

    def check_access(self):
        if not self.admits_bot:
            raise RefusedError(403, 50001)

    def check_send(self, *, private=False):
        """A public message reopens an archived thread, unless it is locked."""
        if self.locked and self.archived:
            raise RefusedError(400, 50083)
        if not private:
            self.archived = False
            self.check_edit()

    def check_edit(self):
        if self.archived:
            raise RefusedError(400, 50083)
        if self.locked:
            raise RefusedError(403, 160005)
