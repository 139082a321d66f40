"""Double taps, stale buttons, lost cards, hostile names and crowded scenes."""

import pytest

from bot.render.cards.lines import ACTED, MISSED
from tests.server import labels_of, text_of

NAMES = ["@everyone", "<@1>", "**bold**", "`tick", "[link](https://example.org)", "# big", "||x||", "a\\"]


async def in_round_two(server, *players):
    await server.gm.slash("chase start", lead=300)
    for player in players:
        await player.press("Run")
    await server.gm.press("Next round")


async def test_a_button_pressed_twice_acts_once(server):
    server.dice.always("chase", 20)
    await server.gm.slash("chase start")
    first, second = await server.press_at_once("Run", server.ann, server.ann)
    assert "already acted" in first.text + second.text
    assert "60 ft" in server.line("Ann")


async def test_the_last_two_pressing_at_once_advance_the_round_once(server):
    await in_round_two(server, server.ann, server.bob)
    await server.press_at_once("Run", server.ann, server.bob)
    assert [bool(labels_of(message)) for message in server.messages()] == [False, False, True]
    assert sum(map(text_of(server.messages()[1]).count, (ACTED, MISSED))) == 2
    assert "Round 3 " in server.text()


@pytest.mark.parametrize(("label", "round_"), [("Next round", 3), ("Undo", 1)])
async def test_a_gms_double_tap_counts_once(server, label, round_):
    await in_round_two(server, server.ann)
    await server.press_at_once(label, server.gm, server.gm)
    scene = await server.scene()
    assert (scene.round, scene.played_by(server.ann.id).acted) == (round_, round_ == 1)


async def test_a_gms_double_tap_does_not_play_the_next_npcs_turn_as_well(server):
    await server.gm.slash("rooftop duel")
    await server.gm.slash("scene add", name="Thug")
    await server.gm.press("Next round")
    answers = await server.press_at_once("Attack or cast", server.gm, server.gm)
    assert [character.acted for character in (await server.scene()).cast.values()].count(True) == 1
    assert "done already" in answers[0].text + answers[1].text
    await server.gm.press("Attack or cast")
    assert (await server.scene()).round == 3


@pytest.mark.parametrize(
    "commands", [["scene next"], ["scene undo"], ["scene end"], ["scene end", "chase start"]]
)
async def test_a_stale_button_gets_a_private_note_and_changes_nothing(server, commands):
    await server.gm.slash("chase start")
    await server.ann.slash("chase join")
    await server.bob.slash("chase join")
    menu = await server.ann.press("More…")
    for command in commands:
        await server.gm.slash(command)
    before = await server.scene()
    answer = await menu.press("Run")
    assert "earlier round" in answer.text or "is over" in answer.text
    assert await server.scene() == before


async def test_a_deleted_card_is_posted_again_by_the_next_action(server):
    await server.gm.slash("chase start")
    await server.member("Mo", manage_messages=True).member.delete(server.card())
    await server.ann.slash("chase run", roll=10)
    assert "60 ft" in server.line("Ann")


async def test_buttons_work_after_a_restart_and_long_after_a_private_menu(server):
    await server.gm.slash("chase start")
    menu = await server.ann.press("Spell")
    await server.wait(16 * 60)
    await server.bob.press("Run")
    await server.restart()
    await server.cy.press("Run")
    await menu.press("Haste")
    assert sum(map(server.text().count, (ACTED, MISSED))) == 3


async def test_a_failed_answer_leaves_the_action_standing_and_the_card_catches_up(server):
    await server.gm.slash("chase start")
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=None)
    await server.ann.press("Run")
    assert server.line("Ann").startswith((ACTED, MISSED))


@pytest.mark.parametrize("name", NAMES)
async def test_a_name_is_plain_text_and_pings_nobody(server, name):
    await server.gm.slash("chase start", quarry=name)
    await server.ann.slash("chase run", say=name)
    error = await server.gm.slash("chase run", who=f"{name}?")
    for text in (server.text(), error.text):
        shown = text.replace("\N{ZERO WIDTH SPACE}", "")
        assert "".join(f"\\{c}" if c in "*`[]<>|\\#" else c for c in name) in shown.replace("“#", "“\\#")
        assert "@everyone" not in text
        assert "://" not in text
    assert all(not server.pinged(message) for message in server.messages())


async def test_a_hundred_long_names_fit_and_every_one_can_be_read(server):
    await server.gm.slash("chase start", party="fleeing", lead=300)
    await server.ann.press("Run")
    names = [f"{number:02}" + "*_🐀" * 19 for number in range(98)]
    for name in names:
        await server.gm.slash("scene add", name=name)
    await server.gm.press("Next round")
    assert "more. More… lists everyone." in server.text()
    assert "Act for…" in str((await server.gm.press("GM screen")).private.components)
    page, read = await (await server.ann.press("More…")).press("Everyone"), ""
    while True:
        read += page.text
        if not (turns := [label for label in page.labels if label.startswith("Page")]):
            break
        page = await page.press(turns[0])
    assert all(f"**{name[:2]}\\*" in read for name in names)
    assert "100 characters" in (await server.bob.press("Run")).text


async def test_an_invitation_in_a_name_is_no_link(server):
    await server.gm.slash("chase start", quarry="Discord.gg/thieves")
    assert "discord.gg" not in server.text().lower()
    assert "Discord.gg/thieves" in server.text().replace("\N{ZERO WIDTH SPACE}", "")


async def test_a_press_that_was_refused_is_no_double_tap_when_it_is_tried_again(server):
    await server.bob.slash("chase start")
    skyline = await server.gm.slash("rooftop roll")
    assert "Someone else's scene" in (await skyline.press("Start a chase on it")).text
    await server.bob.slash("scene end")
    await skyline.press("Start a chase on it")
    assert (await server.scene()).gms == (server.gm.id,)


async def test_a_setting_can_be_named_as_its_suggestion_was_shown(server):
    await server.gm.slash("chase start")
    [shown] = await server.gm.suggest("scene settings", "setting", "pictures")
    assert "**off**" in (await server.gm.slash("scene settings", setting=shown, value="off")).text
