"""One interaction, from the gateway event to its last follow-up."""

import asyncio
import time
from enum import IntEnum

from tests.wire import limits, payloads
from tests.wire.errors import ApiError, MalformedError, refuse_any

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    FORM = 5


class Answer(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    FORM = 9


class Interaction:
    """What a player did and what came of it. `message` is the reply, or the message that was updated."""

    def __init__(self, player, kind, data, source=None):
        self.id = payloads.snowflake()
        self.token = f"{player.id}.{self.id}"  # so that a fault can be aimed at one player
        self.player, self.kind, self.data, self.source = player, kind, data, source
        self.began = time.monotonic()
        self.answered = asyncio.Event()
        self.answer = self.seconds = self.message = self.form = self.choices = None
        self.follow_ups = []

    @property
    def text(self):
        """The words of the reply and its follow-ups."""
        return "\n".join(each.text for each in (self.message, *self.follow_ups) if each)

    @property
    def private(self):
        return self.message is not None and self.message.reader is not None

    def payload(self, origin):
        channel = self.player.channel
        event = {
            "id": str(self.id),
            "application_id": str(payloads.APPLICATION_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "guild_id": str(channel.guild_id),
            "guild": {"id": str(channel.guild_id), "locale": "en-US", "features": []},
            "channel_id": str(channel.id),
            "channel": payloads.channel(channel.id, channel.guild_id),
            "member": self.player.payload(),
            "app_permissions": str(channel.app_permissions),
            "attachment_size_limit": limits.FILE_BYTES,
            "authorizing_integration_owners": {"0": str(channel.guild_id)},
            "context": 0,
            "locale": "en-US",
            "guild_locale": "en-US",
            "entitlements": [],
        }
        return event | {"message": self.source.payload(origin)} if self.source else event

    def respond(self, answer, body, files):
        """Take the first response, if it is the first, in time, and of a type that fits."""
        if self.answer is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if self._age() > ANSWER_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        if answer not in self._fitting_answers():
            raise MalformedError(f"{answer.name} cannot answer this {self.kind.name}")
        self._show(answer, body, files)
        self.answer, self.seconds = answer, self._age()
        self.answered.set()

    def follow_up(self, body, files):
        self._check_token()
        if self.message is not None and self.message.loading:
            self.message.edit(body, files)
            return self.message
        self.follow_ups.append(self.player.channel.post(body, files, self.player.id))
        return self.follow_ups[-1]

    def find(self, reference):
        """The message that this interaction's token may edit under an id or `@original`."""
        self._check_token()
        for message in filter(None, (self.message, *self.follow_ups)):
            if reference == str(message.id) or (reference == "@original" and message is self.message):
                return message.channel.find(message.id, self.player.id)
        raise ApiError(404, 10008, "Unknown Message")

    def _show(self, answer, body, files):
        channel = self.player.channel
        match answer:
            case Answer.MESSAGE:
                self.message = channel.post(body, files, self.player.id)
            case Answer.DEFERRED_MESSAGE:
                self.message = channel.post_placeholder(body, self.player.id)
            case Answer.DEFERRED_UPDATE:
                self.message = self.source
            case Answer.UPDATE:
                channel.find(self.source.id, self.player.id).edit(body, files)
                self.message = self.source
            case Answer.CHOICES:
                refuse_any(limits.check_choices(body["choices"]))
                self.choices = body["choices"]
            case Answer.FORM:
                refuse_any(limits.check_form(body))
                self.form = body

    def _fitting_answers(self):
        if self.kind is Kind.AUTOCOMPLETE:
            return {Answer.CHOICES}
        answers = {Answer.MESSAGE, Answer.DEFERRED_MESSAGE}
        if self.source is not None:
            answers |= {Answer.UPDATE, Answer.DEFERRED_UPDATE}
        return answers if self.kind is Kind.FORM else answers | {Answer.FORM}

    def _check_token(self):
        if self.answer is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if self._age() > TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")

    def _age(self):
        return time.monotonic() - self.began
