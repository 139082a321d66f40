"""A player at a Discord client, who can only do what the bot has put in front of them."""

import asyncio

from discord import AppCommandOptionType, ComponentType

from tests.wire import limits, payloads
from tests.wire.interactions import ANSWER_SECONDS, Answer, Interaction, Kind
from tests.wire.messages import Attachment, Channel


class UnansweredError(AssertionError):
    """The player saw "This interaction failed"."""


class Player:
    """Each verb returns its `Interaction` once the bot has answered, or raises `UnansweredError`.

    A user is given as a `Player`, a file as an `Attachment`, and a choice by its name or its value.
    """

    def __init__(self, discord, channel, name, *, user_id=None, permissions=payloads.MEMBER_PERMISSIONS):
        self.discord, self.channel, self.name = discord, channel, name
        self.id = user_id or payloads.snowflake()
        self.permissions = permissions

    def payload(self):
        return payloads.member(payloads.user(self.id, self.name)) | {"permissions": str(self.permissions)}

    async def slash(self, command, /, **options):
        return await self._send(Kind.COMMAND, self._command(command, options))

    async def autocomplete(self, command, option, typed, /, **options):
        return await self._send(Kind.AUTOCOMPLETE, self._command(command, options | {option: typed}, option))

    async def use_on(self, message, command):
        """Pick a command from a message's Apps menu."""
        resolved = {"messages": {str(message.id): message.payload(self.discord.origin)}}
        data = {key: self.discord.commands[command][key] for key in ("id", "name", "type")}
        return await self._send(Kind.COMMAND, data | {"target_id": str(message.id), "resolved": resolved})

    async def click(self, label, on=None):
        """Press a button, by default on the newest message that has it."""
        on = on or self._newest(f"button {label!r}", lambda message: label in message.buttons)
        data = {"component_type": limits.BUTTON, "custom_id": on.buttons[label]["custom_id"]}
        return await self._send(Kind.COMPONENT, data, on)

    async def select(self, pick, on=None):
        """Pick from a select, by default on the newest message that offers the pick."""
        on = on or self._newest(f"option {pick!r}", lambda message: _select_with(message, pick))
        select, resolved = _select_with(on, pick), {}
        data = {"component_type": select["type"], "custom_id": select["custom_id"], "resolved": resolved}
        values = [self._value(pick, select.get("options"), resolved)]
        return await self._send(Kind.COMPONENT, data | {"values": values}, on)

    async def submit(self, opened, entries):
        """Fill in the form that an interaction opened. Entries go by the start of a field's label."""
        entries, resolved = dict(entries), {}
        rows = [self._fill(row, entries, resolved) for row in opened.form["components"]]
        assert not entries, f"The form has no field for {entries}: {opened.form}"
        data = {"custom_id": opened.form["custom_id"], "components": rows, "resolved": resolved}
        return await self._send(Kind.FORM, data, opened.source)

    async def _send(self, kind, data, source=None):
        if not data.get("resolved"):
            data.pop("resolved", None)
        interaction = Interaction(self, kind, data, source)
        await self.discord.deliver(interaction)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await interaction.answered.wait()
        except TimeoutError:
            raise UnansweredError(f"{self.name} got no answer to {data}") from None
        if interaction.answer is Answer.DEFERRED_MESSAGE:
            await self.discord.until(lambda: not interaction.message.loading)
        return interaction

    def _newest(self, wanted, has_it):
        for message in self.channel.newest_first(self.id):
            if has_it(message):
                return message
        raise LookupError(f"{self.name} sees no {wanted}")

    def _command(self, command, given, focused=None):
        root, *path = command.split()
        declared = registered = self.discord.commands[root]
        data = level = {"id": registered["id"], "name": root, "type": 1, "resolved": {}}
        for name in path:
            declared = _options(declared)[name]
            level["options"] = [{"name": name, "type": declared["type"]}]
            level = level["options"][0]
        options = _options(declared)
        missing = {name for name, option in options.items() if option.get("required")} - given.keys()
        assert focused or not missing, f"/{command} needs {missing}"
        level["options"] = [
            self._option(options[name], value, name == focused, data["resolved"])
            for name, value in given.items()
        ]
        return data

    def _option(self, declared, value, focused, resolved):
        value = self._value(value, declared.get("choices"), resolved)
        if declared["type"] == AppCommandOptionType.string.value:
            value = str(value)
        option = {"name": declared["name"], "type": declared["type"], "value": value}
        return option | {"focused": True} if focused else option

    def _fill(self, row, entries, resolved):
        if row["type"] == ComponentType.text_display.value:
            return {"type": row["type"]}
        field = row["component"] if row["type"] == limits.LABEL else row["components"][0]
        label = row.get("label") or field["label"]
        entry = next((entries.pop(key) for key in list(entries) if label.startswith(key)), None)
        filled = {"type": field["type"], "custom_id": field["custom_id"]}
        if field["type"] == limits.TEXT_INPUT:
            filled["value"] = field.get("value") or "" if entry is None else str(entry)
        elif entry is None:
            filled["values"] = [each["value"] for each in field.get("options", ()) if each.get("default")]
        else:
            filled["values"] = [self._value(entry, field.get("options"), resolved)]
        if row["type"] == limits.LABEL:
            return {"type": row["type"], "component": filled}
        return {"type": row["type"], "components": [filled]}

    def _value(self, value, choices, resolved):
        """What the client sends for a value. Objects go by id, and are described in `resolved`."""
        match value:
            case Player():
                member = value.payload()
                resolved.setdefault("users", {})[str(value.id)] = member.pop("user")
                resolved.setdefault("members", {})[str(value.id)] = member
            case Channel():
                channel = payloads.channel(value.id, value.guild_id) | {"permissions": str(self.permissions)}
                resolved.setdefault("channels", {})[str(value.id)] = channel
            case Attachment():
                self.discord.uploads[value.id] = value
                resolved.setdefault("attachments", {})[str(value.id)] = value.payload(self.discord.origin)
            case _:
                return _by_name(choices)[value] if choices else value
        return str(value.id)


def _options(command):
    return {option["name"]: option for option in command.get("options", ())}


def _by_name(choices):
    """The value for everything that a choice can be called."""
    return {each[key]: each["value"] for each in choices for key in ("name", "label", "value") if key in each}


def _select_with(message, pick):
    for select in message.selects:
        if pick in _by_name(select["options"]) if "options" in select else isinstance(pick, Player):
            return select
    return None
