"""The stand-in's messages and interactions, as tests and benchmarks read them."""

import asyncio
import re
import secrets
import time

from kit import limits
from kit import standin_payloads as payloads
from kit.standin_channels import RefusedError


class Message:
    """A message as it is now: it follows later edits."""

    def __init__(self, payload, folder):
        self.payload = payload
        self.folder = folder
        self.edits_when_old = 0
        self.files = {}
        self.deleted = False
        self.written_at = []
        self.changed = asyncio.Event()
        """Set at each write, for the one person who watches the message and clears it."""
        self._allowed_mentions = None
        self._upload_ids = {}

    @property
    def private(self):
        return bool(self.payload["flags"] & payloads.EPHEMERAL)

    @property
    def loading(self):
        return bool(self.payload["flags"] & payloads.LOADING)

    @property
    def text(self):
        parts = (self.payload, *payloads.walk(self.payload["components"]))
        return "\n".join(part["content"] for part in parts if part.get("content"))

    @property
    def buttons(self):
        """Each button's id, by its label."""
        parts = payloads.walk(self.payload["components"])
        return {part["label"]: part.get("custom_id") for part in parts if "label" in part}

    @property
    def enabled(self):
        """As `buttons`, without those that cannot be pressed."""
        parts = (part for part in payloads.walk(self.payload["components"]) if "label" in part)
        return {part["label"]: part.get("custom_id") for part in parts if not part.get("disabled")}

    @property
    def menu(self):
        return next(part for part in payloads.walk(self.payload["components"]) if "options" in part)

    @property
    def pings(self):
        """The mentions that count. Unless the latest write limited them, all do."""
        found = set(re.findall(r"<@&?[0-9]+>|@everyone|@here", self.text))
        if (allowed := self._allowed_mentions) is None:
            return found

        def counts(mention):
            kind = {"<@&": "roles", "@ev": "everyone", "@he": "everyone"}.get(mention[:3], "users")
            named = map(str, allowed.get(kind, ()))
            return kind in allowed.get("parse", ()) or mention.strip("<@&>") in named

        return set(filter(counts, found))

    def write(self, data, files):
        """Whatever is left out stays, and no edit changes who sees it or takes it out of V2."""
        kept = self.payload["flags"] & ~payloads.LOADING
        flags = kept | data.get("flags", 0) & ~payloads.EPHEMERAL
        content = data.get("content", self.payload["content"]) or ""
        retained = self._retained(data.get("attachments"), files)
        files = {name: self.files[name] for name in retained} | files
        components, is_v2 = data.get("components", ()), flags & payloads.COMPONENTS_V2
        refuse_unless(limits.check_message, components, files)
        needs_v2 = any(part["type"] != 1 for part in components)
        if len(content) > (0 if is_v2 else 2000) or (needs_v2 and not is_v2):
            raise RefusedError(400, 50035)
        self.files, self._allowed_mentions = files, data.get("allowed_mentions")
        self.written_at.append(time.perf_counter())
        self.changed.set()
        self.payload |= {"content": content, "flags": flags}
        if "components" in data:
            channel_id = self.payload["channel_id"]
            self._upload_ids = {
                name: retained.get(name) or str(secrets.randbits(60)) for name in files
            }
            self.payload["components"] = payloads.resolved(
                components, channel_id, self.folder, self._upload_ids
            )

    def _retained(self, listed, new_files):
        """The ids, by name, of the files that an edit keeps. New ones are listed by position."""
        ids = self._upload_ids
        if listed is not None:
            wanted = {str(each["id"]) for each in listed} - set(map(str, range(len(new_files))))
            if wanted - set(ids.values()):
                raise RefusedError(400, 50035)
            ids = {name: ids[name] for name in ids if ids[name] in wanted}
        return {name: ids[name] for name in ids if name in self.files and name not in new_files}


class Exchange:
    """One interaction, and all that the bot has done about it. Times are seconds from sending."""

    def __init__(self, payload, clicked, made_at):
        self.payload = payload
        self.original = self.clicked = clicked
        self.made_at = made_at
        self.form = self.suggestions = None
        self.follow_ups = 0
        self.callback_type = self.acknowledged_after = self.answered_after = None
        self.posted = []
        """The new messages, deleted ones too."""
        self.card = None
        """The latest message to be posted or edited as a card."""
        self._sent_at = time.perf_counter()
        self._acknowledged, self._answered = asyncio.Event(), asyncio.Event()

    @property
    def age(self):
        return time.perf_counter() - self._sent_at

    async def answer(self, seconds=30):
        """The card that answers. Raises `TimeoutError` if none comes."""
        async with asyncio.timeout(seconds):
            await self._answered.wait()
        return self.card

    async def acknowledgement(self, seconds=30):
        """Wait for a first answer of any kind, as `answer` does for a card."""
        async with asyncio.timeout(seconds):
            await self._acknowledged.wait()

    def acknowledge(self, kind):
        self.callback_type, self.acknowledged_after = kind, self.age
        self._acknowledged.set()

    def note(self, message, data):
        if data.get("components"):
            self.card = message
            self.answered_after = self.answered_after or self.age
            self._answered.set()


def refuse_unless(check, *arguments):
    try:
        check(*arguments)
    except AssertionError as error:
        raise RefusedError(400, 50035) from error
