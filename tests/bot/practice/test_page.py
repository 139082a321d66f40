import pytest
from playwright.async_api import expect

from tests.bot.practice.browser import DESKTOP, PHONE, needs_chromium, open_page, practice_table

pytestmark = needs_chromium


async def play_some_rounds(table):
    await table.command("chase start", quarry="Vex", lead=300)
    await table.sit_as("Ann")
    await table.press("Run")
    await table.sit_as("GM")
    for _ in range(3):
        await table.press("Next round")
    await table.wait_for("Round 4")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_the_page_shows_the_newest_message_and_holds_still_for_a_menu(size):
    async with practice_table() as url, open_page(url, size) as table:
        await play_some_rounds(table)
        assert await table.hidden_below() <= 1
        await table.press("GM screen")
        assert await table.hidden_below() <= 1

        await table.messages.locator(".select-trigger").filter(has_text="Act for").click()
        assert await table.hidden_below() <= 1
        await expect(table.page.locator(".is-open .select-option").first).to_be_in_viewport()
        menu, trigger = [
            await table.page.locator(f".is-open .select-{part}").bounding_box()
            for part in ("list", "trigger")
        ]
        upper, lower = sorted((menu, trigger), key=lambda box: box["y"])
        assert 0 <= lower["y"] - upper["y"] - upper["height"] <= 8
        await table.screenshot(f"menu-{size['width']}")
        await table.page.keyboard.press("Escape")

        await table.scroll_to(0)
        await table.command("roll", dice="77d1")
        await table.wait_for("= 77")
        assert await table.hidden_below() <= 1

        await table.press("Undo")
        await table.wait_for("@GM undid")
        await table.sit_as("Ann")
        assert await table.hidden_below() <= 1
        await table.reload()
        assert await table.hidden_below() <= 1
        await expect(table.page.locator("#viewer-picker option:checked")).to_have_text("Ann")
        await table.screenshot(f"reloaded-{size['width']}")


async def test_a_ready_made_character_is_moved_to_the_second_channel_and_plays_on():
    async with practice_table() as url, open_page(url) as table:
        await table.command("chase start", quarry="Vex", lead=300)
        await table.sit_as("Bob")
        await table.command("me show")
        await table.wait_for("20 ft")
        await table.press("Run")
        await table.sit_as("GM")
        await table.command("scene move", who="Bob", to="#the-docks")

        await table.go_to("the-docks")
        await table.wait_for("Bob")
        await table.command("roll", dice="77d1")
        await table.wait_for("= 77")
        await table.press("Next round")
        await table.wait_for("Round 2")
        await table.screenshot("the-docks")
        await table.go_to("the-city")
        assert "= 77" not in await table.text()


async def test_help_by_task_shows_its_commands_by_name():
    async with practice_table() as url, open_page(url, PHONE) as table:
        await table.command("help")
        await table.choose("set a building or a person on fire?")
        await table.wait_for("Engulf in flames")
        await table.screenshot("help-task")
        assert "/fire start" in await table.text()
        assert "</" not in await table.text()
