import pytest

from tests.server import text_of


@pytest.fixture
async def table(server):
    await server.gm.slash("sewer start")
    for player in (server.ann, server.bob):
        await player.press("Join")
    return server


def last(server):
    return server.messages()[-1]


async def test_players_are_pinged_and_roll_by_button_or_with_their_own_die(table):
    await table.gm.slash("check", skill="listen", dc=15)
    assert table.pinged(table.card()) == {table.ann.id, table.bob.id}
    table.dice.next("Listen", 9)
    await (await table.ann.press("Roll Listen")).submit({"listen": "+6"})
    await table.bob.slash("check", roll=12, bonus=2)
    assert "Listen 9 +6 = 15 vs 15 ✓" in table.text()
    assert "Listen 12✍ +2 = 14 vs 15 ✗" in table.text()
    assert "Roll Listen" not in table.labels()


async def test_a_secret_check_takes_the_murk_and_tells_only_the_gm(table):
    card, count = table.text(), len(table.messages())
    table.dice.next("Spot under water", 18)
    told = await table.gm.slash("check", dc=10, who=f"<@{table.ann.id}>", secret=True, under_water=True)
    assert "−10" in told.text and "= 8 vs 10 ✗" in told.text
    assert told.text.count("Spot under water") == 1 and "Bob" not in told.text
    assert (table.text(), len(table.messages())) == (card, count)
    assert "vs 10" not in (await table.ann.press("More…")).text


async def test_a_packed_crowd_hampers_a_reflex_save(server):
    await server.gm.slash("crowd set", density="packed")
    await server.ann.press("Join")
    await server.ann.slash("check", skill="Reflex save", roll=10, bonus=3)
    assert "Reflex 10✍ +3 −2 = 11" in text_of(last(server))


async def test_mistakes_are_named(table):
    assert "no one check" in (await table.gm.slash("check", skill="s")).text
    assert "Leave out roll" in (await table.gm.slash("check", secret=True, roll=3)).text
    assert "Only this scene's GM" in (await table.ann.slash("check", secret=True)).text
    assert "no character" in (await table.gm.slash("check", who=f"<@{table.cy.id}>")).text
    assert await table.gm.suggest("check", "skill", "sense") == ["Sense Motive"]


async def test_with_no_scene_the_channel_is_asked_and_none_is_opened(server):
    await server.gm.slash("check", skill="Knowledge: local", dc=12, who=f"<@{server.ann.id}>")
    call = last(server)
    assert server.pinged(call) == {server.ann.id}
    await (await server.ann.press("Roll", call)).submit({"bonus": "+4"})
    first = text_of(last(server))
    await server.restart()
    await server.ann.press("Roll", call)
    assert text_of(last(server)) == first and "+4 (Knowledge (local))" in first
    await (await server.ann.press("Enter my d20", call)).submit({"roll": "8"})
    assert "= 12 vs 12 ✓, entered by hand" in text_of(last(server))
    assert "1 to 20" in (await (await server.ann.press("Enter my d20", call)).submit({"roll": "21"})).text
    assert await server.scene() is None


async def test_with_no_scene_a_secret_check_uses_saved_characters(server):
    assert "Mention them" in (await server.gm.slash("check", secret=True)).text
    await server.ann.slash("check", skill="spot", bonus=7)
    server.dice.next("Spot", 5)
    assert "= 12" in (await server.gm.slash("check", who=f"<@{server.ann.id}>", secret=True)).text
    assert len(server.messages()) == 1
