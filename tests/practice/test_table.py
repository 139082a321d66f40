import asyncio
from contextlib import asynccontextmanager

import discord
import pytest
from discord import app_commands

from bot.practice.table import open_table
from tests.practice.browser import needs_chromium, open_page

pytestmark = needs_chromium


class Tally(discord.Client):
    """Counts presses, and posts on a timer far more often than any reminder would."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(app_commands.Command(name="tally", description="Count", callback=tally))
        self.pressed = []
        self.posts = []

    async def setup_hook(self):
        await self.tree.sync()

    def buttons(self, *labels):
        view = discord.ui.View(timeout=None)
        for label in labels:
            button = discord.ui.Button(label=label, custom_id=label)
            button.callback = self.count
            view.add_item(button)
        return view

    async def count(self, interaction):
        self.pressed.append(interaction.data["custom_id"])
        await interaction.response.defer()

    def chatter(self, channel):
        self.posts.append(asyncio.create_task(channel.send(f"tick {len(self.posts)}")))
        self.loop.call_later(0.4, self.chatter, channel)


async def tally(interaction: discord.Interaction):
    await interaction.response.send_message("Press", view=interaction.client.buttons("Run", "Undo"))
    interaction.client.card = await interaction.original_response()
    interaction.client.chatter(interaction.channel)


@asynccontextmanager
async def playing(bot):
    async with open_table(bot) as table, open_page(table.url) as page:
        clock = asyncio.create_task(table.keep_time())
        await page.command("tally")
        yield page
        clock.cancel()


async def test_no_click_is_lost_while_timers_fire():
    bot = Tally()
    async with playing(bot) as table:
        await table.wait_for("tick 2")
        for _ in range(15):
            await table.press("Run")
    assert bot.pressed == ["Run"] * 15


async def test_a_click_never_lands_on_a_button_that_has_just_taken_its_place():
    bot = Tally()
    async with playing(bot) as table:

        async def swap_the_buttons_first(route):
            await bot.card.edit(view=bot.buttons("Undo", "Run"))
            await table.page.wait_for_function(
                "() => document.querySelector('#channel-message-list').innerText.match(/Undo\\s+Run/)"
            )
            await route.continue_()

        await table.page.route("**/api/action", swap_the_buttons_first)
        with pytest.raises(AssertionError, match="stale-revision"):
            await table.press("Run")
    assert bot.pressed == []
