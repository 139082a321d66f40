"""A move between channels is undone and redone in both, or in neither."""

import pytest


@pytest.fixture(params=[True, False], ids=["to a scene", "to an empty channel"])
async def moved(server, request):
    server.there = server.guild.create_text_channel("there")
    if request.param:
        await server.gm.at(server.there).slash("chase start")
    await server.gm.slash("chase start")
    for player in server.ann, server.bob:
        await player.slash("chase join")
    await server.gm.slash("hp", who="Ann", damage=3)
    await server.gm.slash("scene move", who="Ann", to=server.there)
    return server


async def ann_is_in(server):
    channels = {"here": server.channel, "there": server.there}
    return [
        name for name, channel in channels.items() if (await server.scene(channel)).played_by(server.ann.id)
    ]


@pytest.mark.parametrize("undone", ["channel", "there"])
@pytest.mark.parametrize("redone", ["channel", "there"])
async def test_undo_and_redo_in_either_channel_work_in_both(moved, undone, redone):
    await moved.gm.at(getattr(moved, undone)).slash("scene undo")
    assert await ann_is_in(moved) == ["here"]
    assert ("**Ann**" in moved.text(), "**Ann**" in moved.text(moved.there)) == (True, False)
    await moved.restart()
    await moved.gm.at(getattr(moved, redone)).slash("scene redo")
    assert await ann_is_in(moved) == ["there"]


async def test_many_steps_stop_at_the_move(moved):
    await moved.bob.press("Run")
    await moved.gm.slash("scene undo", steps=9)
    assert "undid 2 steps" in moved.text()
    assert (await moved.scene()).find("Ann").damage == 3


async def test_a_move_is_not_undone_over_what_has_been_played_since(moved):
    await moved.ann.at(moved.there).slash("hp", damage=1)
    assert "Undo there first" in (await moved.gm.slash("scene undo")).text
    assert await ann_is_in(moved) == ["there"]


async def test_a_move_is_not_redone_into_a_channel_that_has_changed(moved):
    await moved.gm.slash("scene undo")
    await moved.gm.at(moved.there).slash("fire start")
    assert "cannot be put back" in (await moved.gm.slash("scene redo")).text
    assert await ann_is_in(moved) == ["here"]


async def test_the_old_card_does_not_make_a_second_copy_of_someone_who_was_moved(moved):
    assert "moved to another channel" in (await moved.ann.press("Run")).text
    assert await ann_is_in(moved) == ["there"]


async def test_moving_out_of_a_scene_that_is_over_leaves_no_copy(moved):
    await moved.gm.at(moved.there).slash("scene end")
    await moved.gm.at(moved.there).slash("scene move", who="Ann", to=moved.channel)
    assert await ann_is_in(moved) == ["here"]
