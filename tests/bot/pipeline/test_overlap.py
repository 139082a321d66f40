"""Presses that overlap, at random, while Discord refuses calls at random."""

import asyncio
from random import Random

import pytest

from bot.render.cards.card import card_embed
from bot.storage.steps import steps_back
from bot.timing.clock import MINUTE
from rules.history import replay
from rules.view import view
from tests.bot.reminders.setups import SENDS, there_and_back
from tests.server import labels_of

ROUTES = [
    ("POST", "/interactions/*/callback"),
    ("POST", "/webhooks/*"),
    ("PATCH", "/webhooks/*"),
    ("PATCH", "/channels/*/messages/*"),
    SENDS,
]


@pytest.mark.parametrize("seed", range(3))
async def test_the_card_the_scene_and_its_history_agree_afterwards(server, seed, monkeypatch):
    monkeypatch.setattr("bot.discord_io.publishing.RETRY_WAITS", (MINUTE,) * 20)
    monkeypatch.setattr("bot.discord_io.reply.PATIENCE", 0.05)
    rng, server.dice.otherwise = Random(seed), there_and_back
    await server.gm.slash("chase start", lead=900)
    opened = await server.scene()
    for setting in "last_round", "remind", "pictures":
        await server.gm.slash("scene settings", setting=setting, value="off")
    presses = [("Run", player) for player in (server.ann, server.bob, server.cy)] * 2
    presses += [("Next round", server.gm), ("Undo", server.gm)]
    await server.press_at_once("Run", server.ann, server.bob, server.cy)

    for _ in range(12):
        for route in rng.sample(ROUTES, rng.randrange(4)):
            server.env.inject_error(*route, status=503)
        await asyncio.gather(*(server.press_at_once(*press) for press in rng.sample(presses, 5)))
        await server.wait(10 * MINUTE)
        record = (await server.env.bot.channels.get(server.channel.id)).record
        expected = card_embed(view(await server.scene()), record.notice)
        assert (server.card().id, server.card().embeds[0].description) == (
            record.card.message,
            expected.description,
        )
        assert "Run" in labels_of(server.card())

    scene = await server.scene()
    await server.restart()
    assert await server.scene() == scene
    steps = await steps_back(server.env.bot.database, server.channel.id, record.head, opening=2)
    *_, (_, outcome) = replay(opened, [step.taken for step in steps], server.dice).steps
    assert outcome.scene == scene
