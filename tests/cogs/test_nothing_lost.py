"""Nothing is replaced or erased unasked, and what a player gives is kept or refused aloud."""

import pytest

from bot.timing.clock import DAY


async def bonus_form(player):
    return await (await player.press("More…")).press("Bonuses")


@pytest.fixture
async def idle(server):
    """Gina's scene has lain idle for three days, and Cy has a saved one."""
    await server.cy.slash("scene prepare")
    await server.cy.slash("chase start", quarry="Rook")
    await server.cy.slash("scene save", name="Mine")
    await server.gm.slash("chase start", quarry="Vex")
    await server.wait(3 * DAY)
    return server


@pytest.mark.parametrize(("command", "options"), [("scene load", {"name": "Mine"}), ("fire start", {})])
async def test_a_paused_scene_is_never_replaced_by_a_stranger(idle, command, options):
    await idle.gm.slash("scene pause")
    await idle.wait(3 * DAY)
    answer = await idle.cy.slash(command, **options)
    assert ("is paused here" in answer.text, answer.labels) == (True, [])


@pytest.mark.parametrize("days", [0, 40])
async def test_a_forgotten_scene_is_replaced_only_on_request_and_its_gm_can_bring_it_back(idle, days):
    await idle.wait(days * DAY)
    before = await idle.scene()
    asked = await idle.cy.slash("scene load", name="Mine")
    assert await idle.scene() == before
    await asked.press("Start afresh")
    await idle.wait(2 * DAY)
    assert "Rook" in idle.text()
    assert "Only this scene's GM" in (await idle.bob.slash("scene undo")).text
    await idle.gm.slash("scene undo")
    assert await idle.scene() == before


async def test_bringing_it_back_waits_for_those_who_are_playing_there_now(idle):
    await (await idle.cy.slash("scene load", name="Mine")).press("Start afresh")
    await idle.bob.press("Run")
    assert "Once their scene is over" in (await idle.gm.slash("scene undo")).text
    await idle.cy.slash("scene end")
    await idle.gm.slash("scene undo")
    assert "Vex" in idle.text()


@pytest.mark.parametrize("label", ["Discard", "Save…"])
async def test_an_old_drafts_buttons_leave_a_newer_draft_alone(server, label):
    old = await server.gm.slash("scene prepare")
    await server.gm.slash("scene save", name="First")
    await server.gm.slash("scene prepare")
    await server.gm.slash("chase start", quarry="Moth")
    assert "That draft is closed" in (await old.press(label)).text
    assert "Moth" in (await server.gm.slash("scene prepare")).text


async def test_an_npcs_form_does_not_land_on_whoever_has_its_id_in_a_later_scene(server):
    await server.gm.slash("chase start", quarry="Vex")
    form = await (await (await server.gm.press("GM screen")).pick("Vex")).press("Bonuses")
    await server.gm.slash("scene end")
    await server.gm.slash("fire start")
    await server.ann.press("Join")
    assert "another scene" in (await form.submit({"others": "ref +9"})).text
    assert (await server.scene()).find("Ann").sheet.bonuses == {}


async def test_a_rosters_form_does_not_replace_a_later_scenes_roster(server):
    await server.gm.slash("guards start")
    form = await (await server.gm.slash("guards roster")).press("Edit")
    await server.gm.slash("scene end")
    await server.gm.slash("guards start")
    answer = await form.submit({"roster": "Guard | Day | Night\nDogs | Yard | Kennel"})
    assert ("another scene" in answer.text, answer.labels) == (True, ["Mend it"])
    assert "hydra" in (await server.gm.slash("guards where")).text


async def test_deleting_one_creature_for_good_leaves_anothers_way_back(server):
    for name in "Ox", "Rook":
        await server.gm.slash("npc set", name=name, line="hp 30")
    ox, rook = [await server.gm.slash("npc forget", name=name) for name in ("Ox", "Rook")]
    await rook.press("Delete for good")
    assert "Put back **Ox**" in (await ox.press("Put it back")).text


