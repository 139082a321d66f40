from tests.bot.practice.browser import PHONE, needs_chromium, open_page, practice_table


@needs_chromium
async def test_a_round_is_played_at_the_practice_table_and_the_last_player_is_reminded():
    async with practice_table() as url, open_page(url) as table:
        await table.command("chase start", quarry="Vex")
        await table.command("scene timer", remind="10s")
        for seat in "Ann", "Bob", "Cy":
            await table.sit_as(seat)
            await table.press("Run")
        await table.screenshot("round-1")
        await table.sit_as("GM")
        await table.press("Next round")
        await table.wait_for("Round 2")
        for seat in "Ann", "Bob":
            await table.sit_as(seat)
            await table.command("chase run", roll=10)
        await table.sit_as("Cy")
        await table.wait_for("@Cy Waiting for Cy")
        await table.resize(PHONE)
        await table.screenshot("reminded-on-a-phone")
        await table.press("Run")
        await table.wait_for("Round 3")
