"""Splitting a party between channels, and taking a chase on to new ground."""

import discord
import pytest


@pytest.fixture
async def table(server):
    """Ann and Bob flee from two watchmen, 70 ft behind."""
    await server.gm.slash("chase start", party="fleeing", pursuers="2 watchmen", lead=70, streets="narrow")
    for player in (server.ann, server.bob):
        await player.slash("chase join")
    server.aside = await server.thread("aside")
    return server


async def heads(table, channel):
    cast = (await table.scene(channel)).cast.values()
    return [c.name for c in cast if c.player], sum(c.count for c in cast if not c.player)


async def test_quarry_who_move_to_an_empty_thread_take_half_a_squad_and_the_gap_along(table):
    await table.gm.slash("scene move", who="Ann", to=table.aside)
    assert await heads(table, table.aside) == (["Ann"], 1)
    assert await heads(table, table.channel) == (["Bob"], 1)
    assert "narrow streets" in table.text(table.aside)
    assert "70 ft" in table.text(table.aside)


async def test_one_undo_takes_back_the_whole_departure(table):
    await table.gm.slash("scene move", who="Ann", to=table.aside)
    await table.gm.press("Undo")
    assert await heads(table, table.channel) == (["Ann", "Bob"], 2)


async def test_nobody_is_moved_into_someone_elses_scene(table):
    await table.cy.at(table.aside).slash("fire start")
    refused = await table.gm.slash("scene move", who="Ann", to=table.aside)
    assert "Someone else's scene" in refused.text
    assert await heads(table, table.channel) == (["Ann", "Bob"], 2)


async def test_no_scene_opens_where_its_gm_may_not_post(table):
    closed = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    notices = table.guild.create_text_channel("notices", overwrites=closed)
    refused = await table.gm.slash("scene move", who="Ann", to=notices)
    assert "cannot run a scene there" in refused.text
    assert not table.messages(notices)


async def test_a_second_start_changes_nothing_until_it_is_accepted_in_that_round(table):
    proposed = await table.gm.slash("rooftop start")
    assert "narrow streets" in table.text()
    await table.gm.press("Next round")
    assert "earlier round" in (await proposed.press("Take the chase there")).text
    assert "narrow streets" in table.text()
