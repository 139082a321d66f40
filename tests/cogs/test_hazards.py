import pytest

from rules.storage.codec import SCENES


@pytest.mark.parametrize(
    ("command", "button", "news"),
    [
        ("crowd set", "Stand your ground", "stood firm"),
        ("crowd panic", "Leave the crowd", "got out of the crowd"),
        ("fire start", "Head for the exit", "made for the exit"),
        ("sewer start", "Press on", "went 30 ft"),
    ],
)
async def test_each_opens_a_scene_that_takes_one_tap_a_player_and_none_from_the_gm(
    server, command, button, news
):
    server.dice.otherwise = lambda throw: throw.sides
    await server.gm.slash(command)
    for player in (server.ann, server.bob):
        invitation = await player.press("Join")
        assert "Give bonuses" in invitation.labels
    await server.gm.slash("scene edit", who="Ann", sheet="str 10, balance +0")
    await server.gm.slash("scene edit", who="Bob", sheet="str 10, balance +0")
    await server.gm.press("Next round")
    await server.ann.press(button)
    assert news in server.text()
    await server.bob.press(button)
    assert "Round 3" in server.text()


async def test_a_fire_is_played_by_commands_to_its_end(server):
    server.dice.otherwise = lambda throw: throw.sides
    await server.gm.slash("fire start", rounds=1)
    await server.ann.press("Join")
    await server.bob.press("Join")
    server.dice.next("avoid fire", 1)
    server.dice.next("save *map*", 1)
    await server.gm.slash("call", call="Save or catch fire", who="ann", items="*map*")
    assert "burning" in server.line("Ann")
    assert r"\*map\* burned for 6" in server.text()
    assert "no water" in (await server.ann.slash("act", action="Douse yourself")).text
    await server.bob.slash("act", action="Put someone out", target="Ann")
    assert "burning" not in server.line("Ann")
    await server.ann.slash("act", action="Head for the exit")
    await server.gm.press("Next round")
    await server.bob.slash("act", action="Head for the exit")
    assert "Everyone is out of the fire." in server.text()
    assert (await server.scene()).over


async def test_a_reminder_says_what_hangs_over_a_player(server):
    await server.gm.slash("sewer start", water="chest-deep", stench=False)
    await server.ann.press("Join")
    await server.gm.slash("fire start")
    await server.gm.slash("crowd panic")
    await server.gm.slash("scene edit", who="Ann", condition="prone")
    await server.wait(121)
    reminder = server.messages()[-1].content
    for threat in ("3 rounds from the exit", "trampled for 1d6", "under water, breath 20"):
        assert threat in reminder


async def test_only_the_gm_moves_others_and_ends_a_hazard(server):
    await server.gm.slash("crowd set", density="packed")
    await server.ann.press("Join")
    assert "hemmed in" in server.line("Ann")
    assert "sight 10 ft" in server.text()
    for command, options in (
        ("call", {"call": "Take out of the crowd", "who": "Ann"}),
        ("scene end", {"part": "crowd"}),
    ):
        assert "Only this scene's GM" in (await server.bob.slash(command, **options)).text
    assert "no sewer here" in (await server.gm.slash("scene end", part="sewer")).text
    await server.gm.slash("call", call="Take out of the crowd", who="Ann")
    assert "Everyone is clear of the crowd." in server.text()
    await server.gm.press("End the crowd")
    assert (await server.scene()).over


async def test_a_check_takes_the_murks_penalty_only_under_water(server):
    server.dice.otherwise = lambda throw: throw.sides
    await server.gm.slash("sewer start")
    await server.ann.press("Join")
    for under_water, total in ((False, "= 20"), (True, "−10 (murk) = 10")):
        assert (
            total in (await server.gm.slash("check", skill="Spot", under_water=under_water, secret=True)).text
        )


async def test_twenty_rounds_of_all_four_layers_are_undone_exactly(server):
    await server.gm.slash("chase start", lead=5000)
    await server.gm.slash("scene settings", setting="last_round", value="off")
    await server.gm.slash("scene settings", setting="panic_rounds", value="30")
    await server.ann.slash("chase join")
    await server.gm.slash("crowd set")
    await server.gm.slash("sewer start")
    await server.gm.slash("fire start", rounds=20)
    past = []
    for _ in range(20):
        past.append(SCENES.encode(await server.scene()))
        await server.gm.slash("call", call="Set rounds from the exit", rounds=20)
        await server.gm.press("Next round")
    scene = await server.scene()
    assert (scene.round, len(scene.active)) == (21, 4)
    for before in reversed(past):
        await server.gm.slash("scene undo", steps=2)
        assert SCENES.encode(await server.scene()) == before
