"""A random walk through every command, button, menu and form, with odd values."""

import os
from random import Random

import pytest
from discord import AppCommandOptionType, app_commands

from tests.server import Answer, controls_of

NAMES = ["Ann", "bob", "The thief", "Vex", "4 watchmen", "horse", "Ann, Bob", "Gardens"]
ODD = [
    ",",
    "@everyone",
    "<@1>",
    "**",
    "`",
    "[a](b)",
    "%",
    "'; --",
    "-1",
    "0",
    "1e9",
    "²",
    "٣",
    "🐀" * 60,
    "x" * 61,
]
PLAUSIBLE = [
    "5",
    "+7",
    "2d6+1",
    "11pm",
    "+30m",
    "90s",
    "off",
    "spot",
    "ref",
    "speed 40, tumble +7",
    "lead",
    "web",
]
FILES = [b"", b"\xff\xfe\x00", b"{}", b"<a>", b"Guard,Day,Night\nDogs,Yard,Kennel\n"]
OPENERS = [
    "chase start",
    "rooftop start",
    "rooftop duel",
    "cart start",
    "fire start",
    "crowd set",
    "guards start",
]


class Walk:
    def __init__(self, server, seed):
        self.server, self.rng = server, Random(seed)
        self.elsewhere = server.guild.create_text_channel("elsewhere")
        found = server.env.bot.tree.walk_commands()
        self.commands = {c.qualified_name: c for c in found if isinstance(c, app_commands.Command)}

    def text(self):
        return self.rng.choice(self.rng.choice([NAMES, NAMES, ODD, PLAUSIBLE]))

    def value(self, option):
        rng, server = self.rng, self.server
        if option.choices:
            return rng.choice(option.choices).value
        low = -(2**53) + 1 if option.min_value is None else option.min_value
        high = 2**53 - 1 if option.max_value is None else option.max_value
        return {
            AppCommandOptionType.string: lambda: self.text()[: option.max_value],
            AppCommandOptionType.integer: lambda: rng.choice(
                [low, high, *[max(low, min(high, n)) for n in (2, 15)]]
            ),
            AppCommandOptionType.boolean: lambda: rng.random() < 0.5,
            AppCommandOptionType.user: lambda: server.bob.member,
            AppCommandOptionType.role: lambda: server.guild.create_role("@role"),
            AppCommandOptionType.channel: lambda: rng.choice([server.channel, self.elsewhere]),
            AppCommandOptionType.attachment: lambda: ("file.csv", rng.choice(FILES)),
        }[option.type]()

    def user(self):
        return self.rng.choice([self.server.gm, self.server.gm, self.server.ann, self.server.bob])

    async def command(self, name, share):
        user, command = self.user(), self.commands[name]
        chosen = [option for option in command.parameters if option.required or self.rng.random() < share]
        for option in chosen:
            if option.autocomplete:
                suggested = await user.suggest(name, option.display_name, self.text())
                assert len(suggested) <= 25
                assert all(1 <= len(choice) <= 100 for choice in suggested)
        return await user.slash(name, **{option.display_name: self.value(option) for option in chosen})

    async def use(self, user, message):
        control = self.rng.choice(controls_of(message))
        if "options" in control:
            values = [self.rng.choice(control["options"])["value"]]
            return Answer(user, await user.member.select(message, values, custom_id=control["custom_id"]))
        return Answer(user, await user.member.click(message, custom_id=control["custom_id"]))

    async def follow(self, answer):
        """Check an answer, and go on into the form or the private menu that it opened."""
        for _ in range(4):
            assert answer.result.acknowledged
            assert "went wrong" not in answer.text
            if answer.form:
                boxes = [label["component"] for label in answer.form["components"] if "component" in label]
                typed = {b["custom_id"]: self.text()[: b.get("max_length")] for b in boxes if b["type"] == 4}
                answer = await answer.submit(typed)
            elif answer.private and controls_of(answer.private):
                answer = await self.use(answer.user, answer.private)
            else:
                return

    async def step(self, name):
        scene = await self.server.scene()
        if not scene or scene.over or self.rng.random() < 0.03:
            await self.server.gm.slash(self.rng.choice([name for name in OPENERS if name in self.commands]))
        await self.follow(await self.command(name, self.rng.choice([0, 0.3, 0.6])))
        for message in [message for message in self.server.messages()[-3:] if controls_of(message)][-1:]:
            await self.follow(await self.use(self.user(), message))


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "3"))))
async def test_every_interaction_is_answered_in_time_without_an_error_or_a_stray_ping(
    server, seed, monkeypatch
):
    monkeypatch.setattr("bot.pipeline.forecast.MOST_TRIALS", 3)
    monkeypatch.setattr("bot.pipeline.opening.new_seed", lambda: bytes([seed]))
    walk = Walk(server, seed)
    for name in walk.rng.sample(sorted(walk.commands) * 2, 2 * len(walk.commands)):
        await walk.step(name)
    players = {user.id for user in (server.gm, server.ann, server.bob)}
    assert all(server.pinged(message) <= players for message in server.messages())
    assert not any(message.mention_everyone for message in server.messages())
