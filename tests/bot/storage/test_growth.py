"""An action costs the same to keep, however long its round has been open."""

import pytest

from bot.pipeline.change import Change
from bot.storage.steps import JOURNAL_EVERY, load_scene
from rules.asking.asked import Asked
from rules.asking.layer import MakeCheck
from rules.core.gm_actions import AddNpc, NextRound, Remove, Together
from rules.core.sheet import Sheet
from rules.guards.actions import SneakParty

SIZES = "SELECT length(action) + length(events) + length(scene) + length(coalesce(journal, '')) FROM steps"
SECRET, PUBLIC = SneakParty("Gardens"), MakeCheck(Asked("spot", 10), "Ann")
COMING_AND_GOING = Together((AddNpc(Sheet("Ox")), MakeCheck(Asked("spot"), "Ox"), Remove("Ox")))


async def play(server, actions):
    await server.gm.slash("guards start")
    await server.ann.press("Join")
    state, scenes = await server.env.bot.channels.get(server.channel.id), {}
    for action in actions:
        change = Change(state, server.gm.id, server.dice)
        change.take(action)
        await change.commit()
        scenes[state.record.head] = state.scene
    return scenes


@pytest.mark.parametrize("action", [SECRET, PUBLIC, COMING_AND_GOING])
async def test_the_bytes_and_the_log_stay_flat_while_a_round_is_open(server, action):
    scenes = await play(server, [action] * 8 * JOURNAL_EVERY)
    sizes = [size for (size,) in await server.env.bot.database.read(tuple[int], f"{SIZES} ORDER BY serial")]
    early, late = sum(sizes[2 * JOURNAL_EVERY : 4 * JOURNAL_EVERY]), sum(sizes[-2 * JOURNAL_EVERY :])
    assert late < 1.05 * early
    assert max(len(scene.journal.log) for scene in scenes.values()) <= 100


async def test_every_step_is_read_back_with_the_journal_that_it_had(server):
    scenes = await play(server, ([SECRET, PUBLIC, COMING_AND_GOING] * 15 + [NextRound()]) * 3)
    for serial, scene in scenes.items():
        assert (await load_scene(server.env.bot.database, server.channel.id, serial))[0] == scene