async def test_setting_one_number_does_not_bring_back_a_deleted_sheet(server):
    await server.ann.slash("me set", line="hp 77, tumble +9")
    await server.gm.slash("chase start")
    await server.ann.press("Run")
    await (await server.ann.slash("me forget", name="Ann")).press("Delete for good")
    await server.ann.slash("me set", line="ref +2")
    shown = (await server.ann.slash("me show")).text
    assert ["77" in shown, "Tumble" in shown, "+2" in shown] == [False, False, True]


@pytest.fixture
async def chasing(server):
    await server.gm.slash("chase start", quarry="Vex")
    await server.ann.slash("chase join")
    return server


async def saved(player):
    return (await player.slash("me show")).text


async def test_the_bonus_form_keeps_everything_that_a_sheet_can_hold(chasing):
    answer = await (await bonus_form(chasing.ann)).submit({"others": "hp 9, speed 20, bluff +4"})
    sheet = (await chasing.scene()).find("Ann").sheet
    assert (sheet.hp, sheet.speed, sheet.bonuses) == (9, 20, {"bluff": 4})
    for text in answer.text, await saved(chasing.ann):
        assert all(word in text for word in ("9", "20 ft", "Bluff +4"))


async def test_so_does_the_form_that_asks_once(chasing):
    await (await chasing.ann.press("Daring maneuver")).submit({"balance": "balance +3, hp 9"})
    assert (await chasing.scene()).find("Ann").sheet.hp == 9


@pytest.mark.parametrize("typed", ["tumble +500", "luck 3", "name Bea"])
async def test_what_the_form_cannot_keep_is_refused_with_all_of_its_line(chasing, typed):
    before = await chasing.scene()
    assert "Noted" not in (await (await bonus_form(chasing.ann)).submit({"others": f"hp 9, {typed}"})).text
    assert await chasing.scene() == before


async def test_undo_takes_a_mistyped_bonus_off_the_saved_character_and_redo_puts_it_back(chasing):
    await chasing.ann.slash("me set", line="tumble +5")
    await (await bonus_form(chasing.ann)).submit({"others": "tumble +50, ref +3"})
    await chasing.ann.at(chasing.guild.create_text_channel("other")).slash("me set", line="ref +4")
    await chasing.gm.press("Undo")
    shown = await saved(chasing.ann)
    assert ("Tumble +5" in shown, "+50" in shown, "+4" in shown) == (True, False, True)
    await chasing.gm.slash("scene redo")
    shown = await saved(chasing.ann)
    assert ("Tumble +50" in shown, "+4" in shown) == (True, True)


async def test_undo_also_takes_back_a_bonus_given_with_a_command(chasing):
    await chasing.ann.slash("chase maneuver", skill="tumble", bonus=50)
    await chasing.gm.press("Undo")
    assert "Tumble" not in await saved(chasing.ann)


async def test_a_one_off_bonus_does_not_replace_what_an_ability_score_gives(server):
    await server.ann.slash("me set", line="str 16")
    await server.gm.slash("chase fight")
    await server.ann.press("Join")
    await server.gm.slash("scene edit", who="Ann", initiative=99)
    assert "+12" in (await server.ann.slash("act", action="Bull rush", bonus=12)).text
    assert (await server.scene()).find("Ann").sheet.bonuses == {}
    assert "12" not in await saved(server.ann)


async def test_a_die_that_nothing_called_for_is_not_dropped_without_a_word(server):
    await server.gm.slash("chase start", rules="speed")
    assert "your 14 was not used" in (await server.ann.slash("chase run", roll=14)).text


async def test_a_fire_saved_around_some_players_covers_them_again(server):
    await server.gm.slash("crowd set")
    for player in server.ann, server.bob:
        await player.press("Join")
    await server.gm.slash("fire start", who="Ann")
    await server.gm.slash("scene save", name="FireState")
    await server.gm.slash("scene end")
    await server.gm.slash("scene load", name="FireState")
    for player in server.ann, server.bob, server.cy:
        await player.press("Join")
    assert ["exit" in server.line(name) for name in ("Ann", "Bob", "Cy")] == [True, False, True]
