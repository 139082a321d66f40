"""Moves between channels that cannot be made, or cannot be shown."""

import discord

from bot.pipeline import transfer


async def test_a_move_that_cannot_arrive_leaves_the_character_where_they_were(server):
    elsewhere = server.guild.create_text_channel("elsewhere")
    for channel in server.channel, elsewhere:
        await server.gm.at(channel).slash("chase start")
        await server.ann.at(channel).slash("chase join")
    before = await server.scene(), await server.scene(elsewhere)
    assert "already" in (await server.gm.slash("scene move", who="Ann", to=elsewhere)).text
    await server.restart()
    assert (await server.scene(), await server.scene(elsewhere)) == before


async def test_a_move_to_where_discord_says_the_bot_cannot_post_is_refused(server, monkeypatch):
    elsewhere, require = server.guild.create_text_channel("elsewhere"), transfer.require_permissions_in

    def as_discord_sends_it(interaction, channel):
        held = discord.Permissions(view_channel=True, embed_links=True, send_messages_in_threads=True)
        interaction.data["resolved"]["channels"][str(channel)]["app_permissions"] = str(held.value)
        require(interaction, channel)

    monkeypatch.setattr(transfer, "require_permissions_in", as_discord_sends_it)
    await server.gm.slash("chase start", quarry="Vex")
    assert "I need Send Messages." in (await server.gm.slash("scene move", who="Vex", to=elsewhere)).text
    assert await server.scene(elsewhere) is None


async def test_the_gm_hears_when_a_move_stands_but_its_card_is_refused(server):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.gm.slash("chase start")
    await server.ann.slash("chase join")
    server.env.inject_error("POST", f"/channels/{elsewhere.id}/messages", status=403, code=50001)
    assert "View Channel" in (await server.gm.slash("scene move", who="Ann", to=elsewhere)).text
    assert (await server.scene(elsewhere)).played_by(server.ann.id)
