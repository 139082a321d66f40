"""Channels and their messages, kept as Discord keeps them."""

import re
from dataclasses import dataclass, field

from tests.wire import limits, payloads
from tests.wire.errors import ApiError, MalformedError, refuse_any

EPHEMERAL, LOADING = 1 << 6, 1 << 7


@dataclass
class Attachment:
    filename: str
    data: bytes = field(repr=False)
    description: str | None = None
    id: int = field(default_factory=payloads.snowflake)

    def payload(self, origin):
        url = f"{origin}/attachments/{self.id}"
        return {
            "id": str(self.id),
            "filename": self.filename,
            "description": self.description,
            "size": len(self.data),
            "url": url,
            "proxy_url": url,
        }


@dataclass(eq=False)
class Message:
    """One of the bot's messages. `reader` is the only user who sees it, if it is ephemeral."""

    channel: "Channel" = field(repr=False)
    reader: int | None = None
    loading: bool = False
    nonce: str | None = None
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    pinged: set = field(default_factory=set)
    id: int = field(default_factory=payloads.snowflake)

    @property
    def text(self):
        """All the words of the content and the embeds."""
        pieces = [text for embed in self.embeds for _, text, _ in limits.embed_texts(embed)]
        return "\n".join(filter(None, [self.content, *pieces]))

    @property
    def buttons(self):
        """The buttons that can be pressed, by label."""
        return {each.get("label"): each for each in self._controls() if each["type"] == limits.BUTTON}

    @property
    def selects(self):
        return [each for each in self._controls() if each["type"] != limits.BUTTON]

    def edit(self, body, files):
        """Replace the parts that the body names, and keep the others."""
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        attachments = self._attachments_after(body, files)
        refuse_any(limits.check_message(content, embeds, components, attachments))
        refuse_any(_missing_images(embeds, attachments))
        self.content, self.embeds, self.components = content, embeds, components
        self.attachments, self.loading = attachments, False
        if self.reader is None:
            self.channel.shown.append(self.text)

    def payload(self, origin):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": payloads.BOT_USER,
            "type": 0,
            "flags": EPHEMERAL * (self.reader is not None) | LOADING * self.loading,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [each.payload(origin) for each in self.attachments],
            "timestamp": payloads.JOINED,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }

    def _controls(self):
        return [each for row in self.components for each in row["components"] if not each.get("disabled")]

    def _attachments_after(self, body, files):
        if "attachments" not in body:
            return [*self.attachments, *files.values()]
        known = {each.id: each for each in self.attachments} | files
        listed = body["attachments"] or []
        for entry in listed:
            if (attachment := known.get(int(entry["id"]))) is None:
                raise MalformedError(f"attachment {entry['id']} was never uploaded")
            attachment.description = entry.get("description", attachment.description)
        return [known[int(entry["id"])] for entry in listed]


@dataclass(eq=False)
class Channel:
    """A text channel. `shown` is the text of every public message and edit, in order of arrival."""

    guild_id: int
    app_permissions: int = payloads.MEMBER_PERMISSIONS
    messages: dict = field(default_factory=dict, repr=False)
    shown: list = field(default_factory=list, repr=False)
    id: int = field(default_factory=payloads.snowflake)

    @property
    def card(self):
        """The newest public message that has an embed."""
        return next((each for each in self.newest_first() if each.embeds), None)

    def newest_first(self, reader=None):
        """The messages that a user sees; with no user, the public ones."""
        return (each for each in reversed(self.messages.values()) if each.reader in (None, reader))

    def post(self, body, files, user_id=None):
        """Create a message, or return the earlier one if its nonce is enforced and known."""
        nonce = body.get("nonce")
        if len(str(nonce)) > 25:
            raise MalformedError("the nonce is over 25 characters")
        if body.get("enforce_nonce") and (sent := self._sent_with(nonce)):
            return sent
        message = Message(self, _reader(body, user_id), nonce=nonce, pinged=_pinged(body))
        message.edit(body, files)
        self.messages[message.id] = message
        return message

    def post_placeholder(self, body, user_id):
        """Create the "thinking" message of a deferred reply."""
        message = Message(self, _reader(body, user_id), loading=True)
        self.messages[message.id] = message
        return message

    def find(self, message_id, reader=None):
        message = self.messages.get(message_id)
        if message is None or message.reader not in (None, reader):
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def _sent_with(self, nonce):
        return next((each for each in self.newest_first() if nonce and each.nonce == nonce), None)


def _reader(body, user_id):
    return user_id if body.get("flags", 0) & EPHEMERAL else None


def _pinged(body):
    content, allowed = body.get("content") or "", body.get("allowed_mentions")
    mentioned = {int(each) for each in re.findall(r"<@!?(\d+)>", content)}
    if allowed is None or "users" in allowed.get("parse", ()):
        return mentioned
    return mentioned & {int(each) for each in allowed.get("users", ())}


def _missing_images(embeds, attachments):
    present = {f"attachment://{each.filename}" for each in attachments}
    for embed in embeds:
        url = embed.get("image", {}).get("url", "")
        if url.startswith("attachment://") and url not in present:
            yield f"the embed shows {url}, which the message does not have"
