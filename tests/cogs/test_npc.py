import pytest

from tests.bot.importers.sheets.layouts import SRD, TABLES
from tests.server import Answer


async def test_a_creature_is_suggested_to_its_gm_alone(server):
    await server.gm.slash("npc set", name="Vexing Imp", line="speed 50")
    assert await server.gm.suggest("chase start", "quarry", "vex") == ["Vexing Imp"]
    assert await server.ann.suggest("chase start", "quarry", "vex") == []
    assert "no saved creature" in (await server.ann.slash("npc show", name="Vexing Imp")).text
    assert server.messages() == []


async def test_a_named_quarry_has_its_sheet(server):
    await server.gm.slash("npc set", name="Vex", line="speed 50")
    await server.gm.slash("chase start", quarry="vex")
    assert (await server.scene()).find("Vex").sheet.speed == 50


async def test_changing_a_built_in_creature_makes_your_own_copy(server):
    await server.gm.slash("npc set", name="thief", line="speed 40")
    own = (await server.gm.slash("npc show", name="Thief")).text
    assert "Speed 40 ft" in own
    assert "Tumble +11" in own
    assert "Speed 30 ft" in (await server.ann.slash("npc show", name="Thief")).text
    await server.gm.slash("npc forget", name="Thief")
    assert "Speed 30 ft" in (await server.gm.slash("npc show", name="Thief")).text


@pytest.mark.parametrize(
    ("typed", "hp"), [("watchmen", 11), ("Thieves", 13), ("Patrol #2", 5), ("horses", 19)]
)
async def test_a_plural_or_numbered_name_finds_its_creature(server, typed, hp):
    await server.gm.slash("chase start", pursuers=f"3 {typed}")
    assert (await server.scene()).find(typed).sheet.hp == hp


async def test_every_creature_in_a_file_can_be_saved_at_once(server):
    page = "\n\n".join([TABLES["markdown"], *[SRD] * 98])
    await (await server.gm.slash("npc import", file=("page.md", page.encode()))).press("Save all as NPCs")
    listed = await server.gm.slash("npc show")
    assert "**Yours:** 100" in listed.text
    assert "HP 55" in (await listed.pick("Gutter Queen")).text


async def test_a_message_can_be_imported_from_its_menu(server):
    message = await server.ann.member.send(server.channel, f"Look:\n```\n{SRD}\n```")
    preview = Answer(
        server.gm, await server.gm.member.context_menu(server.channel, "Import stat block", message)
    )
    assert preview.labels == ["Save as my character", "Save as an NPC", "Change…"]
    await preview.press("Save as an NPC")
    assert await server.gm.suggest("npc forget", "name") == ["Gutter Lurker"]
