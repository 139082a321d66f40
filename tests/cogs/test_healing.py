import pytest


async def fire_with_ann(server, sheet):
    server.dice.otherwise = lambda throw: throw.sides
    await server.gm.slash("fire start")
    await server.ann.press("Join")
    await server.gm.slash("scene edit", who="Ann", sheet=sheet)


@pytest.mark.parametrize(("options", "hp"), [({}, -2 + 8 + 1), ({"total": 12}, 10)])
async def test_a_player_heals_a_dying_friend_by_a_potion_or_their_own_total(server, options, hp):
    await fire_with_ann(server, "hp 20")
    await server.bob.press("Join")
    await server.ann.slash("hp", damage=22)
    answer = await server.bob.slash("act", action="Heal Ann", **options)
    scene = await server.scene()
    assert (scene.find("Ann").hp, scene.find("Ann").conscious, scene.find("Bob").acted) == (hp, True, True)
    assert "not used" not in answer.text


async def test_nobody_is_healed_from_out_of_reach(server):
    await fire_with_ann(server, "hp 20")
    await server.bob.press("Join")
    await server.ann.slash("hp", damage=5)
    await server.ann.press("Go deeper")
    await server.bob.slash("act", action="Heal Ann")
    assert (await server.scene()).find("Ann").hp == 15


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("fire resistance 5", 1 + 1),
        ("resist fire 10", 0),
        ("fire resistance", 3 + 3),
        ("fire resistance 5, no fire resistance", 6 + 6),
    ],
)
async def test_resistance_comes_off_the_flames_and_off_the_burning(server, typed, damage):
    await fire_with_ann(server, f"hp 20, {typed}")
    await server.gm.slash("call", call="Engulf in flames", who="Ann")
    assert (await server.scene()).find("Ann").damage == damage
