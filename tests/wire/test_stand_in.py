"""The stand-in behaves as Discord documents, seen through discord.py."""

import asyncio
import io

import discord as library
import pytest
from discord import app_commands, ui

from tests.wire import interactions, payloads
from tests.wire.messages import Attachment
from tests.wire.network import Window
from tests.wire.players import Player


class Form(ui.Modal, title="Bonus"):
    bonus = ui.Label(text="Tumble bonus", component=ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=f"bonus {self.bonus.component.value}")


class Menu(ui.View):
    @ui.button(label="Ask")
    async def ask(self, interaction, _):
        await interaction.response.send_modal(Form())

    @ui.select(options=[library.SelectOption(label="Tumble", value="t")])
    async def skill(self, interaction, select):
        await interaction.response.edit_message(content=select.values[0], attachments=[])


async def suggest(interaction, typed):
    return [app_commands.Choice(name=typed + "x", value=typed)]


@app_commands.command()
@app_commands.autocomplete(word=suggest)
async def echo(interaction: library.Interaction, file: library.Attachment, word: str = ""):
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send(word, file=await file.to_file(), view=Menu())


@pytest.fixture
def channel(discord):
    return discord.open_channel()


@pytest.fixture
async def client(discord, channel, monkeypatch):
    monkeypatch.setattr(library.http.Route, "BASE", f"{discord.origin}/api/v10")
    async with library.AutoShardedClient(intents=library.Intents(guilds=True)) as client:
        tree = app_commands.CommandTree(client)
        tree.add_command(echo)
        await client.login(payloads.TOKEN)
        await tree.sync()
        connection = asyncio.create_task(client.connect())
        await discord.until(lambda: client.get_channel(channel.id))
        yield client
    await connection


async def test_a_private_menu_with_a_file_a_form_and_a_select(discord, channel, client):
    ann = Player(discord, channel, "Ann")
    assert (await ann.autocomplete("echo", "word", "a")).choices == [{"name": "ax", "value": "a"}]

    menu = (await ann.slash("echo", file=Attachment("a.txt", b"hi"), word="hello")).message
    assert (menu.text, menu.attachments[0].data) == ("hello", b"hi")
    with pytest.raises(LookupError):
        await Player(discord, channel, "Bob").click("Ask")

    await ann.submit(await ann.click("Ask"), {"Tumble": 5})
    assert (menu.text, len(menu.attachments)) == ("bonus 5", 1)
    await ann.select("Tumble")
    assert (menu.text, menu.attachments) == ("t", [])


async def test_a_late_answer_is_refused(discord, channel, client, monkeypatch):
    monkeypatch.setattr(interactions, "ANSWER_SECONDS", 0)
    data = {"component_type": 2, "custom_id": "unrouted"}
    arrival = asyncio.ensure_future(client.wait_for("interaction"))
    await discord.deliver(interactions.Interaction(Player(discord, channel, "Ann"), 3, data))
    with pytest.raises(library.NotFound, match="10062"):
        await (await arrival).response.send_message("too late")


async def test_a_nonce_makes_a_resend_after_a_lost_reply_harmless(discord, channel, client):
    discord.network.spoil("POST /channels/*", status=503, done=True)
    only_one = library.AllowedMentions(users=[library.Object(1)])
    with pytest.raises(library.DiscordServerError):
        await client.get_channel(channel.id).send("<@1> <@2>", nonce="n", allowed_mentions=only_one)
    await client.get_channel(channel.id).send("<@1> <@2>", nonce="n", allowed_mentions=only_one)
    assert [message.pinged for message in channel.newest_first()] == [{1}]


async def test_a_request_over_the_overall_limit_is_told_to_wait(discord, channel, client):
    discord.network.rate_limited, discord.network.overall = True, Window(1, 0.5)
    for _ in range(2):
        await client.get_channel(channel.id).send(file=library.File(io.BytesIO(b"x"), "x.png"))
    assert 429 in [call.status for call in discord.calls]
    assert len(channel.messages) == 2


async def test_an_oversized_message_is_refused_and_noted(discord, channel, client):
    await client.get_channel(channel.id).send("x" * 2000)
    with pytest.raises(library.HTTPException, match="2001 is over the limit of 2000"):
        await client.get_channel(channel.id).send("x" * 2001)
    assert "content" in discord.malformed.pop()
