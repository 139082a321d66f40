"""The floor: the least that a discord.py bot can do for a press, one durable commit and one edit.

It builds nothing per press. The card and the choices come ready-made from `card.json`, where the
benchmark puts what the real bot sent.
"""

import json
import os
import sqlite3
from pathlib import Path

import discord

given = json.loads(Path("card.json").read_text(encoding="utf-8"))
embeds = [discord.Embed.from_dict(each) for each in given["embeds"]]
choices = [discord.app_commands.Choice(**each) for each in given["choices"]]
view = discord.ui.View(timeout=None)
for row, buttons in enumerate(given["components"]):
    for button in buttons["components"]:
        view.add_item(discord.ui.Button(label=button["label"], custom_id=button["custom_id"], row=row))
# A finished view is only drawn: discord.py does not store it or route presses to it.
view.is_finished = lambda: True

database = sqlite3.connect(os.environ["HUE_AND_CRY_DB"], isolation_level=None)
database.executescript(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
    "CREATE TABLE IF NOT EXISTS presses (channel INTEGER PRIMARY KEY, press INTEGER)"
)
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    """Answer an autocomplete at once, and a press after its commit."""
    if interaction.type is discord.InteractionType.autocomplete:
        await interaction.response.autocomplete(choices)
        return
    database.execute("REPLACE INTO presses VALUES (?, ?)", (interaction.channel_id, interaction.id))
    await interaction.response.edit_message(embeds=embeds, view=view)


client.run(os.environ["DISCORD_TOKEN"])
