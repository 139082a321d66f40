"""/privacy. What is erased is looked for in the bytes of the database and its log."""

import pytest
from msgspec import msgpack

from bot.timing.clock import DAY
from tests.bot.reminders.setups import reminded, there_and_back
from tests.server import text_of


async def erase(user, button="Erase my data"):
    return await (await (await user.slash("privacy")).press(button)).press("Erase for good")


def stored(server):
    return b"".join(file.read_bytes() for file in server.database.parent.glob(f"{server.database.name}*"))


def traces(server, user, *words):
    """Which of a user's id, in any of its spellings, and some words are on the disk."""
    spellings = [msgpack.encode(user.id), user.id.to_bytes(8), str(user.id).encode()]
    data = stored(server).lower()
    return [each for each in (*spellings, *(word.encode() for word in words)) if each.lower() in data]


async def chase_with(server, name):
    """Ann plays `name` beside Bob, and round 2 is open."""
    server.dice.otherwise = there_and_back
    await server.ann.slash("me set", name=name, line="speed 30")
    await server.gm.slash("chase start", lead=200)
    await server.ann.slash("chase run", roll=10, say="By my  grandmother's beard")
    await server.bob.slash("chase run", roll=10, say="Onward")
    await server.gm.slash("scene next")


async def test_the_policy_gives_the_hosts_contact(server):
    assert "my host has given none" in (await server.ann.slash("privacy")).text
    server.env.bot.contact = "host@example.org"
    policy = await server.ann.slash("privacy")
    assert ("host@example.org" in policy.text, policy.labels) == (True, ["Erase my data"])


async def test_a_players_id_names_and_words_leave_every_scene_and_branch(server):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await chase_with(server, "Zénobia Quill")
    await server.gm.slash("scene end")
    await chase_with(server, "Zénobia Quill")
    await server.ann.slash("chase run", roll=3, say="Taken back")
    await server.gm.slash("scene undo", who="Quill")
    await server.gm.slash("scene edit", who="Quill", name="Marzipan")
    await server.gm.slash("cart mount", who="Marzipan")
    await server.gm.slash("scene move", who="Marzipan", to=elsewhere)
    await server.ann.at(server.guild.create_text_channel("den")).slash("scene prepare")
    words = ("nobia", "Quill", "Marzipan", "grandmother", "Taken back")
    assert len(traces(server, server.ann, *words)) >= len(words) + 2
    assert "is erased" in (await erase(server.ann)).text
    assert traces(server, server.ann, *words) == []
    assert len(traces(server, server.bob, "Onward")) == 3
    assert "Erased" in server.text(elsewhere)


@pytest.mark.parametrize("name", ["Zenobia", "run", "Bo"])
async def test_the_others_play_on_undo_and_recap_without_them(server, name):
    await chase_with(server, name)
    await erase(server.ann)
    assert ("**Erased 1**" in server.text(), "**Bob**" in server.text()) == (True, True)
    await server.restart()
    await server.bob.slash("chase run", roll=10)
    await server.wait(1)
    assert "Round 3" in server.text()
    await server.gm.slash("scene undo", steps=3)
    assert "Round 1" in server.text()
    await server.gm.slash("scene next")
    await server.wait(DAY)
    assert all(pinged == {server.bob.id} for pinged in reminded(server))
    await server.bob.slash("scene recap")
    log = (await server.messages()[-1].attachments[0].read()).decode()
    assert ("(erased)" in log, "Onward" in log) == (True, True)
    await server.ann.slash("chase join")
    assert (await server.scene()).played_by(server.ann.id).name == "Ann"


async def test_names_are_found_in_steps_whose_scenes_have_been_pruned(server):
    await chase_with(server, "Zenobia")
    await server.gm.slash("scene remove", who="Zenobia")
    await server.env.bot.database.commit([("UPDATE steps SET scene = NULL WHERE serial < 5", ())])
    await erase(server.ann)
    assert traces(server, server.ann, "Zenobia", "grandmother") == []


async def test_an_erased_gms_scene_falls_to_the_co_gm_or_can_be_taken_over(server):
    await chase_with(server, "Zenobia")
    await server.gm.slash("scene gm", user=server.cy.member)
    await erase(server.gm)
    assert (await server.scene()).gms[0] == server.cy.id
    await erase(server.cy)
    assert traces(server, server.gm) == traces(server, server.cy) == []
    moderator = server.member("Mo", manage_messages=True)
    await moderator.slash("scene gm")
    await moderator.slash("scene next")
    assert "Round 3" in server.text()
    assert not any("<@-" in text_of(message) for message in server.messages())


async def test_nothing_is_erased_until_it_is_confirmed(server):
    await chase_with(server, "Zenobia")
    await (await (await server.ann.slash("privacy")).press("Erase my data")).press("Keep it")
    assert "Zenobia" in (await server.ann.slash("me show")).text


async def test_a_manager_erases_the_whole_server(server):
    await chase_with(server, "Zenobia")
    await erase(server.member("Mo", manage_guild=True), "Erase this server's data")
    assert await server.scene() is None
    assert traces(server, server.ann, "Zenobia") == traces(server, server.gm, "Onward") == []
