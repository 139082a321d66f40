"""Undo and rescoring at the edges: between scenes, around secrets, and against other presses."""

import asyncio

from tests.server import text_of


async def after_ginas_scene_bob_opens_his(server):
    await server.gm.slash("chase start", quarry="Vex")
    await server.ann.press("Run")
    await server.gm.slash("scene end")
    ended = await server.scene()
    await server.bob.slash("chase start", quarry="Moth")
    await server.cy.press("Run")
    return ended


async def give(player, **bonuses):
    form = await (await player.press("More…")).press("Bonuses")
    await form.submit(bonuses)


async def test_undoing_many_steps_stops_at_the_start_of_this_scene(server):
    await after_ginas_scene_bob_opens_his(server)
    await server.bob.slash("scene undo", steps=50)
    assert [character.name for character in (await server.scene()).cast.values()] == ["Moth"]


async def test_undoing_a_start_brings_back_the_last_scene_untouched_and_can_be_redone(server):
    ended = await after_ginas_scene_bob_opens_his(server)
    his = await server.scene()
    await server.bob.slash("scene undo")
    await server.bob.slash("scene undo", steps=50)
    assert await server.scene() == ended
    assert "Only this scene's GM" in (await server.bob.slash("scene undo")).text
    assert "Only this scene's GM" in (await server.ann.slash("scene redo")).text
    await server.bob.slash("scene redo", steps=2)
    assert await server.scene() == his


async def test_a_co_gm_who_was_undone_cannot_redo_their_way_back(server):
    await server.gm.slash("chase start")
    await server.gm.slash("scene gm", user=server.bob.member)
    await server.gm.press("Undo")
    assert "Only this scene's GM" in (await server.bob.slash("scene redo")).text
    assert (await server.scene()).gms == (server.gm.id,)


async def test_one_undo_takes_back_a_bonus_and_the_rescoring_that_it_caused(server):
    server.dice.always("slow", 10)
    await server.gm.slash("chase start", lead=200)
    await server.ann.slash("chase join")
    await server.gm.slash("chase spell", spell="slow", targets="Ann")
    await server.gm.press("Next round")
    before = await server.scene()
    await give(server.ann, will="40")
    rescored = await server.scene()
    assert "slow" not in server.line("Ann")
    await server.gm.press("Undo")
    assert await server.scene() == before
    await server.gm.slash("scene redo")
    assert await server.scene() == rescored


async def test_rescoring_a_secret_roll_is_told_to_the_gm_and_not_on_the_card(server):
    server.dice.otherwise = lambda throw: min(throw.sides, 15 if throw.round % 2 else 5)
    await server.gm.slash("chase start", lead=150)
    await server.ann.slash("chase join")
    await server.gm.slash("check", skill="spot")
    for _ in range(3):
        await server.gm.press("Next round")
    await server.gm.slash("check", skill="spot", secret=True)
    await give(server.ann, others="spot +7")
    assert "Rescored" not in server.text()
    assert "+7" in (await server.gm.slash("scene timer")).text


async def test_undo_and_redo_show_no_secret(server):
    await server.gm.slash("chase start")
    await server.ann.slash("chase join")
    await server.gm.slash("check", skill="listen", secret=True)
    for command in "scene undo", "scene redo":
        await server.gm.slash(command)
        await server.ann.press("More…")
    assert "listen" not in "".join(map(text_of, server.channel.history(viewer=server.ann.member))).lower()
    assert "listen" in (await server.gm.press("GM screen")).text.lower()


async def test_a_press_that_an_undo_overtakes_is_refused(server):
    await server.gm.slash("chase start")
    await server.bob.press("Run")
    await asyncio.gather(server.press_at_once("Undo", server.gm), server.press_at_once("Run", server.ann))
    assert [character.player for character in (await server.scene()).cast.values()] == [None]
